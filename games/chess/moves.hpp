#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "pierule/games/chess/squares.hpp"

namespace pierule::chess {

enum class Kind : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };

/// By `Kind`.
inline constexpr std::string_view letters = "pnbrqk";
inline constexpr std::array promotions{Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen};

/// What a move does.
struct alignas(4) Step {
  std::uint8_t from;
  std::uint8_t to;
  Kind promotion;  ///< `Pawn` for none.
};

/// The 1,792 moves of a queen or knight, and the 176 promotions.
inline constexpr Move move_space = 1968;

/// The four promotions come straight after the plain move between the same squares.
struct Numbering {
  std::array<std::array<std::uint16_t, 64>, 64> moves;
  std::array<Step, move_space> steps;
};

[[gnu::visibility("hidden")]] extern const Numbering numbering;

inline Move move_of(Cell from, Cell to) { return numbering.moves[from][to]; }
inline Move move_of(Step step) {
  return move_of(step.from, step.to) + static_cast<Move>(step.promotion);
}
inline Step step_of(Move move) { return numbering.steps[move]; }

}  // namespace pierule::chess
