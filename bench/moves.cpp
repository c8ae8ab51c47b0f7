#include "bench/harness.hpp"

using namespace pierule;

namespace {

/// Lists the moves of positions from all stages of random games.
void list_moves(benchmark::State& timer, const Game& game) {
  Random random(1);
  std::vector<std::unique_ptr<State>> positions;
  while (positions.size() < 2000) {
    for (const auto state = game.start(); !state->over(); state->play(state->random_move(random))) {
      positions.push_back(state->clone());
    }
  }
  MoveList list = game.move_list();
  double moves = 0;
  while (timer.KeepRunningBatch(static_cast<std::int64_t>(positions.size()))) {
    for (const auto& state : positions) {
      state->moves(list);
      moves += list.size();
    }
  }
  bench::report_rate(timer, "moves", moves);
}

/// Counts from the start, to the first depth with five million leaves.
void perft(benchmark::State& timer, const Game& game) {
  const auto start = game.start();
  int depth = 1;
  while (depth < 30 && start->perft(depth, {}) < 5'000'000) ++depth;
  double leaves = 0;
  while (timer.KeepRunning()) leaves += static_cast<double>(start->perft(depth, {}));
  bench::report_rate(timer, "leaves", leaves);
  timer.counters["depth"] = depth;
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run(argc, argv, {{"list", list_moves}, {"perft", perft}});
}
