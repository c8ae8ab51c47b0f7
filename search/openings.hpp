#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "pierule/core/game.hpp"

namespace pierule {

/// All that can be played before colour 1 next moves or the game ends.
struct Openings {
  using Line = std::vector<Move>;

  /// One line to each position. The lines of a class lead to positions that are symmetric.
  std::vector<std::vector<Line>> classes;
  bool sampled = false;  ///< Whether these are only some of the openings.
  bool dice = false;     ///< Whether dice can fall first. If so, there are no classes.
};

/// The openings from `start`, or a seeded sample of `most` classes if there are more.
Openings find_openings(const State& start, std::size_t most, std::uint64_t seed,
                       const std::stop_token& stop = {});

}  // namespace pierule
