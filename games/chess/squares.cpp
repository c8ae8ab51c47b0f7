#include "pierule/games/chess/squares.hpp"

#include "pierule/games/chess/moves.hpp"

namespace pierule::chess {
namespace {

/// The square so many columns and rows away, if there is one.
constexpr Squares leap(Cell from, int columns, int rows) {
  const int column = from % 8 + columns;
  const int row = from / 8 + rows;
  return column >= 0 && column < 8 && row >= 0 && row < 8 ? bit(8 * row + column) : 0;
}

/// The squares both ways along an axis, up to and including the first occupied ones.
constexpr Squares slide(Cell from, Direction axis, Squares occupied = 0) {
  Squares reached = 0;
  for (const Direction way : {axis, opposite(axis)}) {
    for (int distance = 1;; ++distance) {
      const Squares next = leap(from, distance * column_step[way], distance * row_step[way]);
      reached |= next;
      if ((next & ~occupied) == 0) break;
    }
  }
  return reached;
}

constexpr Sight sight_from(Cell from) {
  Sight seen{};
  seen.rising = slide(from, SouthEast);
  seen.falling = slide(from, SouthWest);
  seen.bishop = seen.rising | seen.falling;
  seen.rook = slide(from, East) | slide(from, South);
  for (int columns = -2; columns <= 2; ++columns) {
    for (int rows = -2; rows <= 2; ++rows) {
      const int squared = columns * columns + rows * rows;
      if (squared == 5) seen.knight |= leap(from, columns, rows);
      if (squared == 1 || squared == 2) seen.king |= leap(from, columns, rows);
    }
  }
  return seen;
}

constexpr Geometry make_geometry() {
  Geometry made{};
  for (Cell from = 0; from < 64; ++from) {
    made.sight[from] = sight_from(from);
    for (int way = 0; way < 8; ++way) {
      Squares passed = 0;
      for (Squares at = bit(from); (at = leap(lowest(at), column_step[way], row_step[way])) != 0;) {
        made.between[from][lowest(at)] = passed;
        passed |= at;
      }
    }
  }
  for (Squares inner = 0; inner < 64; ++inner) {
    Squares on_file = 0;
    for (int row = 1; row < 7; ++row) on_file |= (inner >> (row - 1) & 1) << 8 * row;
    for (int place = 0; place < 8; ++place) {
      made.along_ranks[place][inner] = slide(place, East, inner << 1) * file_a;
      made.along_file[place][file_index(on_file)] = slide(8 * place, South, on_file);
    }
  }
  return made;
}

constexpr Numbering make_numbering() {
  Numbering made{};
  std::uint16_t next = 0;
  for (std::uint8_t from = 0; from < 64; ++from) {
    const Sight seen = sight_from(from);
    for (std::uint8_t to = 0; to < 64; ++to) {
      if (((seen.bishop | seen.rook | seen.knight) & bit(to)) == 0) continue;
      made.moves[from][to] = next;
      made.steps[next++] = {from, to, Kind::Pawn};
      if ((seen.king & last_ranks & bit(to)) == 0 || (bit(from) & last_ranks) != 0) continue;
      for (const Kind kind : promotions) made.steps[next++] = {from, to, kind};
    }
  }
  return made;
}

}  // namespace

constinit const Geometry geometry = make_geometry();
constinit const Numbering numbering = make_numbering();

}  // namespace pierule::chess
