// Auer, Cesa-Bianchi and Fischer's UCB1-Tuned, which explores less where rewards vary less. It is
// also the example of a part: a class, and an entry in a registry.

#include <cmath>

#include "pierule/search/mcts/parts.hpp"

namespace pierule::mcts {
namespace {

class Ucb1Tuned final : public Selection {
 public:
  int select(const Children& children) override {
    if (children.descents < children.count) return children.descents;  // Each child once.
    const double log = portable_log(children.descents);
    int best = 0;
    double highest = proven_loss;
    for (int i = 0; i < children.count; ++i) {
      if (children.proven_winner(i) != Player::Nobody) continue;
      const double mean = children.mean(i);
      const double doubt = log / children.visits()[i];
      // No rewards from 0 to 1 have a greater variance than mean (1 - mean).
      const double variance = mean * (1 - mean) + std::sqrt(2 * doubt);
      const double bound = mean + std::sqrt(doubt * std::min(variance, 0.25));
      if (bound > highest) best = i, highest = bound;
    }
    return best;
  }
};

}  // namespace

void add_ucb1_tuned(Registry<PartEntry<Selection>>& rules) {
  rules.add({"ucb1-tuned", "UCB1 with each move's exploration bounded by its variance.",
             [](const Game&, const Tuning&) { return std::make_unique<Ucb1Tuned>(); }});
}

}  // namespace pierule::mcts
