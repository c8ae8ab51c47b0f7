#include "bench/harness.hpp"
#include "pierule/search/bot.hpp"

using namespace pierule;

namespace {

constexpr int sims = 10'000;

/// Searches the first position that offers a choice. A game that has none is skipped.
void search(benchmark::State& timer, const Game& game, const std::string& name) {
  Random random(1);
  const auto state = game.start();
  while (!state->over() && (state->to_move() == Colour::Chance || state->perft(1, {}) == 1)) {
    state->play(state->random_move(random));
  }
  if (state->over()) return timer.SkipWithError("the game has no decisions");

  const auto bot = load_bot(name + "(sims=" + std::to_string(sims) + ")").make();
  while (timer.KeepRunning()) {
    bot->reset();
    benchmark::DoNotOptimize(bot->choose(*state, random.bits(), {}));
  }
  bench::report_rate(timer, "sims", static_cast<double>(timer.iterations()) * sims);
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run(argc, argv,
                    {{"uct", [](auto& timer, auto& game) { search(timer, game, "uct"); }},
                     {"mcts", [](auto& timer, auto& game) { search(timer, game, "mcts"); }}});
}
