// Selection by UCB1, alone or with minimax values; by RAVE; and by PUCT.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include "pierule/search/mcts/kernels.hpp"
#include "pierule/search/mcts/parts.hpp"

namespace pierule::mcts {
namespace {

float exploration(double c, const Children& children) {
  if (c == 0 || children.descents == 0) return 0;
  // Most nodes have few descents, and selection would wait for two divisions and a root.
  static const auto roots = [] {
    std::array<double, 2048> table{};
    for (int i = 1; i < std::ssize(table); ++i) table[i] = std::sqrt(portable_log(i));
    return table;
  }();
  const int count = children.descents;
  return static_cast<float>(
      c * (count < std::ssize(roots) ? roots[count] : std::sqrt(portable_log(count))));
}

std::int32_t* room_for(const Children& children, std::vector<std::int32_t>& scores) {
  if (std::ssize(scores) < children.count) scores.resize(children.count);
  return scores.data();
}

class Ucb1 final : public Selection {
 public:
  explicit Ucb1(double c) : c_(c) {}

  bool tries_in_order() const override { return true; }
  std::optional<double> weight() const override { return c_; }

  int select(const Children& children) override {
    if (children.descents < children.count) return children.descents;
    return best_by_ucb(children, exploration(c_, children), room_for(children, scores_));
  }

 private:
  double c_;
  std::vector<std::int32_t> scores_;
};

class Minimax final : public Selection {
 public:
  explicit Minimax(double c) : c_(c) {}

  bool reads_values() const override { return true; }
  std::optional<double> weight() const override { return c_; }

  int select(const Children& children) override {
    if (children.descents < children.count) return children.descents;
    return best_by_minimax(children, minimax_share, exploration(c_, children),
                           room_for(children, scores_));
  }

 private:
  static constexpr float minimax_share = 0.6F;  // 0.4 and 0.7 play as well.

  double c_;
  std::vector<std::int32_t> scores_;
};

class Rave final : public Selection {
 public:
  Rave(const Tuning& tuning, Sharing sharing)
      : c_(tuning.c.value_or(0)), sharing_(sharing), plain_(tuning.c.value_or(0.7)) {}

  Sharing sharing() const override { return sharing_; }

  int select(const Children& children) override {
    if (!children.rave) return plain_.select(children);
    if (children.swap_first && swap_is_due(children)) return 0;
    if (has_outgrown_rave(children)) return untried_or_plain(children);
    return best_by_rave(children, bias, exploration(c_, children), room_for(children, scores_));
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

  static constexpr float bias = 0.003F;  // The RAVE mean never weighs more than 1 / bias visits.

  double c_;
  Sharing sharing_;
  Ucb1 plain_;
  std::vector<std::int32_t> scores_;
};

/// The rule of AlphaZero. Rewards span half of what its values do, and so its weights are halved.
class Puct final : public Selection {
 public:
  explicit Puct(const Tuning& tuning)
      : c_(tuning.c.value_or(tuning.guidance.c)), caution_(tuning.guidance.caution / 2) {}

  bool reads_priors() const override { return true; }
  std::optional<double> weight() const override { return c_; }

  int select(const Children& children) override {
    const auto curiosity = static_cast<float>(c_ / 2 * std::sqrt(children.descents + 1.0));
    return best_by_puct(children, std::max(children.worth() - caution_, 0.0F), curiosity,
                        room_for(children, scores_));
  }

 private:
  double c_;
  float caution_;
  std::vector<std::int32_t> scores_;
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

void add_selections(Registry<PartEntry<Selection>>& rules) {
  rules.add({"ucb1", "Each move once, and then the highest mean + c sqrt(ln(descents) / visits).",
             [](const Game&, const Tuning& tuning) {
               return std::make_unique<Ucb1>(tuning.c.value_or(tuning.evaluated ? 0.15 : 0.7));
             }});
  rules.add({"minimax", "UCB1 that blends a move's mean with the minimax value of its tree.",
             [](const Game&, const Tuning& tuning) {
               return std::make_unique<Minimax>(tuning.c.value_or(tuning.evaluated ? 0.03 : 0.7));
             }});
  rules.add({"rave", "Blends a move's mean with its mean whenever it was played later.",
             [](const Game&, const Tuning& tuning) {
               return std::make_unique<Rave>(tuning, Sharing::Below);
             }});
  rules.add({"grave", "RAVE in which a new node starts from what its ancestor has learnt.",
             [](const Game&, const Tuning& tuning) {
               return std::make_unique<Rave>(tuning, Sharing::Inherited);
             }});
  rules.offer({"puct", "The highest mean + c prior sqrt(descents) / (visits + 1).",
               [](const Game&, const Tuning& tuning) { return std::make_unique<Puct>(tuning); }});
}

}  // namespace pierule::mcts
