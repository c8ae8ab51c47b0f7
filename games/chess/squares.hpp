#pragma once

// The geometry of the chessboard. Every table is made by the compiler, so none costs start-up time.

#include <array>
#include <bit>
#include <cstdint>

#include "pierule/core/grid.hpp"

namespace pierule::chess {

/// A bit for each square, from a1 along the ranks to h8. It is a bare word, not a `Bitboard`,
/// because attacks are found by arithmetic on it.
using Squares = std::uint64_t;

inline constexpr Squares every_square = ~Squares{0};
inline constexpr Squares file_a = 0x0101010101010101;
inline constexpr Squares file_h = file_a << 7;

constexpr Squares bit(Cell cell) { return Squares{1} << cell; }
constexpr Squares rank(int row) { return Squares{0xFF} << 8 * row; }
constexpr Cell lowest(Squares squares) { return __builtin_ctzll(squares); }
constexpr bool several(Squares squares) { return (squares & (squares - 1)) != 0; }
constexpr Bitboard<1> each(Squares squares) { return {{squares}}; }

inline constexpr Squares last_ranks = rank(0) | rank(7);

/// What a pawn's step adds to its square.
constexpr int forward(Colour colour) { return colour == Colour::Zero ? 8 : -8; }

/// A rotation serves both colours without a branch, and no pawn stands where it would wrap.
constexpr Squares shifted(Squares pawns, int by) { return std::rotl(pawns, by); }

constexpr Squares pawn_attacks(Colour colour, Squares pawns) {
  const Squares ahead = colour == Colour::Zero ? pawns << 8 : pawns >> 8;
  return (ahead & ~file_a) >> 1 | (ahead & ~file_h) << 1;
}

/// What a square has in sight on an empty board.
struct alignas(64) Sight {
  Squares rising;   ///< Its diagonal that runs like a1-h8.
  Squares falling;  ///< Its other diagonal.
  Squares bishop;
  Squares rook;
  Squares knight;
  Squares king;
};

struct Geometry {
  template <class T>
  using BySquare = std::array<T, 64>;

  BySquare<Sight> sight;
  /// By a slider's place in a line and the line's six inner squares: its attacks, on every rank at
  /// once; and the same up the a-file.
  std::array<std::array<Squares, 64>, 8> along_ranks;
  std::array<std::array<Squares, 64>, 8> along_file;
  BySquare<BySquare<Squares>> between;
};

[[gnu::visibility("hidden")]] extern const Geometry geometry;

inline const Sight& sight(Cell cell) { return geometry.sight[cell]; }

/// The squares strictly between two that share a line, and otherwise none.
inline Squares between(Cell a, Cell b) { return geometry.between[a][b]; }

/// The line through two squares that share one, without the first.
inline Squares line_through(Cell a, Cell b) {
  if ((sight(a).rising & bit(b)) != 0) return sight(a).rising;
  if ((sight(a).falling & bit(b)) != 0) return sight(a).falling;
  return (a / 8 == b / 8 ? rank(a / 8) : file_a << a % 8) ^ bit(a);
}

// Sliders use Gerd Isenberg's kindergarten bitboards: one multiplication gathers a line's inner
// squares into an index. The tables take 8 KB, and need no special instruction.

constexpr unsigned file_index(Squares on_file_a) { return on_file_a * 0x0080402010080400 >> 58; }

PIERULE_INLINE inline Squares bishop_attacks(Cell from, Squares occupied) {
  const auto along = [&](Squares line) {
    return geometry.along_ranks[from & 7][(occupied & line) * (file_a << 1) >> 58] & line;
  };
  return along(sight(from).rising) | along(sight(from).falling);
}

PIERULE_INLINE inline Squares rook_attacks(Cell from, Squares occupied) {
  const int column = from & 7;
  const int row = from >> 3;
  return (geometry.along_ranks[column][occupied >> (8 * row + 1) & 63] & rank(row)) |
         geometry.along_file[row][file_index(occupied >> column & file_a)] << column;
}

inline Grid grid() { return Grid::squares(8, 8).from_bottom(); }

}  // namespace pierule::chess
