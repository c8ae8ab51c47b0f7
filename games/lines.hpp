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
      const int offset = board.offset(direction);
      Axis axis{offset};
      for (const Cell cell : board.cells()) {
        if (board.grid().step(cell, direction, length - 1) != no_cell) axis.starts.add(cell);
      }
      if (axis.starts.none()) continue;
      // Each shift doubles the length of the runs that are left, as far as one shift can go.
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

  /// Those of the `free` cells that would complete a line of `stones`.
  Set gaps(const Set& stones, const Set& free) const {
    Set found;
    for (const Axis& axis : axes_) {
      Set whole = stones;  // Where a run of stones begins,
      Set gapped = free;   // and where one with a single gap does.
      for (int run = 1; run < length_; ++run) {
        const Set rest = whole >> axis.offset;
        gapped = (stones & gapped >> axis.offset) | (free & rest);
        whole = stones & rest;
      }
      gapped &= axis.starts;
      for (int run = 0; run < length_ && gapped.any(); ++run) {
        found |= gapped;
        gapped = gapped << axis.offset;
      }
    }
    return found & free;
  }

 private:
  struct Axis {
    int offset;
    Set starts = {};  ///< Where a line can begin without wrapping round the rim.
    std::array<std::uint8_t, longest> shifts{};
    int shift_count = 0;
  };

  int length_;
  std::vector<Axis> axes_;
};

}  // namespace pierule
