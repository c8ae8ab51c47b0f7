#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "pierule/core/error.hpp"
#include "pierule/games/catalogue.hpp"

namespace pierule::fuzz {

inline void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + claim);
}

/// Asks a state all that a searcher or a picture would, and requires that the answers agree.
inline void examine(const State& state, Random& random) {
  MoveList moves = state.game().move_list();
  state.moves(moves);
  require(state.over() == (moves.begin() == moves.end()), "a game has moves until it is over");
  const auto copy = state.clone();
  require(copy->key() == state.key(), "a copy has the same key");
  require(copy->canonical_key() == state.canonical_key(), "a copy has the same canonical key");
  const Scene scene = state.scene();
  require(!scene.cells.empty() || !scene.notes.empty(), "a scene shows something");
  if (state.over()) return;

  const Move move = state.random_move(random);
  require(std::find(moves.begin(), moves.end(), move) != moves.end(), "a random move is listed");
  require(state.parse_move(state.game().move_name(move)) == move, "a move's name reads back");
}

/// A spec is either refused, or gives a game that can be loaded again and played.
inline void try_game(const Spec& spec) {
  GamePtr game;
  try {
    game = load_game(spec);
  } catch (const SpecError&) {
    return;
  }
  const std::string full = game->options().full_spec().text();
  for (const std::string& text : {full, game->options().short_spec().text()}) {
    require(load_game(text)->options().full_spec().text() == full, "a canonical spec reloads");
  }
  Random random(1);
  const auto state = game->start();
  for (const std::uint32_t count : {3U, 100U}) {
    examine(*state, random);
    state->play_random(random, count, nullptr);
  }
  examine(*state, random);
}

}  // namespace pierule::fuzz
