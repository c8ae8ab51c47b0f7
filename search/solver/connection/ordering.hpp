#pragma once

#include <cmath>

#include "pierule/search/solver/connection/position.hpp"

namespace pierule::connection {

template <int W>
using Weights = std::array<double, 64 * W>;

/// For each free cell, a rough chance that a stone there would come to reach a side. It spreads
/// outwards in layers, as if each cell on the way were won independently.
template <int W>
Weights<W> reach(const Position<W>& position, Colour colour, int side) {
  using Set = Bitboard<W>;
  constexpr double share = 0.4;
  Weights<W> chance{};
  Set layer;
  for (const Cell cell : position.free()) {
    if ((position.sides(colour, cell) >> side & 1) == 0) continue;
    layer.add(cell);
    chance[cell] = 1;
  }
  const auto through = [&](const Set& cells) {
    double miss = 1;
    for (const Cell cell : cells) miss *= 1 - share * chance[cell];
    return 1 - miss;
  };
  for (Set seen = layer; layer.any(); seen |= layer) {
    Set next;
    for (const Cell cell : layer) next |= position.near(colour, cell);
    next -= seen;
    for (const Cell cell : next) chance[cell] = through(position.near(colour, cell) & layer);
    layer = next;
  }
  return chance;
}

/// Grows with the pairs of a cell's neighbours that a stone on it would newly join.
template <int W>
int joins(const Position<W>& position, Colour colour, Cell cell) {
  const Bitboard<W> around = position.near(colour, cell);
  int count = 1;
  for (const Cell other : around) count += (around - position.near(colour, other)).count();
  return count;
}

/// How much each free cell seems to matter to both colours, the mover's view counting twice.
template <int W>
Weights<W> weigh(const Position<W>& position, Colour mover) {
  Weights<W> total;
  total.fill(1);
  for (const Colour colour : both_colours) {
    Weights<W> joint;
    joint.fill(1);
    const int sides = position.side_count(colour);
    for (int side = 0; side < sides; ++side) {
      const Weights<W> chance = reach(position, colour, side);
      for (const Cell cell : position.free()) joint[cell] *= chance[cell];
    }
    for (const Cell cell : position.free()) {
      // Many sides overlap, and are worth about three.
      const double chance = sides > 3 ? std::pow(joint[cell], 3.0 / sides) : joint[cell];
      const double worth = chance * joins(position, colour, cell);
      total[cell] *= colour == mover ? worth * worth : worth;
    }
  }
  return total;
}

}  // namespace pierule::connection
