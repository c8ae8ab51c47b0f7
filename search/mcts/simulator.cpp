#include "pierule/search/mcts/simulator.hpp"

#include <algorithm>
#include <utility>

#include "pierule/search/mcts/kernels.hpp"

namespace pierule::mcts {
namespace {

/// Every child begins with this many drawn RAVE visits, so that an untried move has a mean.
constexpr float rave_prior = 4;

/// Past this many descents RAVE has had its say, and floats would soon fail to count it.
constexpr std::int32_t rave_horizon = 1 << 22;

/// While the opponent may yet swap, what is good for a colour is not good for its player.
bool rave_applies(const State& state) {
  return state.to_move() == Colour::One || (state.to_move() == Colour::Zero && !state.may_swap());
}

int index_of(Move move, const Children& children) {
  const Move* moves = children.moves();
  return static_cast<int>(std::find(moves, moves + children.count, move) - moves);
}

}  // namespace

Key signature_of(const State& state) {
  Key key = state.key();
  key.add_word(std::uint64_t{state.moves_left()} << 1 | std::uint64_t{state.swapped()});
  return key;
}

Simulator::Simulator(const Game& game, Method method)
    : method_(std::move(method)), moves_(game.move_list()), trace_(game.traits().move_space) {}

Link Simulator::expand(Tree& tree, const State& state, Random& random) {
  state.moves(moves_);
  const bool chance = state.to_move() == Colour::Chance;
  const Link link = tree.add({
      .signature = method_.reuse ? signature_of(state) : Key{},
      .count = moves_.size(),
      .colour = state.to_move(),
      .owner = chance ? Player::First : state.player(),
      .rave = method_.rave && rave_applies(state),
  });

  Children& children = tree.at(link);
  Move* moves = children.moves();
  for (int i = 0, count = children.count; i < count; ++i) {
    const int place = random.below(i + 1);
    moves[i] = moves_[i];
    std::swap(moves[i], moves[place]);
  }
  if (children.rave) {
    std::fill_n(children.rave_visits(), children.count, rave_prior);
    std::fill_n(children.rave_rewards(), children.count, rave_prior / 2);
    children.swap_first = state.may_swap();
    if (children.swap_first) {
      std::swap(moves[0], moves[index_of(state.game().swap_move(), children)]);
    }
  }
  return link;
}

bool Simulator::simulate(Tree& tree, State& state, Random& random) {
  const Player proven = descend(tree, state, random);
  if (method_.rave) trace_.clear();

  float reward = 0;  // Colour 0's. Who holds that colour is known only after the playout.
  if (proven != Player::Nobody) {
    reward = proven == state.holder(Colour::Zero) ? 1 : 0;
  } else if (state.over()) {
    reward = reward_of(state.outcome());
  } else {
    reward = method_.playout->run(state, random, method_.rave ? &trace_ : nullptr);
  }

  back_up(state.swapped() ? 1 - reward : reward);
  if (method_.rave) back_up_rave(reward);
  return back_up_proof(proven);
}

Player Simulator::descend(Tree& tree, State& state, Random& random) {
  path_.clear();
  for (Children* children = &tree.root();;) {
    const int child = children->colour == Colour::Chance
                          ? index_of(state.random_move(random), *children)
                          : method_.selection->select(*children);
    path_.push_back({children, child});
    state.play(children->moves()[child]);

    if (state.over()) return method_.prove ? state.winner() : Player::Nobody;
    const Player proven = children->proven_winner(child);
    if (proven != Player::Nobody) return proven;

    Link& link = children->links()[child];
    if (link == no_link) {
      if (children->visits()[child] < method_.expand_after) return Player::Nobody;
      link = expand(tree, state, random);
    }
    children = &tree.at(link);
  }
}

void Simulator::back_up(float first_players_reward) {
  const ByPlayer<float> rewards{{first_players_reward, 1 - first_players_reward}};
  for (const auto [children, child] : path_) {
    ++children->descents;
    ++children->visits()[child];
    children->rewards()[child] += rewards[children->owner];
  }
}

void Simulator::back_up_rave(float colour_zeros_reward) {
  const ByColour<float> rewards{{colour_zeros_reward, 1 - colour_zeros_reward}};
  for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
    Children& children = *step->children;
    const Colour colour = children.colour;
    if (colour == Colour::Chance) continue;
    const bool swaps = children.swap_first && step->child == 0;
    if (!swaps) trace_.add_earlier(colour, children.moves()[step->child]);
    if (children.rave && children.descents < rave_horizon) {
      add_rave(children, trace_.words(colour), rewards[colour]);
    }
  }
}

// The tree merges no transpositions, so a proof holds for its path whatever the history decided.
bool Simulator::back_up_proof(Player winner) {
  for (auto step = path_.rbegin(); step != path_.rend() && winner != Player::Nobody; ++step) {
    Children& children = *step->children;
    children.rewards()[step->child] = winner == children.owner ? proven_win : proven_loss;
    winner = children.proven_winner();
  }
  return winner != Player::Nobody;
}

}  // namespace pierule::mcts
