#pragma once

#include <cstdint>
#include <memory>

#include "pierule/search/solver/crew.hpp"
#include "pierule/search/solver/solver.hpp"

namespace pierule::solver {

/// Solves a `Race` for a line by a depth-first search that looks at threats first. It sees only the
/// lines, so swap, misère and the move limit are the caller's to allow for.
class RaceSolver {
 public:
  /// Whether the state is a race with at most 64 free nodes and 256 lines that can still be made.
  static bool suits(const State& state);

  RaceSolver(const State& root, std::size_t bytes, Crew& crew);
  ~RaceSolver();

  /// For the mover of a state that follows from the root and is not over. It searches about `quota`
  /// nodes at most, and when it is asked again it goes on.
  Bounds bounds(const State& state, std::uint64_t quota);

  class Engine;

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace pierule::solver
