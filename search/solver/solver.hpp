#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

#include "pierule/core/game.hpp"
#include "pierule/search/evaluation.hpp"

namespace pierule::solver {

/// How close bounds must be to count as a value. Only dice leave a gap at all.
inline constexpr double tolerance = 1e-7;

/// What is proven of a value, where a win is 1, a draw 0 and a loss -1.
struct Bounds {
  double low = -1;
  double high = 1;

  bool operator==(const Bounds&) const = default;
  Bounds operator-() const { return {0 - high, 0 - low}; }  // `-high` could give a negative zero.

  bool settled() const { return high - low <= tolerance; }
  std::optional<double> value() const {
    return settled() ? std::optional((low + high) / 2) : std::nullopt;
  }
};

struct Request {
  bool each_move = false;
  std::optional<double> seconds = std::nullopt;
  std::size_t memory = std::size_t{1} << 30;  ///< In bytes; at least a megabyte.
  /// It stops as soon as it has searched more. Unlike a limit of time, this repeats exactly.
  std::optional<std::uint64_t> nodes = std::nullopt;
  int threads = 0;            ///< 0 is all cores. Under a budget of `nodes` it takes one.
  EvaluatorMaker model = {};  ///< If it gives priors, they order the moves where that pays.
};

struct Solution {
  /// Whose values these are: the player to move, or the first player if chance is to move.
  Player player = Player::First;
  Bounds bounds;
  std::vector<std::pair<Move, Bounds>> moves;  ///< Every legal move, if they were asked for.
  /// The greatest probability of a win that the player can make sure of.
  std::optional<double> win_probability;
  std::string_view method;
  std::uint64_t nodes = 0;
  double seconds = 0;
  /// Why something is left unknown: "time", "nodes", "memory", "depth" if the lines of play are
  /// longer than the search can follow, or "precision" if rounding stalls the iteration. Empty if
  /// all is proven.
  std::string_view ran_out;
};

/// Proves as much of a state's value as the request allows. The game's default move limit is
/// ignored and endless play is a draw; any other `max_moves` is a rule like the rest.
Solution solve(const State& state, const Request& request = {}, const std::stop_token& stop = {});

/// Roughly the microseconds that `solve` takes for a node. It is reckoned, and never timed.
double node_cost(const State& state);

}  // namespace pierule::solver
