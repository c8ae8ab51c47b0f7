#pragma once

#include "pierule/games/stones/diagonals.hpp"
#include "pierule/games/stones/kit.hpp"

namespace pierule::stones {

/// A position as a colour's network. A node is a cell.
template <int W>
void wire_up(const Kit<W>& kit, const Position<W>& position, Colour colour, Network& network) {
  using Set = Bitboard<W>;
  const Board<W>& board = kit.board;
  const Set& own = position.stones[colour];
  const Set empty = kit.empty(position.stones);
  network.owners.assign(board.grid().span(), ~colour);
  for (const Cell cell : own) network.owners[cell] = colour;
  for (const Cell cell : empty) network.owners[cell] = Colour::Chance;

  network.wires.clear();
  const auto lay = [&](const Set& cells, Direction direction, bool built) {
    for (const Cell cell : cells) {
      network.wires.push_back({cell, cell + board.offset(direction), built});
    }
  };
  for (const Direction axis : axes(kit.recipe.path_adjacency())) {
    lay(board.shift(board.cells(), opposite(axis)), axis, true);
  }
  if (kit.recipe.has_links()) {
    const Links<W> open = open_links(board, own | empty, position.links);
    lay(position.links.south_east & own, SouthEast, true);
    lay(position.links.south_west & own, SouthWest, true);
    lay(open.south_east, SouthEast, !kit.recipe.link);
    lay(open.south_west, SouthWest, !kit.recipe.link);
  }
  for (const auto& goal : kit.goals) goal->describe(colour, network);
}

}  // namespace pierule::stones
