#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pierule/core/types.hpp"

namespace pierule {

enum class Tiling : std::uint8_t { Squares, Hexagons };

/// A state as cells, pieces and lines, which is all that a renderer needs to know of a game.
struct Scene {
  /// A place on the grid, with rows counted downwards. Whole numbers are the centres of cells; on
  /// hexagons the grid is skewed, each row half a cell to the right of the one above.
  struct Point {
    double column = 0;
    double row = 0;
  };

  struct Space {
    std::string name;  ///< As moves name it.
    Point at;
    std::string label = {};            ///< Printed on the cell: its fish, a rosette.
    std::optional<Colour> owner = {};  ///< A base, a home or a goal.
    bool special = false;              ///< A cell with a rule of its own.
  };

  struct Piece {
    Point at;
    std::optional<Colour> colour;  ///< None for a piece that belongs to nobody.
    std::string label = {};        ///< Its kind, where a game has several.
  };

  struct Line {
    enum class Kind : std::uint8_t { Wall, Link, Edge };
    Kind kind;
    Point from;
    Point to;
    std::optional<Colour> colour = {};  ///< None for a wall, or an edge that both colours want.
  };

  Tiling tiling = Tiling::Squares;
  std::vector<Space> cells;
  std::vector<Piece> pieces;
  std::vector<Line> lines;
  std::vector<std::string> notes;  ///< What is not on the board: the throw, the score, the dagger.
};

}  // namespace pierule
