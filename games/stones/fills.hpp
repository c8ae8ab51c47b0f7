#pragma once

#include "pierule/core/bitboard.hpp"
#include "pierule/core/grid.hpp"
#include "pierule/core/simd.hpp"

namespace pierule::stones {

/// Schensted's reduction: giving each three cells that touch the colour of their majority makes a
/// Y board smaller by one, with the same winner. Cell 0 of the result is set if `own` holds a Y.
template <class Set>
PIERULE_INLINE inline Set reduce_triangle(const Set& own, int side) {
  Set cells = own;
  for (int step = 1; step < side; ++step) {
    const Set east = cells >> 1;
    cells = (cells & east) | ((cells | east) & cells >> side);
  }
  return cells;
}

/// The same for one board, whose last words are dropped as the triangle leaves them.
template <int W>
PIERULE_INLINE inline bool reduces_to_stone(Bitboard<W> cells, int side, int rows) {
  for (; rows > 1 && (W == 1 || (rows - 1) * side >= 64 * (W - 1)); --rows) {
    const Bitboard<W> east = cells >> 1;
    cells = (cells & east) | ((cells | east) & cells >> side);
  }
  if constexpr (W == 1) {
    return cells.has(0);
  } else {
    return reduces_to_stone(Bitboard<W - 1>::generate([&](int i) { return cells.words[i]; }), side,
                            rows);
  }
}

template <int W>
bool holds_y(const Bitboard<W>& own, int side) {
  return simd::run([&]<int>() { return reduces_to_stone(own, side, side); });
}

/// Fills several boards of hexagons at once, for goals that one colour or the other must reach.
class WideFill {
 public:
  using Cells = Bitboard<max_words>;

  /// Colour 0 joins the top and bottom if `upright`, and otherwise the left and right.
  static WideFill two_edges(const Grid& grid, bool upright);
  static WideFill three_sides(const Grid& grid);

  /// How many of `count` random fills colour 0 wins, if it gets `share` of the `empty` cells.
  int zero_wins(const Cells& zero, const Cells& empty, int share, int count, Random& random) const;

 private:
  template <int W, int N>
  friend class Filler;

  int width_ = 0;
  int span_ = 0;
  bool triangle_ = false;
  Cells has_east_;
  Cells has_west_;
  Cells near_edge_;  // The two edges that colour 0 must join.
  Cells far_edge_;
};

}  // namespace pierule::stones
