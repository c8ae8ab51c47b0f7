#pragma once

#include <array>
#include <string>

#include "pierule/core/board.hpp"
#include "pierule/core/options.hpp"
#include "pierule/games/lead.hpp"

namespace pierule::walls {

/// The four sides of a cell, or arms of a point, are numbered clockwise.
inline constexpr std::array sides{East, South, West, North};

/// A set of cell sides, each at the point that is its west or north end.
template <int W>
struct Segments {
  Bitboard<W> across;
  Bitboard<W> down;

  int count() const { return across.count() + down.count(); }
  friend Segments operator-(const Segments& a, const Segments& b) {
    return {a.across - b.across, a.down - b.down};
  }
};

/// A square board with walls between its cells, and a pawn of each colour that heads for the far
/// row. Bits are the corner points, and a cell has the bit and the name of its top left corner.
template <int W>
class Maze {
 public:
  using Set = Bitboard<W>;
  using Walls = Segments<W>;

  /// The cells that can be left to the east and to the south, which is all that a flood needs.
  struct Passages {
    Set east;
    Set south;
  };

  explicit Maze(int size) : points_(Grid::squares(size + 1, size + 1)), stride_(size + 1) {
    const auto box = [&](int left, int top, int right, int bottom) {
      return points_.where([&](int column, int row) {
        return column >= left && column <= right && row >= top && row <= bottom;
      });
    };
    const int last = size - 1;
    rim_ = points_.cells() - box(1, 1, last, last);
    all_ = {box(0, 0, last, size), box(0, 0, size, last)};
    inner_ = {box(0, 1, last, last), box(1, 0, last, last)};
    goal_rows_ = {{box(0, last, last, last), box(0, 0, last, 0)}};
    for (const Cell point : points_.cells()) {
      mirror_.push_back(grid().cell(size - grid().column(point), grid().row(point)));
    }
  }

  const Grid& grid() const { return points_.grid(); }

  /// Where a point lies in a scene: at the top left corner of the cell with its name.
  Scene::Point corner(Cell point) const {
    return grid().point(grid().column(point) - 0.5, grid().row(point) - 0.5);
  }
  int size() const { return stride_ - 1; }
  int stride() const { return stride_; }
  int span() const { return stride_ * stride_; }
  int offset(int side) const { return points_.offset(sides[side]); }

  const Set& rim() const { return rim_; }
  const Walls& all_segments() const { return all_; }
  const Walls& inner_segments() const { return inner_; }
  const Set& goal_row(Colour colour) const { return goal_rows_[colour]; }

  ByColour<Cell> starts() const {
    return {{grid().cell(size() / 2, 0), grid().cell(size() / 2, size() - 1)}};
  }

  /// Which sides of a cell are among `segments`, as a bit for each.
  unsigned sides_in(const Walls& segments, Cell cell) const {
    return unsigned{segments.down.has(cell + 1)} |
           unsigned{segments.across.has(cell + stride_)} << 1 |
           unsigned{segments.down.has(cell)} << 2 | unsigned{segments.across.has(cell)} << 3;
  }

  /// For each direction, the points from which one of `segments` runs that way.
  std::array<Set, 4> arms(const Walls& segments) const {
    return {segments.across, segments.down, segments.across << 1, segments.down << stride_};
  }

  Passages passages(const Walls& walls) const {
    return {(inner_.down - walls.down) >> 1, (inner_.across - walls.across) >> stride_};
  }

  /// `set`, and whatever one step along the passages reaches.
  PIERULE_INLINE Set spread(const Set& set, const Passages& open) const {
    return set | (set & open.east) << 1 | (set >> 1 & open.east) | (set & open.south) << stride_ |
           (set >> stride_ & open.south);
  }

  /// The steps from a cell to the nearest of `targets`, or -1 if there is no way.
  int distance(Cell from, const Set& targets, const Passages& open) const {
    Set reached = Set::of(from);
    int steps = 0;
    for (; !reached.meets(targets); ++steps) {
      const Set next = spread(reached, open);
      if (next == reached) return -1;
      reached = next;
    }
    return steps;
  }

  // The board's one symmetry exchanges west and east.
  Set mirrored(const Set& points) const { return mapped(points, mirror_); }
  Walls mirrored(const Walls& walls) const {
    return {mirrored(walls.across) >> 1, mirrored(walls.down)};
  }
  ByColour<Cell> mirrored(const ByColour<Cell>& cells) const {
    return {{mirror_[cells[Colour::Zero]] - 1, mirror_[cells[Colour::One]] - 1}};
  }

  Scene scene(const Walls& walls, const ByColour<Cell>& pawns) const {
    Scene scene = Grid::squares(size(), size()).scene();
    for (Scene::Space& cell : scene.cells) {
      if (cell.at.row == size() - 1) cell.owner = Colour::Zero;
      if (cell.at.row == 0) cell.owner = Colour::One;
    }
    for (const Colour colour : both_colours) {
      if (pawns[colour] != no_cell) scene.pieces.push_back({grid().point(pawns[colour]), colour});
    }
    for (const Cell point : walls.across) {
      scene.lines.push_back({Scene::Line::Kind::Wall, corner(point), corner(point + 1)});
    }
    for (const Cell point : walls.down) {
      scene.lines.push_back({Scene::Line::Kind::Wall, corner(point), corner(point + stride_)});
    }
    return scene;
  }

 private:
  Board<W> points_;
  int stride_;
  Set rim_;
  Walls all_;
  Walls inner_;
  ByColour<Set> goal_rows_;
  CellMap mirror_;
};

/// Colour 0's prospects in a race, when the mover has `now` steps left in this turn and the
/// opponent will have `next`. The walls that are still to come put a lead of `doubt` steps in
/// doubt.
inline float race_value(Colour mover, const ByColour<int>& distances, int now, int next,
                        float doubt) {
  const int lead = distances[~mover] - distances[mover] + now;
  // A race that this turn can win is still better the nearer its end, so that searchers get on.
  const float won = 0.999F - static_cast<float>(distances[mover]) / 1000;
  const float value =
      distances[mover] <= now ? won : value_of_lead(static_cast<float>(2 * lead - next) / 2, doubt);
  return sign(mover) * value;
}

inline int read_size(Options& options) {
  const int size = options.integer("size", 11, 3, 15, "the side of the board, an odd number");
  if (size % 2 == 0) options.refuse("size must be odd");
  return size;
}

}  // namespace pierule::walls
