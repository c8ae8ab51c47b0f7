#pragma once

#include "pierule/core/board.hpp"
#include "pierule/games/stones/position.hpp"

// Patterns in the blocks of two by two squares.

namespace pierule::stones {

/// The cells that have two stones of `beside` as their orthogonal neighbours in some block, and a
/// stone of `across` as the diagonal one. A stone of `across` there completes a crosscut.
template <class Shifts, class Set>
PIERULE_INLINE inline Set flanked(const Shifts& board, const Set& beside, const Set& across) {
  const Set east = beside & board.shift(across, East);
  const Set west = beside & board.shift(across, West);
  return (board.shift(beside, East) & (board.shift(east, South) | board.shift(east, North))) |
         (board.shift(beside, West) & (board.shift(west, South) | board.shift(west, North)));
}

/// The links that could be made between stones of `own`.
template <class Shifts, int W>
PIERULE_INLINE inline Links<W> open_links(const Shifts& board, const Bitboard<W>& own,
                                          const Links<W>& links) {
  return {
      (own & board.shift(own, NorthWest)) - links.south_east - board.shift(links.south_west, West),
      (own & board.shift(own, NorthEast)) - links.south_west - board.shift(links.south_east, East)};
}

}  // namespace pierule::stones
