#pragma once

#include "pierule/core/bitboard.hpp"
#include "pierule/games/stones/protocols.hpp"

namespace pierule::stones {

/// Links between diagonal neighbours, each marked on its upper stone.
template <int W>
struct Links {
  Bitboard<W> south_east;
  Bitboard<W> south_west;
};

/// The state of every stone game. What a game's parts do not use stays empty.
template <int W>
struct Position : Status {
  using Set = Bitboard<W>;

  Progress progress;
  ByColour<Set> stones;

  Cell ko = no_cell;
  Cell half_tile = no_cell;  ///< The opponent's stone of a tile that the next move completes.
  bool swayed = false;       ///< Whether superko cut the last turn short, or ended the game.
  Set dropped;               ///< In this turn.
  Links<W> links;
  ByColour<Set> this_turn_began;
  ByColour<Set> last_turn_began;

  Set& own() { return stones[to_move]; }
  Set& enemy() { return stones[~to_move]; }
  const Set& own() const { return stones[to_move]; }
  const Set& enemy() const { return stones[~to_move]; }
};

/// What a move did, for the parts that come after its action.
template <int W>
struct Change {
  ByColour<Bitboard<W>> fresh;  ///< The stones that could have completed a goal.
  Bitboard<W> dropped;
  Bitboard<W> captured;
};

}  // namespace pierule::stones
