#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "pierule/core/game.hpp"
#include "pierule/search/budget.hpp"

namespace pierule::connection {

/// Proves who wins a pure connection game. It sees only the network, so swap, misère and the move
/// limit are the caller's to allow for.
class Solver {
 public:
  /// Whether the state's network is pure, has one goal and has at most 128 nodes on the board.
  static bool suits(const State& state);

  /// The table grows as needed, up to this size.
  explicit Solver(std::size_t bytes, int threads = 1);
  ~Solver();

  /// The colour that connects with best play from a state that `suits`; nothing if time runs out,
  /// or `nodes()` passes `most_nodes`. What is proved is kept for as long as the states are of one
  /// game.
  std::optional<Colour> winner(
      const State& state, Deadline& deadline,
      std::uint64_t most_nodes = std::numeric_limits<std::uint64_t>::max());

  /// The positions searched by all calls so far.
  std::uint64_t nodes() const { return nodes_; }

  class Engine;

 private:
  std::size_t bytes_;
  int threads_;
  std::uint64_t nodes_ = 0;
  std::uint64_t game_ = 0;
  std::unique_ptr<Engine> engine_;
};

}  // namespace pierule::connection
