#include "pierule/search/solver/graph.hpp"

namespace pierule::solver {
namespace {

constexpr Node vacant = 0;
constexpr Node near = 128;
constexpr std::size_t most_edges = std::size_t{1} << 31;
constexpr std::size_t most_nodes = std::size_t{1} << 30;
constexpr std::size_t state_bytes = 512;  // A state does not tell its size; few are larger.

}  // namespace

Graph::Graph(const State& state, Player hero, Allowance& allowance)
    : hero_(hero), identity_(state.game()), allowance_(allowance) {
  choosers_.grow_to(root);
  origins_.grow_to(root);
  firsts_.grow_to(root + 1);
  index_.grow_to(1024);
  allowance_.take(near * state_bytes);
  for (Node i = 0; i < near; ++i) soon_.push_back({vacant, state.clone()});
  find_or_add(state, root, no_move);
  path_.push_back({root, state.clone()});
}

bool Graph::explore(std::uint64_t quota, Deadline& deadline, std::uint64_t& nodes) {
  const Game& game = path_.front().state->game();
  const std::unique_ptr<State> child = path_.front().state->clone();
  MoveList moves = game.move_list();
  for (const std::uint64_t last = nodes + quota; next_ < size(); ++next_) {
    if (nodes >= last || deadline.expired()) return false;
    if (next_ == layer_end_) {
      layer_end_ = size();
      allowance_.take(state_bytes);
      path_.push_back({vacant, child->clone()});
    }
    const State& state = revisit(next_);
    state.moves(moves);
    for (const Move move : moves) {
      child->assign(state);
      child->play(move);
      targets_.push_back(find_or_add(*child, next_, move));
      if (game.traits().dice) {
        odds_.push_back(chooser(next_) == Chooser::Chance ? state.chance(move) : 0);
      }
    }
    nodes += moves.size();
    if (targets_.size() > most_edges || size() > most_nodes) throw std::bad_alloc();
    firsts_.push_back(static_cast<std::uint32_t>(targets_.size()));
  }
  origins_.clear();
  index_.clear();
  return true;
}

/// In a wide layer neighbours share most of their ancestors, so this plays few moves. In a narrow
/// one they may not, but there the states were kept.
const State& Graph::revisit(Node node) {
  if (const Step& kept = soon_[node % near]; kept.node == node) return *kept.state;
  std::size_t depth = path_.size() - 1;
  for (; path_[depth].node != node; node = origins_[node].parent) path_[depth--].node = node;
  while (++depth < path_.size()) {
    path_[depth].state->assign(*path_[depth - 1].state);
    path_[depth].state->play(origins_[path_[depth].node].move);
  }
  return *path_.back().state;
}

Node Graph::find_or_add(const State& state, Node parent, Move move) {
  if (state.over()) {
    has_draws_ |= state.winner() == Player::Nobody;
    return drawn + payoff(state, hero_);
  }
  Key key = identity_(state, move == no_move ? Key{} : origins_[parent].key, move);
  if (state.swapped()) key.add_word(1);
  if (const Node known = slot_of(key); known != vacant) return known;

  const Node node = size();
  origins_.push_back({key, parent, move});
  if (node - next_ < near) {
    soon_[node % near].node = node;
    soon_[node % near].state->assign(state);
  }
  const Chooser player = state.player() == hero_ ? Chooser::Hero : Chooser::Rival;
  choosers_.push_back(state.to_move() == Colour::Chance ? Chooser::Chance : player);
  if (const std::size_t slots = index_.size(); size() > slots / 2) {
    index_.clear();
    index_.grow_to(2 * slots);
    for (Node old = root; old < node; ++old) slot_of(origins_[old].key) = old;
  }
  return slot_of(key) = node;
}

Node& Graph::slot_of(const Key& key) {
  std::size_t slot = place_of(key, index_.size());
  while (index_[slot] != vacant && origins_[index_[slot]].key != key) {
    if (++slot == index_.size()) slot = 0;
  }
  return index_[slot];
}

}  // namespace pierule::solver
