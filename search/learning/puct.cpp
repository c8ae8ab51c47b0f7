#include "pierule/search/learning/puct.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "pierule/search/budget.hpp"

namespace pierule::learning {
namespace {

double sign(Player player) {
  if (player == Player::Nobody) return 0;
  return player == Player::First ? 1 : -1;
}

}  // namespace

Move Puct::choose(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  moves_ = state.game().move_list();
  state.moves(moves_);
  return moves_.size() == 1 ? moves_[0] : analyse(state, seed, stop).moves.front().move;
}

Analysis Puct::analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  Deadline deadline(limits_.seconds, stop);
  Random random(seed);
  const std::size_t width = state.game().traits().move_space;
  moves_ = state.game().move_list();
  nodes_.assign(1, {});
  std::vector<Descent> descents(limits_.batch);
  for (Descent& descent : descents) descent.state = state.clone();
  std::vector<const State*> leaves;
  std::vector<float> priors;
  std::vector<float> values;

  // The root's own evaluation is no simulation.
  const std::int64_t wanted = limits_.sims.value_or(2'000'000'000) + 1;
  do {
    leaves.clear();
    for (int tried = 0; tried < limits_.batch && nodes_[0].visits + nodes_[0].pending < wanted;
         ++tried) {
      Descent& descent = descents[leaves.size()];
      if (!descend(state, descent, random)) break;
      if (descent.state->over()) {
        back_up(descent, sign(descent.state->winner()));
      } else {
        leaves.push_back(descent.state.get());
      }
    }
    priors.resize(leaves.size() * width);
    values.resize(leaves.size());
    if (!leaves.empty()) model_(leaves, priors, values);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (nodes_.size() * sizeof(Node) < static_cast<std::size_t>(limits_.megabytes) << 19) {
        expand(descents[i].path.back(), *leaves[i], std::span(priors).subspan(i * width), random);
      }
      back_up(descents[i], sign(leaves[i]->player()) * values[i]);
    }
  } while (nodes_[0].visits < wanted && !deadline.expired());

  Analysis analysis{.moves = {}, .nodes = nodes_[0].visits - 1};
  const auto children = std::span(nodes_).subspan(nodes_[0].first_child, nodes_[0].children);
  for (const Node& child : children) {
    analysis.moves.push_back({child.move, child.visits});
    if (child.visits == 0) continue;
    analysis.moves.back().score = (1 + sign(state.player()) * child.total / child.visits) / 2;
  }
  std::swap(analysis.moves[0], analysis.moves[favourite(nodes_[0]) - nodes_[0].first_child]);
  std::sort(analysis.moves.begin() + 1, analysis.moves.end(), [](const auto& a, const auto& b) {
    return std::pair(b.visits, a.move) < std::pair(a.visits, b.move);
  });
  for (const Node* node = nodes_.data(); node->children > 0;) {
    node = &nodes_[favourite(*node)];
    analysis.line.push_back(node->move);
  }
  analysis.depth = static_cast<int>(analysis.line.size());
  return analysis;
}

bool Puct::descend(const State& root, Descent& descent, Random& random) {
  State& state = *descent.state;
  state.assign(root);
  descent.path.assign(1, 0);
  while (!state.over()) {
    std::uint32_t here = descent.path.back();
    const bool chance = state.to_move() == Colour::Chance;
    if (nodes_[here].children == 0) {
      if (!chance && nodes_[here].pending > 0) return false;
      if (!chance) break;
      expand(here, state, {}, random);
    }
    if (chance) {
      const Move thrown = state.random_move(random);
      for (here = nodes_[here].first_child; nodes_[here].move != thrown;) ++here;
    } else {
      here = select(nodes_[here], state.player());
    }
    state.play(nodes_[here].move);
    descent.path.push_back(here);
  }
  for (const std::uint32_t node : descent.path) ++nodes_[node].pending;
  return true;
}

std::uint32_t Puct::select(const Node& parent, Player player) const {
  const double curiosity = limits_.c * std::sqrt(parent.visits + parent.pending);
  const double untried = sign(player) * parent.total / std::max(parent.visits, 1);
  std::uint32_t best = parent.first_child;
  double highest = -std::numeric_limits<double>::infinity();
  for (std::uint32_t i = parent.first_child; i < parent.first_child + parent.children; ++i) {
    const Node& child = nodes_[i];
    const int visits = child.visits + child.pending;
    const double mean =
        visits == 0 ? untried : (sign(player) * child.total - child.pending) / visits;
    const double merit = mean + curiosity * child.prior / (1 + visits);
    if (merit > highest) best = i, highest = merit;
  }
  return best;
}

void Puct::expand(std::uint32_t node, const State& state, std::span<const float> priors,
                  Random& random) {
  state.moves(moves_);
  double sum = 0;
  for (const Move move : moves_) sum += priors.empty() ? 0 : priors[move];
  nodes_[node].first_child = static_cast<std::uint32_t>(nodes_.size());
  nodes_[node].children = moves_.size();
  const double even = 1.0 / moves_.size();
  while (!moves_.empty()) {  // In random order, which breaks ties by the seed.
    const int drawn = random.below(moves_.size());
    const Move move = moves_[drawn];
    nodes_.push_back({move, static_cast<float>(sum > 0 ? priors[move] / sum : even)});
    moves_.remove_at(drawn);
  }
}

void Puct::back_up(const Descent& descent, double first_players_value) {
  for (const std::uint32_t index : descent.path) {
    Node& node = nodes_[index];
    --node.pending;
    ++node.visits;
    node.total += first_players_value;
  }
}

std::uint32_t Puct::favourite(const Node& parent) const {
  const auto children = std::span(nodes_).subspan(parent.first_child, parent.children);
  const auto best = std::ranges::max_element(
      children, {}, [](const Node& child) { return std::pair(child.visits, child.prior); });
  return parent.first_child + static_cast<std::uint32_t>(best - children.begin());
}

}  // namespace pierule::learning
