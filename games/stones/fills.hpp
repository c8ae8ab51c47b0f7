#pragma once

#include <optional>

#include "pierule/core/bitboard.hpp"
#include "pierule/games/stones/recipe.hpp"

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

/// Fills several boards of hexagons at once, for goals that one colour or the other must reach.
class WideFill {
 public:
  using Cells = Bitboard<max_words>;

  /// None unless the goal is two edges or three sides.
  static std::optional<WideFill> of(const Grid& grid, Connect connect);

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
  Cells near_edge_;  // Colour 0's two.
  Cells far_edge_;
};

}  // namespace pierule::stones
