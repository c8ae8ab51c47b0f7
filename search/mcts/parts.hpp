#pragma once

#include <memory>

#include "pierule/core/game.hpp"
#include "pierule/search/mcts/node.hpp"

// The replaceable parts of the search. Each search has its own, so a part may keep scratch space.

namespace pierule::mcts {

class Selection {
 public:
  virtual ~Selection() = default;

  /// The child to descend to, where a colour is to move. At least one is not a proven loss.
  virtual int select(const Children& children) = 0;
};

class Playout {
 public:
  virtual ~Playout() = default;

  /// Colour 0's reward, from 0 to 1, for a state that is not over. It may play on `state`, and
  /// notes in `trace`, if there is one, what it played.
  virtual float run(State& state, Random& random, Trace* trace) = 0;
};

class FinalChoice {
 public:
  virtual ~FinalChoice() = default;

  /// The child to play. There may have been no simulation at all.
  virtual int choose(const Children& root) = 0;
};

/// Colour 0's reward for a finished game.
constexpr float reward_of(Outcome outcome) {
  if (!is_win(outcome)) return 0.5F;
  return outcome == Outcome::ZeroWins ? 1.0F : 0.0F;
}

/// The natural logarithm of a positive count, with the same bits on every machine.
double portable_log(std::int32_t count);

/// Each child once, and then the highest mean + c sqrt(ln(descents) / visits).
std::unique_ptr<Selection> ucb1(double c);

struct RaveConstants {
  float bias = 0;      ///< The RAVE mean never weighs more than 1 / bias visits.
  double c = 0;        ///< As in UCB1.
  double plain_c = 0;  ///< For UCB1 itself, at nodes that lack RAVE or have outgrown it.
};

std::unique_ptr<Selection> rave(const RaveConstants& constants);

std::unique_ptr<Playout> random_playout();

/// At most `moves` random moves, and then the game's evaluation.
std::unique_ptr<Playout> short_playout(int moves);

/// A proven win; or else the most visited child that is not a proven loss, and of those the best.
std::unique_ptr<FinalChoice> most_visited();

}  // namespace pierule::mcts
