#pragma once

#include <vector>

#include "pierule/core/types.hpp"

namespace pierule {

/// A position of a connection game as a graph, as one colour sees it.
struct Network {
  struct Wire {
    int from;
    int to;
    bool built = true;  ///< If not, it takes a move to make it, as a link does in Quax.
  };

  /// For each node, the colour that holds it; `Chance` if it is free. A node that is not on the
  /// board belongs to the opponent.
  std::vector<Colour> owners;
  std::vector<Wire> wires;

  /// The nodes that touch each side. A side conducts only if `sides_conduct`.
  std::vector<std::vector<int>> sides;
  /// The colour wins by joining all the sides of any one of these lists.
  std::vector<std::vector<int>> goals;
  bool sides_conduct = false;

  /// Whether the graph is the whole game: a turn is one move, which takes any free node and has its
  /// number; nothing else happens; and a full board meets the goal of exactly one colour.
  bool pure = false;
};

}  // namespace pierule
