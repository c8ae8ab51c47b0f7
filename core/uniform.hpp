#pragma once

#include "pierule/core/rules.hpp"

namespace pierule::detail {

/// Gives all rules one form: the history is passed only to those that want it, and a missing
/// ability is made from the list of moves.
template <Rules R>
struct Uniform {
  using Position = typename R::State;

  static Position start(const R& rules, History& history) {
    if constexpr (Remembers<R>) {
      return rules.start(history);
    } else {
      return rules.start();
    }
  }

  static void moves(const R& rules, const Position& state, MoveList& list, const History& history) {
    list.clear();
    if constexpr (Remembers<R>) {
      rules.moves(state, list, history);
    } else {
      rules.moves(state, list);
    }
  }

  static void play(const R& rules, Position& state, Move move, History& history) {
    if constexpr (Remembers<R>) {
      rules.play(state, move, history);
    } else {
      rules.play(state, move);
    }
  }

  static int count_moves(const R& rules, const Position& state, MoveList& spare,
                         const History& history) {
    if constexpr (!CountsMoves<R>) {
      moves(rules, state, spare, history);
      return spare.size();
    } else if constexpr (Remembers<R>) {
      return rules.count_moves(state, history);
    } else {
      return rules.count_moves(state);
    }
  }

  static Move random_move(const R& rules, const Position& state, Random& random, MoveList& spare,
                          const History& history) {
    if constexpr (!DrawsMoves<R>) {
      moves(rules, state, spare, history);
      if constexpr (HasDice<R>) {
        if (state.to_move == Colour::Chance) return throw_dice(rules, state, random, spare);
      }
      return spare.pick(random);
    } else if constexpr (Remembers<R>) {
      return rules.random_move(state, random, history);
    } else {
      return rules.random_move(state, random);
    }
  }

  static Outcome playout(const R& rules, const Position& state, Random& random,
                         std::uint32_t moves_left, Trace* trace, History& history) {
    if constexpr (HasPlayoutWithHistory<R>) {
      return rules.playout(state, random, moves_left, trace, history);
    } else {
      return rules.playout(state, random, moves_left, trace);
    }
  }

 private:
  static Move throw_dice(const R& rules, const Position& state, Random& random,
                         const MoveList& throws) {
    double left = random.fraction();
    for (const Move move : throws) {
      left -= rules.chance(state, move);
      if (left < 0) return move;
    }
    return throws[throws.size() - 1];  // The odds fell short of 1 by rounding.
  }
};

}  // namespace pierule::detail
