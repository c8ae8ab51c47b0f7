#include "pierule/search/mcts/minimax.hpp"

#include <algorithm>
#include <utility>

#include "pierule/search/mcts/kernels.hpp"

namespace pierule::mcts {
namespace {

/// Turns the first player's bounds into those of `player`, and back.
Bounds seen_by(Player player, Bounds bounds) {
  return player == Player::First ? bounds : Bounds{1 - bounds.most, 1 - bounds.least};
}

/// Throws are sampled by their odds, so their visits weigh them.
float expected_value(const Children& throws) {
  double sum = 0;
  for (int i = 0; i < throws.count; ++i) sum += double{throws.values()[i]} * throws.visits()[i];
  return static_cast<float>(sum / throws.descents);
}

}  // namespace

void Killers::clear() {
  for (auto& row : latest_first_) row.fill(no_move);
}

void Killers::note(std::size_t depth, Move move) {
  auto& row = latest_first_[depth % depths];
  auto* const place = std::find(row.begin(), row.end() - 1, move);
  *place = move;
  std::rotate(row.begin(), place, place + 1);
}

void Killers::order(std::size_t depth, Move urgent, Children& children) const {
  Move* front = children.moves();
  Move* const end = front + children.count;
  const auto bring_forward = [&](Move move) {
    if (move == no_move) return;
    if (Move* const found = std::find(front, end, move); found != end) std::swap(*front++, *found);
  };
  bring_forward(urgent);
  for (const Move move : latest_first_[depth % depths]) bring_forward(move);
}

Bounds back_up_value(Children& children, int child, Bounds below, Killers& killers,
                     std::size_t depth) {
  const Bounds own = seen_by(children.owner, below);
  float& value = children.values()[child];
  value = std::min(std::max(value, own.least), own.most);
  if (children.colour == Colour::Chance) {
    const float expected = expected_value(children);
    return {expected, expected};
  }
  const float best = highest_value(children);
  if (value == best && children.descents > 1) killers.note(depth, children.moves()[child]);
  return seen_by(children.owner, {best, children.descents < children.count ? 1 : best});
}

}  // namespace pierule::mcts
