#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "pierule/core/game.hpp"
#include "pierule/search/alphabeta/table.hpp"

namespace pierule::alphabeta {

/// Hands out the moves of a node, the most urgent first. It keeps its memory from node to node.
class MoveQueue {
 public:
  explicit MoveQueue(int capacity) : items_(capacity) {}

  void clear() { size_ = taken_ = 0; }
  void add(Move move, std::uint32_t urgency) {
    items_[size_++] = std::uint64_t{urgency} << 32 | ~move;
  }
  bool empty() const { return taken_ == size_; }

  /// Most nodes are cut off by one of their first moves, so sorting waits until those have failed.
  Move take() {
    constexpr int picked = 2;
    const auto next = items_.begin() + taken_;
    const auto end = items_.begin() + size_;
    if (taken_ < picked) std::iter_swap(next, std::max_element(next, end));
    if (taken_ == picked) std::sort(next, end, std::greater());
    ++taken_;
    return ~static_cast<Move>(*next);
  }

 private:
  std::vector<std::uint64_t> items_;  ///< No two are equal, so every library sorts them alike.
  int size_ = 0;
  int taken_ = 0;
};

/// Killers and history. Both are kept by colour, since either colour may move at any ply.
class Ordering {
 public:
  explicit Ordering(Move move_space) {
    for (auto& counts : history_.values) counts.resize(move_space);
  }

  void clear() {
    for (auto& counts : history_.values) std::ranges::fill(counts, 0);
    for (auto& by_ply : killers_.values) by_ply.fill({no_move, no_move});
  }

  /// The table's move comes first, then noisy moves, then killers; and history breaks ties.
  std::uint32_t urgency(Colour colour, int ply, Move move, Hint hint, bool noisy) const {
    const Killers& killers = killers_[colour][ply];
    const std::uint32_t rank = (static_cast<Hint>(move) == hint ? 8 : 0) | (noisy ? 4 : 0) |
                               (move == killers[0] ? 2 : 0) | (move == killers[1] ? 1 : 0);
    return rank << history_bits | history_[colour][move];
  }

  void note_cutoff(Colour colour, int ply, Move move, int depth) {
    Killers& killers = killers_[colour][ply];
    if (move != killers[0]) killers = {move, killers[0]};

    std::vector<std::uint32_t>& counts = history_[colour];
    counts[move] += depth * depth;
    if (counts[move] >> history_bits != 0) {
      for (std::uint32_t& count : counts) count /= 2;
    }
  }

 private:
  using Killers = std::array<Move, 2>;
  static constexpr int history_bits = 28;

  ByColour<std::array<Killers, most_plies>> killers_;
  ByColour<std::vector<std::uint32_t>> history_;
};

}  // namespace pierule::alphabeta
