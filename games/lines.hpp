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
  static constexpr int longest = 26;

  Lines(const Board<W>& board, int length) {
    for (const Direction direction : axes(board.grid().adjacency())) {
      Axis axis;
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

 private:
  struct Axis {
    Set starts;  ///< Where a line can begin without wrapping round the rim.
    std::array<std::uint8_t, longest> shifts{};
    int shift_count = 0;
  };

  std::vector<Axis> axes_;
};

}  // namespace pierule
