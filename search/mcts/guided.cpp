// Simulations for an evaluator that gives priors. A leaf gets its children on its first visit, and
// several leaves may wait to be judged together; their bookings turn the later descents away.

#include <thread>

#include "pierule/search/mcts/latch.hpp"
#include "pierule/search/mcts/simulator.hpp"
#include "pierule/search/neural/noise.hpp"

namespace pierule::mcts {

void Simulator::plant(const State& state) {
  expand(state);
  if (method_.leaves == 0 || !guided_) return;
  Children& root = tree_->root();
  const auto count = static_cast<std::size_t>(root.count);
  Leaf leaf{&state, {root.moves(), count}, {root.priors(), count}};
  method_.evaluator->judge({&leaf, 1}, random_);
  root.worth() = (1 + leaf.value) / 2;
  if (method_.noise > 0) neural::mix_noise(leaf.priors, method_.noise, random_);
}

Backup Simulator::simulate_guided(const State& root, int quota) {
  Backup total;
  do {
    std::size_t waiting = 0;
    for (int room = std::min(method_.leaves, quota - total.sims); room > 0; --room) {
      if (descents_.size() == waiting) descents_.push_back({{}, root.clone()});
      Descent& descent = descents_[waiting];
      const Arrival arrival = descend(root, descent);
      if (arrival == Arrival::Collision) {
        cancel(descent);
        if (waiting == 0) std::this_thread::yield();  // The leaf is another thread's.
        break;
      }
      if (arrival == Arrival::Leaf) {
        ++waiting;
        continue;
      }
      const bool over = arrival == Arrival::End && descent.state->over() && method_.prove;
      const Player proven = over ? descent.state->winner() : descent.steps.back().second.proven;
      climb(descent, finish(*descent.state, proven), total);
      if (total.proven != Player::Nobody) break;
    }

    judge_leaves(std::span(descents_).first(waiting));
    for (std::size_t i = 0; i < waiting; ++i) {
      const State& state = *descents_[i].state;
      const float own = (1 + leaves_[i].value) / 2;
      const float reward = state.player() == Player::First ? own : 1 - own;
      zeros_reward_ = state.to_move() == Colour::Zero ? own : 1 - own;
      if (rave_) trace_.clear();
      climb(descents_[i], {1, reward, Player::Nobody, {reward, reward}}, total);
    }
  } while (total.sims < quota && total.proven == Player::Nobody && !deadline_->expired());
  return total;
}

Simulator::Arrival Simulator::descend(const State& root, Descent& descent) {
  State& state = *descent.state;
  state.assign(root);
  descent.steps.clear();
  descent.link = no_link;
  path_.clear();
  for (Children* children = &tree_->root();;) {
    path_.push_back(children);
    const Booking booking = book(*children, state, 1);
    descent.steps.emplace_back(children, booking);
    if (booking.waits) return Arrival::Collision;
    state.play(children->moves()[booking.child]);

    const bool chance = !state.over() && state.to_move() == Colour::Chance;
    Link link = booking.link;
    if (booking.expands) {
      if (!state.over() && !closes_cycle(state)) link = expand(state).value_or(no_link);
      if (link != no_link && !chance) return descent.link = link, Arrival::Leaf;
      const Latch latch(*children, shared_);
      children->links()[booking.child] = link;
    }
    if (state.over() || booking.proven != Player::Nobody) return Arrival::End;
    if (link == no_link) break;
    children = &tree_->at(link);
  }

  // The tree may not grow here. The dice that follow are no part of it, and so prove nothing.
  while (!state.over() && state.to_move() == Colour::Chance) state.play(state.random_move(random_));
  return state.over() ? Arrival::Thrown : Arrival::Leaf;
}

void Simulator::cancel(const Descent& descent) {
  for (const auto& [children, booking] : descent.steps) {
    const Latch latch(*children, shared_);
    --children->visits()[booking.child];
    --children->descents;
  }
}

void Simulator::judge_leaves(std::span<Descent> descents) {
  if (descents.empty()) return;
  leaves_.clear();
  for (Descent& descent : descents) {
    Leaf& leaf = leaves_.emplace_back(Leaf{descent.state.get(), {}, {}});
    if (descent.link == no_link || !guided_) continue;
    Children& children = tree_->at(descent.link);
    const auto count = static_cast<std::size_t>(children.count);
    leaf.moves = {children.moves(), count};
    leaf.priors = {children.priors(), count};
  }
  method_.evaluator->judge(leaves_, random_);

  for (std::size_t i = 0; i < descents.size(); ++i) {
    if (descents[i].link == no_link) continue;
    if (guided_) tree_->at(descents[i].link).worth() = (1 + leaves_[i].value) / 2;
    const auto& [parent, booking] = descents[i].steps.back();
    const Latch latch(*parent, shared_);
    parent->links()[booking.child] = descents[i].link;
  }
}

void Simulator::climb(const Descent& descent, Backup backup, Backup& total) {
  path_.resize(descent.steps.size());  // Only its length is read on the way up.
  for (auto step = descent.steps.rbegin(); step != descent.steps.rend(); ++step) {
    back_up(*step->first, step->second, backup);
    path_.pop_back();
  }
  total.sims += backup.sims;
  total.reward += backup.reward;
  if (backup.proven != Player::Nobody) total.proven = backup.proven;
}

}  // namespace pierule::mcts
