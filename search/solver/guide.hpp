#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pierule/search/evaluation.hpp"

namespace pierule::solver {

/// A model's opinion of the moves, for one thread. It only orders them, so no proof rests on it.
class Guide {
 public:
  /// `make` may be empty.
  Guide(const Game& game, const EvaluatorMaker& make)
      : evaluator_(make ? make(game) : nullptr), moves_(game.move_list()) {
    if (evaluator_ && !evaluator_->guidance()) evaluator_.reset();
    if (evaluator_) by_move_.resize(game.traits().move_space);
  }

  explicit operator bool() const { return evaluator_ != nullptr; }
  /// Roughly the microseconds that `priors` takes.
  double cost() const { return evaluator_->cost(); }

  /// By move. Only those of legal moves mean anything.
  std::span<const float> priors(const State& state) {
    state.moves(moves_);
    priors_.resize(moves_.size());
    Leaf leaf{&state, {moves_.begin(), moves_.end()}, priors_};
    Random view(0);  // A position must get the same order each time.
    evaluator_->judge({&leaf, 1}, view);
    for (int i = 0; i < moves_.size(); ++i) by_move_[moves_[i]] = priors_[i];
    return by_move_;
  }

 private:
  std::unique_ptr<Evaluator> evaluator_;
  MoveList moves_;
  std::vector<float> priors_;
  std::vector<float> by_move_;
};

}  // namespace pierule::solver
