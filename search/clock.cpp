#include "pierule/search/clock.hpp"

#include <algorithm>

#include "pierule/core/error.hpp"

namespace pierule {

// Each move takes a share of what is left, so the clock never runs out however long the game is. A
// reserve is kept for the moments in which the machine is busy with something else.
double allotted(const Clocks& clock, const State& state) {
  constexpr double least = 1e-4;
  MoveList moves = state.game().move_list();
  state.moves(moves);
  // Where moves fill the board, their number tells how long the game may last.
  const double to_go = std::clamp(moves.size() / 3.0, 20.0, 80.0);
  const double reserve = std::min(clock.control.initial / 5, 2.0);
  const double spare = std::max(clock.own - reserve, clock.own / 20);
  const double share = spare / to_go + 0.7 * clock.control.increment;
  return std::max(std::min(share, clock.own / 4), least);
}

bool read_clocked(Options& options) {
  if (Options(options).text("time", "", "", "") != by_the_clock) return false;
  options.text("time", "none", "a number, clock or none", "Seconds for each move.");
  return true;
}

std::optional<double> search_time(std::optional<double> limit, bool clocked,
                                  const std::optional<Clocks>& clock, const State& state) {
  if (clock) {
    const double share = allotted(*clock, state);
    return std::min(share, limit.value_or(share));
  }
  if (clocked) throw SpecError("a bot with time=clock plays only under a clock, such as 10+0.1");
  return limit;
}

}  // namespace pierule
