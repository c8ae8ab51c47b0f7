#include "pierule/search/mcts/parts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <tuple>
#include <vector>

#include "pierule/search/mcts/kernels.hpp"

namespace pierule::mcts {
namespace {

float exploration(double c, const Children& children) {
  if (c == 0 || children.descents == 0) return 0;
  return static_cast<float>(c * std::sqrt(portable_log(children.descents)));
}

std::int32_t* room_for(const Children& children, std::vector<std::int32_t>& scores) {
  if (std::ssize(scores) < children.count) scores.resize(children.count);
  return scores.data();
}

class Ucb1 final : public Selection {
 public:
  explicit Ucb1(double c) : c_(c) {}

  int select(const Children& children) override {
    if (children.descents < children.count) return children.descents;
    return best_by_ucb(children, exploration(c_, children), room_for(children, scores_));
  }

 private:
  double c_;
  std::vector<std::int32_t> scores_;
};

class Rave final : public Selection {
 public:
  explicit Rave(const RaveConstants& constants)
      : constants_(constants), plain_(constants.plain_c) {}

  int select(const Children& children) override {
    if (!children.rave) return plain_.select(children);
    if (children.swap_first && swap_is_due(children)) return 0;
    if (has_outgrown_rave(children)) return untried_or_plain(children);
    return best_by_rave(children, constants_.bias, exploration(constants_.c, children),
                        room_for(children, scores_));
  }

 private:
  /// No RAVE visits can redeem `swap` after an unlucky start, so it is owed 2 sqrt(descents)
  /// visits.
  static bool swap_is_due(const Children& children) {
    const std::int64_t visits = children.visits()[0];
    return visits * visits / 4 < children.descents && children.rewards()[0] != proven_loss;
  }

  /// RAVE would shun for ever a good move that began badly, or that is bad when played later, so
  /// UCB1 takes over in the end. At wide nodes it must wait long: 4 count^2 descents lost at Hex.
  static bool has_outgrown_rave(const Children& children) {
    const std::int64_t count = children.count;
    return children.descents >= count * count * count / 2;
  }

  int untried_or_plain(const Children& children) {
    const std::int32_t* visits = children.visits();
    const auto untried = static_cast<int>(std::find(visits, visits + children.count, 0) - visits);
    return untried < children.count ? untried : plain_.select(children);
  }

  RaveConstants constants_;
  Ucb1 plain_;
  std::vector<std::int32_t> scores_;
};

class RandomPlayout final : public Playout {
 public:
  float run(State& state, Random& random, Trace* trace) override {
    state.playout(random, trace);
    return reward_of(state.outcome());
  }
};

class ShortPlayout final : public Playout {
 public:
  explicit ShortPlayout(int moves) : moves_(moves) {}

  float run(State& state, Random& random, Trace* trace) override {
    state.play_random(random, moves_, trace);
    return state.over() ? reward_of(state.outcome()) : (1 + state.evaluate()) / 2;
  }

 private:
  int moves_;
};

class MostVisited final : public FinalChoice {
 public:
  int choose(const Children& root) override {
    const auto merit = [&](int i) {
      const double rewards = root.rewards()[i];
      return std::tuple(rewards == proven_win, rewards != proven_loss, root.visits()[i], rewards);
    };
    int best = 0;
    for (int i = 1; i < root.count; ++i) {
      if (merit(i) > merit(best)) best = i;
    }
    return best;
  }
};

}  // namespace

// With count = m 2^e and m in [1, 2), ln m = 2 atanh(z) for z = (m - 1) / (m + 1) < 1/3. Six terms
// of the series leave an error of about 1e-7, which is all that a float score can hold.
double portable_log(std::int32_t count) {
  const int exponent = std::bit_width(static_cast<unsigned>(count)) - 1;
  const double power = 1 << exponent;
  const double z = (count - power) / (count + power);
  double series = 0;
  for (const double term : {2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0}) {
    series = series * (z * z) + term;
  }
  return exponent * std::numbers::ln2 + series * z;
}

std::unique_ptr<Selection> ucb1(double c) { return std::make_unique<Ucb1>(c); }

std::unique_ptr<Selection> rave(const RaveConstants& constants) {
  return std::make_unique<Rave>(constants);
}

std::unique_ptr<Playout> random_playout() { return std::make_unique<RandomPlayout>(); }

std::unique_ptr<Playout> short_playout(int moves) { return std::make_unique<ShortPlayout>(moves); }

std::unique_ptr<FinalChoice> most_visited() { return std::make_unique<MostVisited>(); }

}  // namespace pierule::mcts
