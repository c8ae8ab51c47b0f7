#pragma once

#include <benchmark/benchmark.h>

#include <initializer_list>
#include <iostream>
#include <string>
#include <vector>

#include "pierule/games/catalogue.hpp"

namespace pierule::bench {

struct Measure {
  const char* name;
  void (*run)(benchmark::State&, const Game&);
};

inline void report_rate(benchmark::State& timer, const char* what, double count) {
  timer.counters[what] = benchmark::Counter(count, benchmark::Counter::kIsRate);
}

/// Takes each measure of the games whose specs are on the command line, or else of all games.
inline int run(int argc, char** argv, std::initializer_list<Measure> measures) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> specs(argv + 1, argv + argc);
  try {
    if (specs.empty()) specs = catalogue().names();
    for (const Measure& measure : measures) {
      for (const std::string& spec : specs) {
        benchmark::RegisterBenchmark((measure.name + ("/" + spec)).c_str(),
                                     [measure, game = load_game(spec)](benchmark::State& timer) {
                                       measure.run(timer, *game);
                                     });
      }
    }
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}

}  // namespace pierule::bench
