#pragma once

#include "pierule/core/board.hpp"
#include "pierule/games/stones/parts/offsets.hpp"

namespace pierule::stones {

/// An offset as a shift of bitboards, with the cells on which each colour may arrive by it.
template <int W>
struct Way {
  using Set = Bitboard<W>;

  Offset offset;
  int delta;  ///< What it adds to a cell's number. Never 0.
  ByColour<Set> quiet = {};
  ByColour<Set> taking = {};

  /// What wraps round the rim is left for `quiet` and `taking` to mask.
  PIERULE_INLINE Set shift(const Set& set) const {
    return delta > 0 ? set << delta : set >> -delta;
  }

  /// The cells of `open` that stones reach by up to `reach` steps through it. Each round doubles
  /// the distance, as far as one shift can go.
  PIERULE_INLINE Set slides(const Set& stones, Set open, int reach) const {
    const auto moved = [&](const Set& set, int by) { return delta > 0 ? set << by : set >> by; };
    const int stride = std::abs(delta);
    Set reached = shift(stones) & open;
    for (int covered = 1, steps = 1; covered < reach;) {
      reached |= moved(reached, steps * stride) & open;
      covered += steps;
      if (2 * steps * stride >= 64) continue;
      open &= moved(open, steps * stride);
      steps *= 2;
    }
    return reached;
  }

  /// Where one step takes a colour's stones, if they take by replacement.
  PIERULE_INLINE Set landings(Colour colour, const Set& own, const Set& enemy,
                              const Set& empty) const {
    return shift(own) & ((empty & quiet[colour]) | (enemy & taking[colour]));
  }
};

/// The row that a colour moves towards.
template <int W>
Bitboard<W> far_row(const Board<W>& board, Colour colour) {
  const int goal = colour == Colour::Zero ? board.grid().height() - 1 : 0;
  return board.where([&](int /*column*/, int row) { return row == goal; });
}

}  // namespace pierule::stones
