#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace pierule::alphabeta {

/// An expected result in fixed point, from `-win` to `win`. A win that is certain and `n` moves
/// from the root scores `win - n`; nothing uncertain goes beyond `best_guess`.
using Score = std::int32_t;

inline constexpr Score win = 1 << 26;
inline constexpr Score infinite = win + 1;
inline constexpr Score best_guess = win - 1024;

/// No line is followed for more moves than this, throws included. It bounds the stack.
inline constexpr int most_plies = 250;
inline constexpr int most_depth = 200;

constexpr bool is_certain(Score score) { return score > best_guess || score < -best_guess; }

/// How many moves away a certain win or loss is; with dice, on average.
constexpr int distance(Score score) { return win - std::max(score, -score); }

/// The same result, seen from `plies` moves earlier.
constexpr Score delayed(Score score, int plies) {
  if (!is_certain(score)) return score;
  const Score size = std::clamp(win - distance(score) - plies, best_guess + 1, win);
  return score > 0 ? size : -size;
}

/// The score of an evaluation between -1 and 1.
inline Score guess(double value) {
  if (std::isnan(value)) return 0;
  return static_cast<Score>(std::clamp<double>(value * win, -best_guess, best_guess));
}

/// From -1 to 1.
constexpr double expected_result(Score score) {
  if (is_certain(score)) return score > 0 ? 1 : -1;
  return static_cast<double>(score) / win;
}

}  // namespace pierule::alphabeta
