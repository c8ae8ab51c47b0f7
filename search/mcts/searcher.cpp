#include "pierule/search/mcts/searcher.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "pierule/search/budget.hpp"

namespace pierule::mcts {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

}  // namespace

Searcher::Searcher(const Limits& limits, MethodMaker make_method)
    : limits_(limits), make_method_(std::move(make_method)), tree_(limits.megabytes * megabyte) {}

void Searcher::take_up(const Game& game) {
  game_serial_ = 0;
  reusable_ = false;
  moves_ = game.move_list();
  Method method = make_method_(game);
  // A key does not tell apart histories, under which the same tree could hold illegal moves.
  if (game.traits().remembers) method.reuse = false;
  simulator_ = std::make_unique<Simulator>(game, std::move(method));

  // Pruning keeps the root and half the arena, and must leave room for more.
  const std::size_t needed = 4 * simulator_->most_bytes();
  if (needed > tree_.capacity()) {
    throw SpecError("memory must be at least " + std::to_string(needed / megabyte + 1) +
                    " to search " + game.options().name());
  }
  game_serial_ = game.serial();
}

Move Searcher::choose(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  Deadline deadline(limits_.seconds, stop);
  if (state.game().serial() != game_serial_) take_up(state.game());
  if (!reusable_) tree_.clear();
  state.moves(moves_);
  if (moves_.size() == 1) return moves_[0];

  // If the game throws from here on, the tree is not trusted again.
  if (std::exchange(reusable_, false)) tree_.descend_to(signature_of(state));
  Simulator& simulator = *simulator_;
  Random random(seed);
  if (tree_.empty()) simulator.expand(tree_, state, random);

  const std::int64_t countable = std::numeric_limits<std::int32_t>::max() - tree_.root().descents;
  const std::unique_ptr<State> scratch = state.clone();
  bool proven = tree_.root().proven_winner() != Player::Nobody;
  for (std::int64_t left = std::min(limits_.sims.value_or(countable), countable);
       left > 0 && !proven && !deadline.expired(); --left) {
    if (tree_.used() + simulator.most_bytes() > tree_.capacity()) tree_.prune();
    scratch->assign(state);
    proven = simulator.simulate(tree_, *scratch, random);
  }

  reusable_ = simulator.method().reuse;
  return tree_.root().moves()[simulator.method().final_choice->choose(tree_.root())];
}

}  // namespace pierule::mcts
