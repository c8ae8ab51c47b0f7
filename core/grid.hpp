#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/scene.hpp"

namespace pierule {

/// South is towards higher rows. Hexagons have no south-east and no north-west. The first four
/// raise a cell's number, and each one's opposite stands four places on.
enum Direction : std::uint8_t {
  East,
  South,
  SouthWest,
  SouthEast,
  West,
  North,
  NorthEast,
  NorthWest
};

constexpr Direction opposite(Direction direction) { return static_cast<Direction>(direction ^ 4); }
inline constexpr std::array column_step{1, 0, -1, 1, -1, 0, 1, -1};
inline constexpr std::array row_step{0, 1, 1, 1, 0, -1, -1, -1};

/// Which cells touch.
enum class Adjacency : std::uint8_t { Orthogonal, Hexagonal, King };

std::span<const Direction> directions(Adjacency adjacency);

/// One direction of each opposite pair.
inline std::span<const Direction> axes(Adjacency adjacency) {
  return directions(adjacency).first(directions(adjacency).size() / 2);
}

/// Where a symmetry of a grid takes each cell.
using CellMap = std::vector<Cell>;

/// A board's shape, and the names of its cells. It serves set-up and notation; play uses `Board`.
class Grid {
 public:
  static Grid squares(int width, int height) { return {Tiling::Squares, width, height}; }
  static Grid rhombus(int width, int height) { return {Tiling::Hexagons, width, height}; }
  static Grid triangle(int side);
  static Grid hexagon(int side);

  /// The hexagons of a `side` by `side` rhombus with `least` <= column + row <= `most`.
  static Grid band(int side, int least, int most);

  /// The same grid, drawn with row 1 at the bottom. Cells keep their numbers and names.
  Grid from_bottom() const;
  void remove(Cell cell) { cells_.remove(cell); }

  Tiling tiling() const { return tiling_; }
  int width() const { return width_; }
  int height() const { return height_; }
  /// One more than the highest cell that the grid could have.
  int span() const { return width_ * height_; }
  const Bitboard<max_words>& cells() const { return cells_; }

  /// Every direction that the tiling has: a king's eight, or the six of hexagons.
  Adjacency adjacency() const {
    return tiling_ == Tiling::Squares ? Adjacency::King : Adjacency::Hexagonal;
  }

  int column(Cell cell) const { return cell % width_; }
  int row(Cell cell) const { return cell / width_; }

  /// These give `no_cell` for a place that is not on the board.
  Cell cell(int column, int row) const;
  Cell step(Cell from, Direction direction, int distance = 1) const;

  std::string name(Cell cell) const { return cell_name(column(cell), row(cell)); }
  std::string name(Cell from, Cell to) const { return name(from) + "-" + name(to); }
  static std::string cell_name(int column, int row);

  /// The cell of this name, in either letter case. Throws `SpecError` if there is none.
  Cell named(std::string_view name) const;

  /// The rotations and reflections that take the board to itself, the identity first.
  std::vector<CellMap> symmetries() const;

  Scene::Point point(Cell cell) const { return point(column(cell), row(cell)); }
  Scene::Point point(double column, double row) const;

  /// A scene of the empty board, its cells in rising order.
  Scene scene() const;

 private:
  Grid(Tiling tiling, int width, int height);

  Tiling tiling_;
  int width_;
  int height_;
  bool from_bottom_ = false;
  Bitboard<max_words> cells_;
};

}  // namespace pierule
