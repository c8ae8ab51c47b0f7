#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/grid.hpp"

namespace pierule {

/// A grid as masks and tables of one width. Rows are not padded, because padding would push Hex 11
/// out of two words; sideways shifts mask the rim instead.
template <int W>
class Board {
 public:
  using Set = Bitboard<W>;

  explicit Board(const Grid& grid) : grid_(grid), stride_(grid.width()), steps_(grid.span()) {
    cells_ = Set::generate([&](int i) { return grid.cells().words[i]; });
    for (const Cell cell : cells_) {
      steps_[cell].fill(no_cell);
      for (const Direction direction : directions(grid.adjacency())) {
        const Cell next = grid.step(cell, direction);
        steps_[cell][direction] = static_cast<std::int16_t>(next);
        if (next != no_cell) movable_[direction].add(cell);
      }
    }
    for (Cell cell = 0; cell < grid.span(); ++cell) {
      if (grid.column(cell) > 0) has_west_.add(cell);
      if (grid.column(cell) < stride_ - 1) has_east_.add(cell);
    }
  }

  const Grid& grid() const { return grid_; }
  const Set& cells() const { return cells_; }

  /// The cells for which `test(column, row)` holds.
  template <class Test>
  Set where(Test test) const {
    Set found;
    for (const Cell cell : cells_) {
      if (test(grid_.column(cell), grid_.row(cell))) found.add(cell);
    }
    return found;
  }

  /// What a step in this direction adds to a cell's number.
  int offset(Direction direction) const {
    return row_step[direction] * stride_ + column_step[direction];
  }

  /// The next cell, or `no_cell`.
  Cell step(Cell from, Direction direction) const { return steps_[from][direction]; }

  /// Every cell of `set` moved one step. Those that would leave the board vanish.
  PIERULE_INLINE Set shift(const Set& set, Direction direction) const {
    const int by = offset(direction);
    if (by == 0) return {};  // A diagonal on a board of one column.
    return by > 0 ? (set & movable_[direction]) << by : (set & movable_[direction]) >> -by;
  }

  /// `set` and every cell that touches it.
  [[gnu::flatten]] Set grow(const Set& set, Adjacency adjacency) const {
    return with(adjacency, [&]<Adjacency A>() { return spread<A>(set) & cells_; });
  }

  /// The cells that touch a cell of `set`.
  Set neighbours(const Set& set, Adjacency adjacency) const {
    const Set east = (set & has_east_) << 1;
    const Set west = (set & has_west_) >> 1;
    const Set down = adjacency == Adjacency::Orthogonal ? set : set | west;
    const Set up = adjacency == Adjacency::Orthogonal ? set : set | east;
    if (adjacency != Adjacency::King)
      return (east | west | down << stride_ | up >> stride_) & cells_;
    return (east | west | (down | up) << stride_ | (down | up) >> stride_) & cells_;
  }

  /// The cells of `within` that can be reached from `seeds` without leaving it.
  Set flood(const Set& seeds, const Set& within, Adjacency adjacency) const {
    return flood(seeds, within, adjacency, [](const Set&) { return false; });
  }

  /// The same, but stops as soon as `enough(reached)`.
  template <class Enough>
  [[gnu::flatten]] Set flood(const Set& seeds, const Set& within, Adjacency adjacency,
                             Enough enough) const {
    return with(adjacency, [&]<Adjacency A>() {
      Set reached = seeds & within;
      while (!enough(reached)) {
        const Set next = spread<A>(reached) & within;
        if (next == reached) break;
        reached = next;
      }
      return reached;
    });
  }

  /// Puts a piece on each cell of `set`.
  void draw(Scene& scene, const Set& set, std::optional<Colour> colour,
            const std::string& label = {}) const {
    for (const Cell cell : set) scene.pieces.push_back({grid_.point(cell), colour, label});
  }

  /// A scene of the board with these stones on it.
  Scene scene(const ByColour<Set>& stones) const {
    Scene scene = grid_.scene();
    for (const Colour colour : both_colours) draw(scene, stones[colour], colour);
    return scene;
  }

 private:
  /// Lifts the adjacency to compile time, outside whatever loop `body` holds.
  template <class Body>
  static Set with(Adjacency adjacency, Body body) {
    if (adjacency == Adjacency::Hexagonal) return body.template operator()<Adjacency::Hexagonal>();
    if (adjacency == Adjacency::King) return body.template operator()<Adjacency::King>();
    return body.template operator()<Adjacency::Orthogonal>();
  }

  template <Adjacency A>
  PIERULE_INLINE Set spread(const Set& set) const {
    const Set east = set | (set & has_east_) << 1;
    const Set west = set | (set & has_west_) >> 1;
    const Set row = east | west;
    if constexpr (A == Adjacency::Hexagonal) return row | west << stride_ | east >> stride_;
    if constexpr (A == Adjacency::King) return row | row << stride_ | row >> stride_;
    return row | set << stride_ | set >> stride_;
  }

  Grid grid_;
  int stride_;
  Set cells_;
  Set has_east_;
  Set has_west_;
  std::array<Set, 8> movable_;
  std::vector<std::array<std::int16_t, 8>> steps_;
};

/// The image of `set` under a symmetry.
template <int W>
Bitboard<W> mapped(const Bitboard<W>& set, const CellMap& map) {
  Bitboard<W> image;
  for (const Cell cell : set) image.add(map[cell]);
  return image;
}

template <int W>
ByColour<Bitboard<W>> mapped(const ByColour<Bitboard<W>>& sets, const CellMap& map) {
  return {{mapped(sets[Colour::Zero], map), mapped(sets[Colour::One], map)}};
}

}  // namespace pierule
