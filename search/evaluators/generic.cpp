// Evaluators that know nothing of the game but its rules.

#include "pierule/search/evaluators/makers.hpp"

namespace pierule::evaluators {
namespace {

class Playouts final : public Evaluator {
 public:
  Playouts(const Game& game, int count) : count_(count), scratch_(game.start()) {
    Random random(0);
    scratch_->play_random(random, longest, nullptr);
    const double microseconds_a_move = (game.traits().hosted ? 30 : 0.1) + game.traits().surcharge;
    cost_ = static_cast<double>(count) * scratch_->moves_played() * microseconds_a_move;
  }

  float evaluate(const State& state) override {
    Random random(state.key().low);
    const bool ends = state.game().traits().default_limit == 0 &&
                      state.game().conventions().max_moves == no_limit;
    int lead = 0;
    for (int i = 0; i < count_; ++i) {
      scratch_->assign(state);
      if (ends) {
        scratch_->playout(random, nullptr);
      } else {
        scratch_->play_random(random, longest, nullptr);
      }
      lead += int{scratch_->outcome() == Outcome::ZeroWins};
      lead -= int{scratch_->outcome() == Outcome::OneWins};
    }
    return static_cast<float>(lead) / static_cast<float>(count_ + 1);
  }

  double cost() const override { return cost_; }

 private:
  /// A game that need not end counts as drawn after so many moves.
  static constexpr std::uint32_t longest = 500;

  int count_;
  std::unique_ptr<State> scratch_;
  double cost_;
};

/// Only the mover's moves can be counted, so they are set against a usual number: the mean of a
/// random game.
class Mobility final : public Evaluator {
 public:
  explicit Mobility(const Game& game) : moves_(game.move_list()) {
    constexpr int longest = 200;
    Random random(0);
    int sum = 1;
    int count = 1;
    const std::unique_ptr<State> state = game.start();
    for (int i = 0; i < longest && !state->over(); ++i, state->play_random(random, 1, nullptr)) {
      if (state->to_move() == Colour::Chance) continue;
      state->moves(moves_);
      sum += moves_.size();
      ++count;
    }
    usual_ = static_cast<float>(sum) / static_cast<float>(count);
  }

  float evaluate(const State& state) override {
    if (state.to_move() == Colour::Chance) return 0;
    state.moves(moves_);
    const auto count = static_cast<float>(moves_.size());
    const float value = (count - usual_) / (count + usual_) / 2;
    return (state.to_move() == Colour::Zero) != state.game().conventions().misere ? value : -value;
  }

 private:
  MoveList moves_;
  float usual_;
};

}  // namespace

std::unique_ptr<Evaluator> playouts(const Game& game, int games) {
  return std::make_unique<Playouts>(game, games);
}
std::unique_ptr<Evaluator> mobility(const Game& game) { return std::make_unique<Mobility>(game); }

}  // namespace pierule::evaluators
