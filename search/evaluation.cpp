#include "pierule/search/evaluation.hpp"

#include <cmath>
#include <mutex>

#include "pierule/search/evaluators/makers.hpp"

namespace pierule {
namespace {

class OwnEvaluator final : public Evaluator {
 public:
  float evaluate(const State& state) override { return state.evaluate(); }
};

class NoEvaluator final : public Evaluator {
 public:
  float evaluate(const State& /*state*/) override { return 0; }
};

/// For a game with a connection and another goal. It adds the two leads, so that whichever goal is
/// nearly reached outweighs the other.
class BothGoals final : public Evaluator {
 public:
  explicit BothGoals(const Game& game) : resistance_(evaluators::resistance(game)) {}

  float evaluate(const State& state) override {
    const float lead = lead_of(state.evaluate()) + lead_of(resistance_->evaluate(state));
    return lead / (std::abs(lead) + 1);
  }

  double cost() const override { return resistance_->cost(); }

 private:
  static float lead_of(float value) { return value / (1.0001F - std::abs(value)); }

  std::unique_ptr<Evaluator> resistance_;
};

std::unique_ptr<Evaluator> own_evaluator(const Game& game) {
  if (!game.has_evaluation()) {
    throw SpecError("evaluator=game needs a game with an evaluation of its own, and " +
                    game.options().name() + " has none");
  }
  return std::make_unique<OwnEvaluator>();
}

void add_built_in_evaluators(Registry<EvaluatorEntry>& all) {
  all.add({"auto", "The best of the others for the game.", best_evaluator});
  all.add({"game", "The game's own evaluation.", own_evaluator});
  all.add({"resistance", "The electrical resistance between the sides.", evaluators::resistance});
  all.add({"playouts", "The mean result of a few random games.", evaluators::playouts});
  all.add({"mobility", "The number of legal moves.", evaluators::mobility});
  all.add({"none", "Every open position is even.",
           [](const Game&) { return std::make_unique<NoEvaluator>(); }});
}

}  // namespace

std::unique_ptr<Evaluator> best_evaluator(const Game& game) {
  if (evaluators::has_network(game)) {
    return game.has_evaluation() ? std::make_unique<BothGoals>(game) : evaluators::resistance(game);
  }
  return game.has_evaluation() ? own_evaluator(game) : evaluators::mobility(game);
}

Registry<EvaluatorEntry>& evaluator_registry() {
  static Registry<EvaluatorEntry> evaluators("evaluator");
  static std::once_flag filled;
  std::call_once(filled, add_built_in_evaluators, evaluators);
  return evaluators;
}

EvaluatorMaker read_evaluator(Options& options) {
  const Registry<EvaluatorEntry>& all = evaluator_registry();
  return all.find(options.choice("evaluator", "auto", all.names(), "How a position is judged."))
      .make;
}

}  // namespace pierule
