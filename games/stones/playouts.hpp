#pragma once

#include <array>
#include <cstdint>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/moves.hpp"

// Shortcuts for games in which every move drops a stone on any empty cell, nothing else happens,
// and a goal once reached stays reached. Random play is then a random order of the empty cells.

namespace pierule::stones {

/// A uniformly drawn subset of `cells` with `size` members: a coin for each cell, and then as many
/// corrections as it takes. No step favours a cell, so no subset is favoured.
template <int W>
Bitboard<W> random_subset(const Bitboard<W>& cells, int size, Random& random) {
  const auto heads = cells & Bitboard<W>::generate([&](int) { return random.bits(); });
  const int surplus = heads.count() - size;
  const Bitboard<W> larger = surplus > 0 ? heads : cells - heads;
  Bitboard<W> kept = larger;
  for (int left = larger.count(), excess = surplus > 0 ? surplus : -surplus; excess > 0; --excess) {
    kept ^= Bitboard<W>::of(kept.nth(random.below(left--)));
  }
  return heads ^ larger ^ kept;
}

/// For goals of which a full board meets exactly one colour's: fills the board, and asks once.
/// Colour 0 gets `share` of the `empty` cells.
template <int W, class Reached>
Outcome fill_playout(const Bitboard<W>& zero, const Bitboard<W>& empty, int share, Reached reached,
                     Random& random, Trace* trace) {
  const Bitboard<W> dropped = random_subset(empty, share, random);
  if (trace != nullptr) {
    trace->add(Colour::Zero, dropped);
    trace->add(Colour::One, empty - dropped);
  }
  return reached(Colour::Zero, zero | dropped) ? Outcome::ZeroWins : Outcome::OneWins;
}

/// For goals that both colours can reach: drops a batch of stones before it asks, and goes through
/// a batch stone by stone only if both got there within it. `mover(i)` makes the i-th drop.
template <int W, class Mover, class Reached>
Outcome race_playout(ByColour<Bitboard<W>> stones, const Bitboard<W>& empty, Mover mover,
                     Reached reached, Random& random, Trace* trace) {
  constexpr int batch = 20;
  std::array<std::uint16_t, std::size_t{64} * W> order;
  int count = 0;
  for (const Cell cell : empty) order[count++] = static_cast<std::uint16_t>(cell);

  Outcome outcome = Outcome::Draw;
  for (int done = 0; done < count && outcome == Outcome::Draw; done += batch) {
    const ByColour<Bitboard<W>> before = stones;
    const int end = std::min(done + batch, count);
    for (int i = done; i < end; ++i) {
      std::swap(order[i], order[i + random.below(count - i)]);
      stones[mover(i)].add(order[i]);
    }
    const bool zero = reached(Colour::Zero, stones[Colour::Zero]);
    const bool one = reached(Colour::One, stones[Colour::One]);
    if (zero != one) outcome = zero ? Outcome::ZeroWins : Outcome::OneWins;
    if (!zero || !one) continue;

    stones = before;
    for (int i = done; outcome == Outcome::Draw; ++i) {
      stones[mover(i)].add(order[i]);
      if (reached(mover(i), stones[mover(i)])) outcome = win_for(mover(i));
    }
  }
  if (trace != nullptr) {
    for (const Colour colour : both_colours) trace->add(colour, stones[colour] & empty);
  }
  return outcome;
}

}  // namespace pierule::stones
