#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "pierule/core/game.hpp"
#include "pierule/core/registry.hpp"

namespace pierule {

/// Guesses how a game will end. Each thread has its own, so it may keep scratch space.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Colour 0's result, strictly between -1 and 1, for a state that is not over. The same state
  /// always gets the same value.
  virtual float evaluate(const State& state) = 0;

  /// The same, for a state that `line` leads to from the root of a search. Alpha-beta asks this.
  virtual float evaluate_after(std::span<const Move> /*line*/, const State& state) {
    return evaluate(state);
  }

  /// Roughly the microseconds that an evaluation takes, if that is more than a few. It is reckoned
  /// and never timed, so that a budget which rests on it gives the same games everywhere.
  virtual double cost() const { return 0; }
};

/// Throws `SpecError` for a game that the evaluator does not suit.
using EvaluatorMaker = std::function<std::unique_ptr<Evaluator>(const Game&)>;

struct EvaluatorEntry {
  std::string name;
  std::string about;
  EvaluatorMaker make;
};

/// All evaluators: the built-in ones, and those that the program has added.
Registry<EvaluatorEntry>& evaluator_registry();

/// The evaluator that suits a game best, which the name `auto` stands for.
std::unique_ptr<Evaluator> best_evaluator(const Game& game);

/// Reads a searcher's `evaluator` option.
EvaluatorMaker read_evaluator(Options& options);

}  // namespace pierule
