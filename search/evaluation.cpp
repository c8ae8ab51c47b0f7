#include "pierule/search/evaluation.hpp"

#include <mutex>

namespace pierule {
namespace {

class OwnEvaluator final : public Evaluator {
 public:
  float evaluate(const State& state) override { return state.evaluate(); }
};

void add_built_in_evaluators(Registry<EvaluatorEntry>& evaluators) {
  evaluators.add({"auto", "The best of the others for the game.",
                  [](const Game&) { return std::make_unique<OwnEvaluator>(); }});
}

}  // namespace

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
