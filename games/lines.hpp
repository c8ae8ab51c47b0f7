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

  /// Element n counts the places for a line that lie within `room` and hold just n of `stones`.
  std::array<int, longest + 1> open_runs(const Set& stones, const Set& room) const {
    std::array<int, longest + 1> counts{};
    std::array<Set, longest + 1> at_least;
    for (const Axis& axis : axes_) {
      // Each place is marked on its first cell, to which its other cells are shifted in turn.
      Set open = axis.starts;
      Set own = stones;
      Set free = room;
      at_least[0] = axis.starts;
      for (int seen = 1; seen <= length_; ++seen) {
        at_least[seen] = at_least[seen - 1] & own;
        for (int n = seen - 1; n > 0; --n) at_least[n] |= at_least[n - 1] & own;
        open &= free;
        own = own >> axis.shifts[0];
        free = free >> axis.shifts[0];
      }
      for (int n = 0; n <= length_; ++n) counts[n] += (at_least[n] & open).count();
    }
    for (int n = 0; n < length_; ++n) counts[n] -= counts[n + 1];
    return counts;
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
