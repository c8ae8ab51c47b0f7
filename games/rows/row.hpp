#pragma once

#include <bit>
#include <cstdint>

#include "pierule/core/board.hpp"

namespace pierule {

/// A board of one row. A `side` is +1, away from `a1`, or -1, towards it.
class Row : public Board<1> {
 public:
  static constexpr int longest = 26;

  explicit Row(int length) : Board(Grid::squares(length, 1)) {}

  int length() const { return grid().width(); }
  bool holds(Cell cell) const { return cell >= 0 && cell < length(); }

  Set empty(const ByColour<Set>& stones) const {
    return cells() - stones[Colour::Zero] - stones[Colour::One];
  }

  /// The first place on one side of `from` that is not in `set`. It may be just off the row.
  static Cell past(const Set& set, Cell from, int side) {
    if (side > 0) return from + 1 + std::countr_one(set.words[0] >> from >> 1);
    return from - 1 - std::countl_one(set.words[0] << (63 - from) << 1);
  }

  /// The cells strictly between two different places, which may be just off the row.
  static Set between(Cell one, Cell other) {
    const auto below = [](Cell cell) { return Set{{(std::uint64_t{1} << cell) - 1}}; };
    return one < other ? below(other) - below(one + 1) : below(one) - below(other + 1);
  }

  /// The unbroken run of `set` that starts beside `from`.
  static Set run(const Set& set, Cell from, int side) {
    return between(from, past(set, from, side));
  }

  /// Every cell on one side of `from`.
  Set beyond(Cell from, int side) const { return between(from, side > 0 ? length() : -1); }
};

}  // namespace pierule
