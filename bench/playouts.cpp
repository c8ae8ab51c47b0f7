#include "bench/harness.hpp"

using namespace pierule;

namespace {

/// Whole random games, by a shortcut where the game has one.
void playouts(benchmark::State& timer, const Game& game) {
  Random random(1);
  const auto start = game.start();
  const auto state = start->clone();
  while (timer.KeepRunning()) {
    state->assign(*start);
    state->playout(random, nullptr);
  }
  bench::report_rate(timer, "playouts", static_cast<double>(timer.iterations()));
}

/// Random games played move by move, with the test for the end after each.
void random_moves(benchmark::State& timer, const Game& game) {
  Random random(1);
  const auto start = game.start();
  const auto state = start->clone();
  double moves = 0;
  while (timer.KeepRunning()) {
    state->assign(*start);
    state->play_random(random, no_limit, nullptr);
    moves += state->moves_played();
  }
  bench::report_rate(timer, "moves", moves);
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run(argc, argv, {{"playouts", playouts}, {"random_moves", random_moves}});
}
