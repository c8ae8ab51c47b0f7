#include "pierule/search/mcts/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace pierule::mcts {
namespace {

/// A score is never negative unless it is a proven loss, so scores are ordered like their bits, and
/// compilers vectorise the maximum of integers where they would not that of floats.
template <class Score>
int first_best(int count, std::int32_t* __restrict scores, Score score) {
  std::int32_t best = std::numeric_limits<std::int32_t>::min();
  for (int i = 0; i < count; ++i) {
    scores[i] = std::bit_cast<std::int32_t>(score(i));
    best = std::max(best, scores[i]);
  }
  return static_cast<int>(std::find(scores, scores + count, best) - scores);
}

}  // namespace

int best_by_ucb(const Children& children, float exploration, std::int32_t* scores) {
  const double* rewards = children.rewards();
  const std::int32_t* visits = children.visits();
  return first_best(children.count, scores, [=](int i) {
    const auto n = static_cast<float>(visits[i]);
    return (static_cast<float>(rewards[i]) + exploration * std::sqrt(n)) / n;
  });
}

int best_by_rave(const Children& children, float bias, float exploration, std::int32_t* scores) {
  const double* rewards = children.rewards();
  const std::int32_t* visits = children.visits();
  const float* rave_rewards = children.rave_rewards();
  const float* rave_visits = children.rave_visits();
  // Gelly and Silver's weight for the RAVE mean, r / (r + n + bias r n), over one denominator.
  const auto blend = [=](int i) {
    const float trust = 1 + bias * rave_visits[i];
    return (static_cast<float>(rewards[i]) * trust + rave_rewards[i]) /
           (static_cast<float>(visits[i]) * trust + rave_visits[i]);
  };
  if (exploration == 0) return first_best(children.count, scores, blend);
  return first_best(children.count, scores, [=](int i) {
    return blend(i) + exploration / std::sqrt(static_cast<float>(visits[i]) + 1);
  });
}

void add_rave(Children& children, const std::uint64_t* played, float reward) {
  constexpr int lanes = 4;
  using Lanes = std::array<float, lanes>;
  static constexpr auto spread = [] {
    std::array<Lanes, 1 << lanes> table{};
    for (int bits = 0; bits < 1 << lanes; ++bits) {
      for (int lane = 0; lane < lanes; ++lane) table[bits][lane] = bits >> lane & 1;
    }
    return table;
  }();

  const int count = children.count;
  const Move* moves = children.moves();
  float* rewards = children.rave_rewards();
  float* visits = children.rave_visits();
  const auto hit = [=](int i) { return played[moves[i] / 64] >> (moves[i] % 64) & 1; };
  int i = 0;
  for (; i + lanes <= count; i += lanes) {
    const Lanes hits = spread[hit(i) + 2 * hit(i + 1) + 4 * (hit(i + 2) + 2 * hit(i + 3))];
    for (int lane = 0; lane < lanes; ++lane) visits[i + lane] += hits[lane];
    for (int lane = 0; lane < lanes; ++lane) rewards[i + lane] += hits[lane] * reward;
  }
  for (; i < count; ++i) {
    visits[i] += spread[hit(i)][0];
    rewards[i] += spread[hit(i)][0] * reward;
  }
}

}  // namespace pierule::mcts
