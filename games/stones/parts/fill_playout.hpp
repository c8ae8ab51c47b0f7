#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pierule/games/stones/kit.hpp"

namespace pierule::stones {

/// A cell that a colour is owed as soon as it holds another.
struct Debt {
  Colour colour;
  Cell held;
  Cell owed;
};

/// Random games of drops and fills, to a full board. A new stone can only cause fills in the four
/// blocks round it, so the board is an array, whose cost does not grow with its size.
class FillGames {
 public:
  FillGames(const Grid& grid, const std::vector<Debt>& debts);

  /// Gives colour 0's stones.
  Plane play(const ByColour<Plane>& stones, Colour mover, Random& random, Trace* trace) const;

 private:
  using Place = std::uint16_t;  ///< In the array, which has a border.
  class Game;

  Plane cells_;
  int stride_;
  std::vector<Place> places_;
  std::vector<Cell> cells_at_;
  ByColour<std::vector<Place>> debts_;  ///< By the place that is held; 0 for none.
};

/// Only one colour can connect, so it asks once, at the end.
template <int W>
class FillPlayout final : public Playout<W> {
  using Playout<W>::kit;

 public:
  FillPlayout(const Kit<W>& owner, const std::vector<Debt>& debts)
      : Playout<W>(owner), games_(owner.board.grid(), debts) {}

  Outcome play(const Position<W>& start, Random& random, std::uint32_t moves_left,
               Trace* trace) const override {
    if (std::cmp_less(moves_left, kit.empty(start).count())) return Outcome::Open;
    const auto& [zero, one] = start.stones.values;
    const auto full =
        narrowed<W>(games_.play({{widened(zero), widened(one)}}, start.to_move, random, trace));
    return kit.verdict({{full, kit.board.cells() - full}}, start.links, Outcome::Draw);
  }

 private:
  FillGames games_;
};

}  // namespace pierule::stones
