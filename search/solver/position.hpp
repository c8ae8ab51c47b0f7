#pragma once

#include <cstddef>

#include "pierule/core/game.hpp"

// What all methods of proof must agree on: which states are the same, and what an end is worth.

namespace pierule::solver {

/// Whether a move limit other than the game's default was asked for.
inline bool limit_is_a_rule(const Game& game) {
  const std::uint32_t limit = game.conventions().max_moves;
  return limit != no_limit && limit != game.traits().default_limit;
}

/// Gives two states of one search the same key only if they have the same value by colour.
class Identity {
 public:
  explicit Identity(const Game& game)
      : by_path_(game.traits().remembers), limited_(limit_is_a_rule(game)) {}

  /// `state` follows by `move` from the state whose key is `parent`.
  ///
  /// Where the rules remember, a state is its whole path. It would not do to keep out only the
  /// results that depended on the history: one that did not may still fail after another history,
  /// which bars a move of its proof.
  Key operator()(const State& state, Key parent = {}, Move move = no_move) const {
    if (by_path_) return parent.add_word(move), parent;
    return of_position(state);
  }

  /// The same, but a state that can `forget` its history does so, and is then merged like any
  /// other.
  Key forgetting(State& state, Key parent = {}, Move move = no_move) const {
    return by_path_ && state.forget() ? of_position(state) : (*this)(state, parent, move);
  }

 private:
  Key of_position(const State& state) const {
    Key key = state.canonical_key();
    if (limited_) key.add_word(state.moves_left());
    return key;
  }

  bool by_path_;
  bool limited_;
};

/// 1, 0 or -1, for a game that is over.
inline int payoff(const State& state, Player player) {
  if (state.winner() == Player::Nobody) return 0;
  return state.winner() == player ? 1 : -1;
}

/// A key's place among `count`, which is below 2^32. Doubling `count` sends place i to 2i or 2i
/// + 1. It reads the high half, since the least of several symmetric keys has a small low half.
inline std::size_t place_of(const Key& key, std::size_t count) {
  return (key.high >> 32) * count >> 32;
}

}  // namespace pierule::solver
