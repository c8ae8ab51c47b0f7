#pragma once

#include <functional>
#include <memory>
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

/// Reads a searcher's `evaluator` option.
EvaluatorMaker read_evaluator(Options& options);

}  // namespace pierule
