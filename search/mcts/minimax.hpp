#pragma once

#include <array>
#include <cstddef>

#include "pierule/search/mcts/node.hpp"

// Minimax values beside the means, after Lanctot, Winands, Pepels and Sturtevant's implicit minimax
// backups. A mean hides the one good reply among two hundred bad ones, and a minimax value does
// not.
//
// A simulation evaluates one leaf, so most nodes have untried children. Such a node only bounds its
// value, and its own evaluation stands for as long as it lies within those bounds.

namespace pierule::mcts {

/// What is known of a node's minimax value for the first player.
struct Bounds {
  float least = 0;
  float most = 1;
};

/// The moves that were lately best at each depth. A new node tries them first, and so finds the
/// refutation of the move before it early.
class Killers {
 public:
  Killers() { clear(); }

  void clear();
  void note(std::size_t depth, Move move);
  /// Puts `urgent`, which may be `no_move`, and then the killers at the front of untried children.
  void order(std::size_t depth, Move urgent, Children& children) const;

 private:
  static constexpr std::size_t depths = 32;  // Deeper nodes share the rows.

  std::array<std::array<Move, 8>, depths> latest_first_;
};

/// Brings a child's value within the bounds that were found below it, and returns the parent's.
Bounds back_up_value(Children& children, int child, Bounds below, Killers& killers,
                     std::size_t depth);

}  // namespace pierule::mcts
