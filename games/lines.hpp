#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "pierule/core/board.hpp"

namespace pierule {

/// Finds rows of `length` or more stones along the axes of a board, on whole bitboards.
template <int W>
class Lines {
 public:
  using Set = Bitboard<W>;
  static constexpr int longest = 21;

  Lines(const Board<W>& board, int length) : length_(length) {
    for (const Direction direction : axes(board.grid().adjacency())) {
      Axis axis{direction};
      for (const Cell cell : board.cells()) {
        if (board.grid().step(cell, direction, length - 1) != no_cell) axis.starts.add(cell);
      }
      if (axis.starts.none()) continue;
      // Each shift doubles the length of the runs that are left, as far as one shift can go.
      const int offset = board.offset(direction);
      for (int run = 1; run < length;) {
        const int more = std::min({run, length - run, 63 / offset});
        axis.shifts[axis.shift_count++] = static_cast<std::uint8_t>(more * offset);
        run += more;
      }
      axes_.push_back(axis);
    }
  }

  bool in(const Set& stones) const {
    Set found;
    for (const Axis& axis : axes_) {
      Set runs = stones;
      for (int i = 0; i < axis.shift_count; ++i) runs &= runs >> axis.shifts[i];
      found |= runs & axis.starts;
    }
    return found.any();
  }

  /// The cells that would complete a line of `stones`, whatever they hold.
  Set gaps(const Board<W>& board, const Set& stones) const {
    Set found;
    std::array<Set, longest> ahead;
    for (const Axis& axis : axes_) {
      // `ahead[n]` has the cells that n stones follow, and `behind` those that `n` stones precede.
      ahead[0] = board.cells();
      for (int n = 1; n < length_; ++n) {
        ahead[n] = board.shift(ahead[n - 1] & stones, opposite(axis.direction));
      }
      Set behind = board.cells();
      for (int n = 0; n < length_; ++n) {
        found |= behind & ahead[length_ - 1 - n];
        behind = board.shift(behind & stones, axis.direction);
      }
    }
    return found;
  }

 private:
  struct Axis {
    Direction direction;
    Set starts = {};  ///< Where a line can begin without wrapping round the rim.
    std::array<std::uint8_t, longest> shifts{};
    int shift_count = 0;
  };

  int length_;
  std::vector<Axis> axes_;
};

}  // namespace pierule
