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

/// The same on several boards at once.
void wide_playouts(benchmark::State& timer, const Game& game) {
  constexpr int batch = 512;
  Random random(1);
  Outcomes tally{};
  const auto start = game.start();
  if (!start->playouts(random, batch, tally)) return timer.SkipWithError("one board at a time");
  while (timer.KeepRunningBatch(batch)) start->playouts(random, batch, tally);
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
  return bench::run(
      argc, argv,
      {{"playouts", playouts}, {"playouts_wide", wide_playouts}, {"random_moves", random_moves}});
}
