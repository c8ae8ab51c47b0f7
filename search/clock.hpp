#pragma once

#include <optional>

#include "pierule/core/game.hpp"

// Games under a clock. All times are seconds of wall time.

namespace pierule {

struct TimeControl {
  double initial = 0;    ///< What each player begins with.
  double increment = 0;  ///< What it gains after each of its moves.
};

/// The clocks as a bot sees them before its move.
struct Clocks {
  double own = 0;
  double other = 0;
  TimeControl control = {};
};

/// The seconds to spend on the move in this state.
double allotted(const Clocks& clock, const State& state);

/// A bot that also derives from this is told the clocks before each of its moves.
class ClockListener {
 public:
  virtual ~ClockListener() = default;

  /// The bot's own clock starts once this has returned.
  virtual void hear_clock(const Clocks& clock) = 0;
};

/// The value of a searcher's option `time` that leaves each move's time to the clock.
inline constexpr std::string_view by_the_clock = "clock";

/// Reads the option `time` if it is `by_the_clock`, and says whether it is.
bool read_clocked(Options& options);

/// The seconds that a search may take: its own limit or its share of the clock, whichever is less.
/// Throws `SpecError` if it is `clocked` and there is no clock.
std::optional<double> search_time(std::optional<double> limit, bool clocked,
                                  const std::optional<Clocks>& clock, const State& state);

}  // namespace pierule
