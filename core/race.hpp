#pragma once

#include <vector>

#include "pierule/core/types.hpp"

namespace pierule {

/// A position of a game in which the colours take turns to claim one free node, by the move of its
/// number. The first to hold all the nodes of a line wins, and a full board is a draw.
struct Race {
  std::vector<Colour> owners;  ///< For each node; `Chance` if it is free. One that is on no board
                               ///< has any colour, and no line.
  std::vector<std::vector<int>> lines;
  /// For each node, the one that must be claimed before it, as under gravity; or -1. No two nodes
  /// have the same.
  std::vector<int> supports;
};

}  // namespace pierule
