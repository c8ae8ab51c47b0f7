#include "pierule/core/grid.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule {
namespace {

using Place = std::pair<int, int>;

/// A place after an optional reflection and `turns` of the tiling's smallest rotation.
Place transform(Tiling tiling, Place place, bool reflect, int turns) {
  auto [column, row] = place;
  if (reflect) std::swap(column, row);
  for (int i = 0; i < turns; ++i) {
    const int turned = tiling == Tiling::Squares ? column : column + row;
    column = -row;
    row = turned;
  }
  return {column, row};
}

}  // namespace

std::span<const Direction> directions(Adjacency adjacency) {
  static constexpr std::array orthogonal{East, South, West, North};
  static constexpr std::array hexagonal{East, South, SouthWest, West, North, NorthEast};
  static constexpr std::array king{East, South, SouthWest, SouthEast,
                                   West, North, NorthEast, NorthWest};
  if (adjacency == Adjacency::Orthogonal) return orthogonal;
  if (adjacency == Adjacency::Hexagonal) return hexagonal;
  return king;
}

Grid::Grid(Tiling tiling, int width, int height) : tiling_(tiling), width_(width), height_(height) {
  if (width < 1 || width > 62 || height < 1 || height > max_cells / width) {
    throw SpecError("a board has 1 to 62 columns and at most " + std::to_string(max_cells) +
                    " cells, not " + std::to_string(width) + " by " + std::to_string(height));
  }
  for (Cell cell = 0; cell < span(); ++cell) cells_.add(cell);
}

Grid Grid::band(int side, int least, int most) {
  Grid grid = rhombus(side, side);
  for (Cell cell = 0; cell < grid.span(); ++cell) {
    const int sum = grid.column(cell) + grid.row(cell);
    if (sum < least || sum > most) grid.remove(cell);
  }
  return grid;
}

Grid Grid::triangle(int side) { return band(side, 0, side - 1); }
Grid Grid::hexagon(int side) { return band(2 * side - 1, side - 1, 3 * (side - 1)); }

Grid Grid::from_bottom() const {
  Grid grid = *this;
  grid.from_bottom_ = true;
  return grid;
}

Cell Grid::cell(int column, int row) const {
  if (column < 0 || column >= width_ || row < 0 || row >= height_) return no_cell;
  const Cell found = row * width_ + column;
  return cells_.has(found) ? found : no_cell;
}

Cell Grid::step(Cell from, Direction direction, int distance) const {
  return cell(column(from) + distance * column_step[direction],
              row(from) + distance * row_step[direction]);
}

std::string Grid::cell_name(int column, int row) {
  std::string name;
  if (column >= 26) name += static_cast<char>('a' + column / 26 - 1);
  name += static_cast<char>('a' + column % 26);
  return name + std::to_string(row + 1);
}

Cell Grid::named(std::string_view name) const {
  const std::string wanted = lower_case(name);
  Cell last = 0;
  for (const Cell cell : cells_) {
    if (this->name(cell) == wanted) return cell;
    last = cell;
  }
  throw SpecError(quote(name) + " is not a cell of this board, which runs from " +
                  this->name(cells_.first()) + " to " + this->name(last));
}

std::vector<CellMap> Grid::symmetries() const {
  // A map that takes the board to itself takes its lowest place to its lowest place, which fixes
  // the translation that has to follow each rotation or reflection.
  const auto lowest = [&](bool reflect, int turns) {
    Place least{INT_MAX, INT_MAX};
    for (const Cell from : cells_) {
      least = std::min(least, transform(tiling_, {column(from), row(from)}, reflect, turns));
    }
    return least;
  };
  const Place home = lowest(false, 0);

  std::vector<CellMap> maps;
  for (const bool reflect : {false, true}) {
    for (int turns = 0; turns < (tiling_ == Tiling::Squares ? 4 : 6); ++turns) {
      const Place corner = lowest(reflect, turns);
      CellMap map(span(), no_cell);
      bool fits = true;
      for (const Cell from : cells_) {
        const auto [c, r] = transform(tiling_, {column(from), row(from)}, reflect, turns);
        map[from] = cell(c - corner.first + home.first, r - corner.second + home.second);
        fits = fits && map[from] != no_cell;
      }
      if (fits && std::find(maps.begin(), maps.end(), map) == maps.end()) maps.push_back(map);
    }
  }
  return maps;
}

Scene::Point Grid::point(double column, double row) const {
  return {column, from_bottom_ ? height_ - 1 - row : row};
}

Scene Grid::scene() const {
  Scene scene;
  scene.tiling = tiling_;
  for (const Cell cell : cells_) scene.cells.push_back({name(cell), point(cell)});
  return scene;
}

}  // namespace pierule
