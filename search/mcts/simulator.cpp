#include "pierule/search/mcts/simulator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "pierule/search/mcts/kernels.hpp"
#include "pierule/search/mcts/latch.hpp"

namespace pierule::mcts {
namespace {

/// Every child begins with this many drawn RAVE visits, so that an untried move has a mean.
constexpr float rave_prior = 4;

/// And with this many more at its ancestor's mean, if it inherits.
constexpr float inherited_prior = 16;

/// And with this many won ones, or lost ones, by the game's `Advice`. Playouts avoid the harmful
/// moves, so without this a side that is behind would prefer them to every move that it knows.
constexpr std::array<float, 5> advised_prior{-100, -8, 0, 24, 40};

/// The noise in an evaluation. Without it a bot would play the same few games against itself, and
/// they would say nothing of a game's balance.
constexpr float jitter = 0.05F;

/// The share of a reward that goes by the size of the win. Without it a leader who wins nearly
/// every playout grows careless, and komi in its favour lowers its score.
constexpr float margin_weight = 0.3F;

/// A batch is at most this share of its child's visits, and at most this size.
constexpr int visits_per_batched_sim = 32;
constexpr int largest_batch = 64;

/// The children of a bud. In a large tree most nodes never have more visits.
constexpr int bud_size = 8;

/// Simulations recurse, so the tree stops growing well within a thread's stack.
constexpr std::size_t greatest_depth = 4096;

/// Past this many descents RAVE has had its say, and floats would soon fail to count it.
constexpr std::int32_t rave_horizon = 1 << 22;

/// While the opponent may yet swap, what is good for a colour is not good for its player.
bool rave_applies(const State& state) {
  return state.to_move() == Colour::One || (state.to_move() == Colour::Zero && !state.may_swap());
}

/// Colour 0's reward for a finished game.
constexpr float reward_of(Outcome outcome) {
  if (!is_win(outcome)) return 0.5F;
  return outcome == Outcome::ZeroWins ? 1.0F : 0.0F;
}

/// Of one reward and some more games.
float mean_reward(float reward, const Outcomes& more) {
  float games = 1;
  for (std::size_t outcome = 0; outcome < more.size(); ++outcome) {
    games += static_cast<float>(more[outcome]);
    reward += static_cast<float>(more[outcome]) * reward_of(static_cast<Outcome>(outcome));
  }
  return reward / games;
}

int index_of(Move move, const Children& children) {
  const Move* moves = children.moves();
  return static_cast<int>(std::find(moves, moves + children.count, move) - moves);
}

/// Writes the first `count` of the moves in a random order. It draws the same whatever the count.
void shuffle(const MoveList& from, Move* moves, int count, Random& stream) {
  Random random = stream;  // A copy stays in registers.
  for (int i = 0; i < count; ++i) {
    const int place = random.below(i + 1);
    moves[i] = from[i];
    std::swap(moves[i], moves[place]);
  }
  for (int i = count, all = from.size(); i < all; ++i) {
    Move unused = 0;
    const int place = random.below(i + 1);
    *(place < count ? moves + place : &unused) = from[i];
  }
  stream = random;
}

void take_advice(const State& state, Children& children) {
  for (int i = 0; i < children.count; ++i) {
    const float prior = advised_prior[static_cast<std::size_t>(state.advice(children.moves()[i]))];
    children.rave_rewards()[i] += std::max(prior, 0.0F);
    children.rave_visits()[i] += std::abs(prior);
  }
}

Key signature(Key position, std::uint32_t moves_left, bool swapped) {
  position.add_word(std::uint64_t{moves_left} << 1 | std::uint64_t{swapped});
  return position;
}

}  // namespace

Key signature_of(const State& state) {
  return signature(state.key(), state.moves_left(), state.swapped());
}

Simulator::Simulator(const Game& game, Method method, Tree& tree, bool shared)
    : method_(std::move(method)),
      tree_(&tree),
      shared_(shared),
      rave_(method_.selection->sharing() != Sharing::None),
      minimax_(!rave_ && method_.selection->reads_values()),
      guided_(!rave_ && !minimax_ && method_.selection->reads_priors()),
      buds_(method_.selection->tries_in_order() && !shared && !method_.reuse &&
            method_.leaves == 0),
      moves_(game.move_list()),
      trace_(game.traits().move_space) {
  if (method_.selection->sharing() == Sharing::Inherited) {
    inherited_.assign(game.traits().move_space, 0.5F);
  }
}

void Simulator::seed(std::uint64_t seed) {
  random_ = Random(seed);
  if (minimax_) killers_.clear();
}

std::optional<Link> Simulator::add_children(const State& state, int count) {
  return tree_->add({
      .signature = method_.reuse ? signature_of(state) : Key{},
      .count = count,
      .colour = state.to_move(),
      .owner = state.to_move() == Colour::Chance ? Player::First : state.player(),
      .rave = rave_ && rave_applies(state),
      .minimax = minimax_,
      .guided = guided_,
      .bud = count < moves_.size(),
  });
}

// No child of a bud has children, so the grown node still comes before all of its own.
std::optional<Link> Simulator::grow(Children& bud, const State& state) {
  state.moves(moves_);
  const std::optional<Link> link = add_children(state, moves_.size());
  if (!link) return link;
  Children& children = tree_->at(*link);
  Random shuffler = bud.shuffler();
  shuffle(moves_, children.moves(), children.count, shuffler);
  children.descents = bud.descents;
  std::copy_n(bud.rewards(), bud.count, children.rewards());
  std::copy_n(bud.visits(), bud.count, children.visits());
  return link;
}

std::optional<Link> Simulator::expand(const State& state) {
  state.moves(moves_);
  const bool chance = state.to_move() == Colour::Chance;
  const bool buds = buds_ && !chance && !tree_->empty() && moves_.size() > 3 * bud_size;
  const std::optional<Link> link = add_children(state, buds ? bud_size : moves_.size());
  if (!link) return link;

  Children& children = tree_->at(*link);
  Move* moves = children.moves();
  if (buds) std::construct_at(&children.shuffler(), random_);
  shuffle(moves_, moves, children.count, random_);
  if (children.guided) {
    std::fill_n(children.priors(), children.count, 1 / static_cast<float>(children.count));
    children.worth() = 0.5F;
  }
  if (children.minimax) {
    std::fill_n(children.values(), children.count, 0);
    // The root stays in random order, so that self-play does not lean to the same few moves.
    if (!chance && *link != no_link) {
      const Move urgent = sees_threats(state.game()) ? state.urgent_move() : no_move;
      killers_.order(path_.size(), urgent, children);
    }
  }
  if (children.rave) {
    children.swap_first = state.may_swap();
    if (children.swap_first) {
      std::swap(moves[0], moves[index_of(state.game().swap_move(), children)]);
    }
    std::fill_n(children.rave_visits(), children.count, rave_prior);
    std::fill_n(children.rave_rewards(), children.count, rave_prior / 2);
    if (!inherited_.empty() && *link != no_link) inherit(children);
    if (method_.playout->advised()) take_advice(state, children);
  }
  return link;
}

void Simulator::inherit(Children& children) {
  const auto kin = [&](const Children* node) {
    return node->rave && node->colour == children.colour;
  };
  const auto found = std::find_if(path_.rbegin(), path_.rend(), kin);
  if (found == path_.rend()) return;

  Children& ancestor = **found;
  const Move* known = ancestor.moves();
  {
    const Latch latch(ancestor, shared_);
    const float* rewards = ancestor.rave_rewards();
    const float* visits = ancestor.rave_visits();
    for (int i = 0; i < ancestor.count; ++i) inherited_[known[i]] = rewards[i] / visits[i];
  }
  const Move* moves = children.moves();
  float* rewards = children.rave_rewards();
  for (int i = 0; i < children.count; ++i) rewards[i] += inherited_prior * inherited_[moves[i]];
  std::fill_n(children.rave_visits(), children.count, rave_prior + inherited_prior);
  for (int i = 0; i < ancestor.count; ++i) inherited_[known[i]] = 0.5F;
}

Backup Simulator::simulate(const State& root, int quota, Deadline& deadline) {
  path_.clear();
  deadline_ = &deadline;
  return method_.leaves > 0 ? simulate_guided(root, quota) : visit_many(tree_->root(), root, quota);
}

Backup Simulator::visit_many(Children& children, const State& state, int quota) {
  if (states_.size() == path_.size()) states_.push_back(state.clone());
  State& next = *states_[path_.size()];
  path_.push_back(&children);
  Backup total;
  do {
    const Booking booking = book(children, state, shared_ ? quota - total.sims : 1);
    next.assign(state);
    next.play(children.moves()[booking.child]);
    Backup backup = booking.sims == 1 ? follow(children, booking, next)
                                      : visit_many(tree_->at(booking.link), next, booking.sims);
    back_up(children, booking, backup);
    total = {total.sims + backup.sims, total.reward + backup.reward, backup.proven, backup.value};
  } while (total.sims < quota && total.proven == Player::Nobody && !deadline_->expired());
  path_.pop_back();
  return total;
}

Backup Simulator::visit_once(Children& children, State& state) {
  path_.push_back(&children);
  const Booking booking = book(children, state, 1);
  state.play(children.moves()[booking.child]);
  Backup backup = follow(children, booking, state);
  back_up(children, booking, backup);
  path_.pop_back();
  return backup;
}

Simulator::Booking Simulator::book(Children& children, const State& state, int quota) {
  const bool chance = children.colour == Colour::Chance;
  int child = chance ? index_of(state.random_move(random_), children) : 0;
  const Latch latch(children, shared_);
  if (!chance) child = method_.selection->select(children);

  Link& link = children.links()[child];
  std::int32_t& visits = children.visits()[child];
  Booking booking{child,
                  1,
                  link == pending_link ? no_link : link,
                  children.proven_winner(child),
                  link == no_link && visits >= method_.expand_after,
                  link == pending_link};
  if (booking.proven != Player::Nobody || path_.size() == greatest_depth) {
    booking.expands = false;
  } else if (booking.expands) {
    link = pending_link;
  } else if (quota > 1 && !chance && booking.link != no_link) {
    booking.sims = std::clamp(visits / visits_per_batched_sim, 1, std::min(quota, largest_batch));
  }
  if (buds_) tree_->prefetch(booking.link);
  visits += booking.sims;
  children.descents += booking.sims;
  return booking;
}

Backup Simulator::follow(Children& children, const Booking& booking, State& state) {
  Link link = booking.link;
  if (booking.expands) {
    if (!state.over() && !closes_cycle(state)) link = expand(state).value_or(no_link);
    const Latch latch(children, shared_);
    children.links()[booking.child] = link;
  }
  if (state.over()) return finish(state, method_.prove ? state.winner() : Player::Nobody);
  if (link == no_link || booking.proven != Player::Nobody) return finish(state, booking.proven);
  if (Children& next = tree_->at(link); next.bud && next.descents == next.count) {
    const std::optional<Link> grown = grow(next, state);
    if (!grown) return finish(state, Player::Nobody);
    link = children.links()[booking.child] = *grown;
  }
  return visit_once(tree_->at(link), state);
}

bool Simulator::closes_cycle(const State& state) const {
  if (!method_.cuts_cycles) return false;
  const Key position = state.key();
  std::uint32_t moves_left = state.moves_left();
  return std::any_of(path_.rbegin(), path_.rend(), [&](const Children* ancestor) {
    return ancestor->signature == signature(position, ++moves_left, state.swapped());
  });
}

Backup Simulator::finish(State& state, Player proven) {
  if (rave_) trace_.clear();
  Outcomes beside{};  // RAVE hears nothing of these, as their moves are not known.
  if (proven != Player::Nobody) {
    zeros_reward_ = proven == state.holder(Colour::Zero) ? 1 : 0;
  } else if (state.over()) {
    zeros_reward_ = reward_of(state.outcome());
  } else {
    if (method_.boards > 0) state.playouts(random_, method_.boards, beside);
    play_out(state);
    zeros_reward_ = state.over() ? reward_of(state.outcome()) : judge(state);
    if (method_.counts_margin && state.over()) {
      zeros_reward_ += margin_weight * ((1 + state.evaluate()) / 2 - zeros_reward_);
    }
    method_.playout->learn(zeros_reward_);
  }
  const float mean = method_.boards > 0 ? mean_reward(zeros_reward_, beside) : zeros_reward_;
  // Who holds colour 0 is known only now, since the playout may have swapped.
  const float reward = state.swapped() ? 1 - mean : mean;
  return {1, reward, proven, {reward, reward}};
}

void Simulator::play_out(State& state) {
  // A game in Python is so slow that the clock must be read every few moves.
  const Traits& traits = state.game().traits();
  const bool slow = traits.hosted && deadline_->timed();
  const std::uint32_t slice = slow ? 8 : 4096;
  Trace* const trace = rave_ ? &trace_ : nullptr;
  std::uint32_t most = method_.cutoff;
  while ((slow || traits.default_limit > 0) && std::min(most, state.moves_left()) > slice) {
    method_.playout->play(state, random_, slice, trace);
    if (state.over() || deadline_->expired_now()) return;
    if (most != no_limit) most -= slice;
  }
  method_.playout->play(state, random_, most, trace);
}

float Simulator::judge(const State& state) {
  if (!method_.evaluator) return 0.5F;  // The search was stopped in the middle of a playout.
  const float noise = jitter * static_cast<float>(2 * random_.fraction() - 1);
  return (1 + (1 - jitter) * method_.evaluator->evaluate(state) + noise) / 2;
}

void Simulator::back_up(Children& children, const Booking& booking, Backup& backup) {
  const int child = booking.child;
  const Colour colour = children.colour;
  const bool swaps = children.swap_first && child == 0;
  if (rave_ && colour != Colour::Chance && !swaps) {
    trace_.add_earlier(colour, children.moves()[child]);
  }

  const Latch latch(children, shared_);
  children.visits()[child] -= booking.sims - backup.sims;
  children.descents -= booking.sims - backup.sims;
  const double reward =
      children.owner == Player::First ? backup.reward : backup.sims - backup.reward;
  children.rewards()[child] += reward;
  if (children.rave && children.descents < rave_horizon) {
    add_rave(children, trace_.words(colour),
             colour == Colour::Zero ? zeros_reward_ : 1 - zeros_reward_);
  }
  if (children.guided) {
    const auto sims = static_cast<float>(backup.sims);
    children.worth() += (static_cast<float>(reward) - sims * children.worth()) /
                        static_cast<float>(children.descents + 1);
  }
  if (children.minimax) {
    backup.value = back_up_value(children, child, backup.value, killers_, path_.size() - 1);
  }
  // The tree merges no transpositions, so a proof holds for its path whatever the history decided.
  if (backup.proven != Player::Nobody) {
    children.rewards()[child] = backup.proven == children.owner ? proven_win : proven_loss;
    backup.proven = children.proven_winner();
  }
}

}  // namespace pierule::mcts
