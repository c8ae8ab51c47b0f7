#include "pierule/search/solver/prover.hpp"

#include <algorithm>
#include <utility>

namespace pierule::solver {
namespace {

constexpr std::uint32_t infinite = UINT32_MAX;

/// The same, as the other player sees it.
Knowledge reversed(Knowledge knowledge) {
  std::swap(knowledge.proof, knowledge.disproof);
  knowledge.low = static_cast<std::int8_t>(-std::exchange(knowledge.high, -knowledge.low));
  knowledge.attacking ^= 1;
  return knowledge;
}

void conclude(Knowledge& knowledge, bool success) {
  knowledge.proof = success ? 0 : infinite;
  knowledge.disproof = success ? infinite : 0;
}

/// Lets the bounds answer the question, if they can.
void apply_bounds(Knowledge& knowledge) {
  const int needed = knowledge.attacking ? 1 : 0;
  if (knowledge.low >= needed) conclude(knowledge, true);
  if (knowledge.high < needed) conclude(knowledge, false);
}

bool answered(const Knowledge& knowledge) {
  return knowledge.proof == 0 || knowledge.disproof == 0;
}

}  // namespace

Prover::Prover(const Game& game, std::size_t memory, Deadline& deadline, std::uint64_t& nodes)
    : identity_(game),
      table_(memory),
      deadline_(deadline),
      nodes_(nodes),
      moves_(game.move_list()) {
  for (auto& merit : merit_.values) merit.resize(game.traits().move_space);
}

Prover::Answer Prover::attack(const State& state, const Key& key, Player attacker, int horizon,
                              std::uint64_t quota) {
  attacker_ = attacker;
  horizon_ = horizon;
  last_node_ = nodes_ + quota;
  Knowledge found = search(state, key, 0, {infinite, infinite});
  if (state.player() != attacker) found = reversed(found);
  return {{static_cast<double>(found.low), static_cast<double>(found.high)}, answered(found)};
}

Knowledge Prover::recall(const Key& key, bool attacking, int reach) const {
  Knowledge knowledge;
  if (const Knowledge* stored = table_.find(key)) {
    knowledge = *stored;
    const bool attack_failed = (attacking ? stored->disproof : stored->proof) == 0;
    if (stored->attacking != attacking || (attack_failed ? stored->reach < reach : depth_first_)) {
      knowledge.proof = knowledge.disproof = 1;
    }
  }
  knowledge.attacking = attacking;
  if (reach == 0) conclude(knowledge, !attacking);
  apply_bounds(knowledge);
  return knowledge;
}

/// Lists the children, likeliest first; or only one, if it wins at once.
void Prover::expand(const State& state, const Key& key, int depth) {
  if (std::cmp_equal(depth, frames_.size())) frames_.push_back({state.clone(), {}});
  State& next = *frames_[depth].child;
  std::vector<Child>& children = frames_[depth].children;
  const Player mover = state.player();
  const bool attacking = mover == attacker_;

  state.moves(moves_);
  const std::vector<float>& merit = merit_[state.to_move()];
  std::ranges::sort(moves_, {}, [&](Move move) { return std::pair(-merit[move], move); });
  if (Move* urgent = std::ranges::find(moves_, state.urgent_move()); urgent != moves_.end()) {
    std::rotate(moves_.begin(), urgent, urgent + 1);
  }

  children.clear();
  for (const Move move : moves_) {
    next.assign(state);
    next.play(move);
    ++nodes_;
    Child child{{}, move, next.player() == mover, {.attacking = attacking}};
    if (next.over()) {
      child.knowledge.low = child.knowledge.high = static_cast<std::int8_t>(payoff(next, mover));
      apply_bounds(child.knowledge);
      if (child.knowledge.low == 1) return children.assign(1, child);
    } else {
      child.key = identity_(next, key, move);
      table_.prefetch(child.key);
    }
    children.push_back(child);
  }
  for (Child& child : children) {
    if (answered(child.knowledge)) continue;
    const Knowledge known = recall(child.key, attacking == child.same_mover, horizon_ - depth - 1);
    child.knowledge = child.same_mover ? known : reversed(known);
  }
}

Knowledge Prover::search(const State& state, const Key& key, int depth, Thresholds thresholds) {
  const int reach = horizon_ - depth;
  Knowledge node = recall(key, state.player() == attacker_, reach);
  if (answered(node)) return node;

  const std::uint64_t first_node = nodes_;
  expand(state, key, depth);
  Frame& frame = frames_[depth];
  Child* best = nullptr;
  for (;;) {
    best = &frame.children.front();
    std::uint64_t runner_up = infinite;
    std::uint64_t hardest = 0;
    std::uint64_t open = 0;
    std::int8_t high = -1;
    for (Child& child : frame.children) {
      const Knowledge& known = child.knowledge;
      node.low = std::max(node.low, known.low);
      high = std::max(high, known.high);
      hardest = std::max<std::uint64_t>(hardest, known.disproof);
      open += known.disproof > 0 ? 1 : 0;
      if (known.proof < best->knowledge.proof) {
        runner_up = std::exchange(best, &child)->knowledge.proof;
      } else if (&child != best) {
        runner_up = std::min<std::uint64_t>(runner_up, known.proof);
      }
    }
    node.high = std::min(node.high, high);
    node.proof = best->knowledge.proof;
    // A sum would count a transposition once for every path to it.
    node.disproof = open == 0 ? 0 : std::min<std::uint64_t>(hardest + open - 1, infinite - 1);
    if (node.proof == 0) conclude(node, true);
    apply_bounds(node);
    if (node.proof >= thresholds.proof || node.disproof >= thresholds.disproof) break;
    if (interrupted()) break;

    // The best child may run well past the runner-up, so that the search seldom changes its mind.
    Thresholds next{infinite, infinite};
    if (!depth_first_) next.proof = std::min(thresholds.proof, 2 * runner_up + 1);
    if (thresholds.disproof < infinite) next.disproof = thresholds.disproof - (open - 1);
    if (!best->same_mover) std::swap(next.proof, next.disproof);
    frame.child->assign(state);
    frame.child->play(best->move);
    const Knowledge found = search(*frame.child, best->key, depth + 1, next);
    best->knowledge = best->same_mover ? found : reversed(found);
  }

  if (node.proof == 0) ++merit_[state.to_move()][best->move];
  node.reach = reach;
  table_.store(key, node, nodes_ - first_node);
  return node;
}

}  // namespace pierule::solver
