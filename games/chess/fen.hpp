#pragma once

#include <string>
#include <string_view>

#include "pierule/games/chess/position.hpp"

namespace pierule::chess {

inline constexpr std::string_view usual_array =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq_-_0_1";

/// A position in Forsyth-Edwards Notation.
struct Fen {
  Position position;
  int clock = 0;     ///< Moves since the last capture or pawn move.
  std::string text;  ///< With one `_` between fields.

  /// Fields are parted by `_` or white space. Throws `SpecError` with the cause.
  static Fen parse(std::string_view text);
};

}  // namespace pierule::chess
