#include "pierule/search/mcts/searcher.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <string>
#include <utility>

#include "pierule/search/parallel.hpp"

namespace pierule::mcts {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

}  // namespace

Searcher::Searcher(const Limits& limits, MethodMaker make_method)
    : limits_(limits), make_method_(std::move(make_method)), tree_(limits.megabytes * megabyte) {}

Description Searcher::describe(const Game& game) const {
  Description description = make_method_(game).description;
  if (game.traits().hosted) description.idle.push_back(hosted_threads);
  return description;
}

std::optional<double> Searcher::cost(const State& start) const {
  std::optional<double> cost;
  if (limits_.sims) {
    cost = static_cast<double>(*limits_.sims) * simulation_cost(make_method_(start.game()), start);
  }
  return within_time(cost, limits_.seconds, thread_count(limits_.threads, start.game().traits()));
}

void Searcher::reset() {
  heard_.reset();
  reusable_ = false;
  for (const Simulator& simulator : simulators_) simulator.method().playout->reset();
}

void Searcher::take_up(const Game& game) {
  if (game.serial() == game_serial_) return;
  game_serial_ = 0;
  reusable_ = false;
  moves_ = game.move_list();
  simulators_.clear();
  const int threads = thread_count(limits_.threads, game.traits());
  for (int i = 0; i < threads; ++i) {
    simulators_.emplace_back(game, make_method_(game), tree_, threads > 1);
  }

  // Pruning keeps the root and half the arena, and must leave room for more.
  const std::size_t needed = 4 * simulators_.front().most_bytes();
  if (needed > tree_.capacity()) {
    throw SpecError("memory must be at least " + std::to_string(needed / megabyte + 1) +
                    " to search " + game.options().name());
  }
  game_serial_ = game.serial();
}

Move Searcher::choose(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  take_up(state.game());
  if (!reusable_) tree_.clear();
  state.moves(moves_);
  chosen_ = -1;
  if (moves_.size() == 1) return moves_[0];
  sims_ = search(state, seed, stop);
  chosen_ = child_to_play(seed);
  return tree_.root().moves()[chosen_];
}

void Searcher::report(Decision& decision) const {
  if (chosen_ < 0) return;
  const Children& root = tree_.at(0);
  if (root.visits()[chosen_] > 0) decision.score = std::clamp(root.mean(chosen_), 0.0, 1.0);
  decision.proven = root.proven_winner() != Player::Nobody;
  decision.nodes = sims_;
}

std::int64_t Searcher::search(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  Deadline deadline(search_time(limits_.seconds, limits_.clocked, heard_, state), stop);
  const auto threads = static_cast<int>(simulators_.size());
  for (int i = 0; i < threads; ++i) simulators_[i].seed(i == 0 ? seed : derive_seed(seed, i));

  // If the game throws from here on, the tree is not trusted again.
  if (std::exchange(reusable_, false)) {
    tree_.descend_to(signature_of(state));
  } else {
    tree_.clear();
  }
  if (tree_.empty()) simulators_.front().plant(state);

  const std::int64_t before = tree_.root().descents;
  const std::int64_t countable = std::numeric_limits<std::int32_t>::max() - before;
  const std::int64_t wanted = std::min(limits_.sims.value_or(countable), countable);
  const std::int64_t lot =
      std::max<std::int64_t>(std::min<std::int64_t>(wanted / (8 * threads), 256),
                             std::max(simulators_[0].method().leaves, 1));
  const auto full = [&] { return tree_.used() + simulators_[0].most_bytes() > tree_.capacity(); };

  // The threads stop for the tree to be pruned, and then go on.
  while (tree_.root().descents - before < wanted && !deadline.expired() &&
         tree_.root().proven_winner() == Player::Nobody) {
    if (full()) tree_.prune();
    std::atomic<std::int64_t> left = wanted - (tree_.root().descents - before);
    employ(threads, [&](int i) {
      Deadline own = deadline;
      try {
        for (std::int64_t rest = 0;
             !full() && !own.expired() && (rest = left.fetch_sub(lot)) > 0;) {
          const auto quota = static_cast<int>(std::min(rest, lot));
          if (simulators_[i].simulate(state, quota, own).proven != Player::Nobody) left = 0;
        }
      } catch (...) {
        left = 0;
        throw;
      }
    });
  }
  reusable_ = simulators_.front().method().reuse;
  return tree_.root().descents - before;
}

int Searcher::best_child(const Children& children) const {
  return simulators_.front().method().final_choice->choose(children);
}

// Killers refute lost moves alike in every game, so a short forced win would end the same way each
// time. A move that took long to refute is still the likeliest to be drawn.
int Searcher::child_to_play(std::uint64_t seed) const {
  const Children& root = tree_.at(0);
  if (!root.minimax || root.proven_winner() != ~root.owner) return best_child(root);
  int child = 0;
  for (int rest = Random(~seed).below(root.descents); rest >= root.visits()[child]; ++child) {
    rest -= root.visits()[child];
  }
  return child;
}

Analysis Searcher::analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  take_up(state.game());
  Analysis analysis;
  analysis.nodes = search(state, seed, stop);

  const Children& root = tree_.root();
  for (int i = 0; i < root.count; ++i) {
    Analysis::Candidate& candidate =
        analysis.moves.emplace_back(Analysis::Candidate{root.moves()[i], root.visits()[i]});
    if (root.visits()[i] > 0) candidate.score = std::clamp(root.mean(i), 0.0, 1.0);
    candidate.proven = root.proven_winner(i) != Player::Nobody;
  }
  std::swap(analysis.moves.front(), analysis.moves[child_to_play(seed)]);
  std::sort(analysis.moves.begin() + 1, analysis.moves.end(), [](const auto& a, const auto& b) {
    return std::pair(b.visits, a.move) < std::pair(a.visits, b.move);
  });

  for (const Children* children = &root;;) {
    const int best = children == &root ? child_to_play(seed) : best_child(*children);
    analysis.line.push_back(children->moves()[best]);
    if (children->links()[best] == no_link) break;
    children = &tree_.at(children->links()[best]);
    if (children->colour == Colour::Chance) break;
  }
  analysis.depth = static_cast<int>(analysis.line.size());
  return analysis;
}

}  // namespace pierule::mcts
