#include "pierule/search/mcts/bots.hpp"

#include "pierule/search/budget.hpp"
#include "pierule/search/mcts/searcher.hpp"

namespace pierule::mcts {
namespace {

Limits read_limits(Options& options) {
  Limits limits;
  limits.seconds = read_time(options);
  const auto usual_sims = limits.seconds ? std::nullopt : std::optional<std::int64_t>(1000);
  limits.sims =
      options.optional_integer("sims", usual_sims, 1, 2'000'000'000, "Simulations for each move.");
  if (!limits.sims && !limits.seconds) options.refuse("sims and time cannot both be none");
  limits.megabytes = options.integer("memory", limits.megabytes, 1, most_megabytes,
                                     "Megabytes that the tree may fill before it is pruned.");
  return limits;
}

/// Whether random play goes on for so long that its result says little about where it began.
bool wanders(const Game& game) {
  constexpr std::uint32_t long_game = 150;
  if (game.traits().default_limit > 0) return true;
  Random random(0);
  const std::unique_ptr<State> state = game.start();
  state->play_random(random, long_game, nullptr);
  return !state->over();
}

BotMaker searchers(const Limits& limits, const MethodMaker& make_method) {
  return [=] { return std::make_unique<Searcher>(limits, make_method); };
}

}  // namespace

Method textbook_method(double c) { return {.selection = ucb1(c)}; }

Method best_method(const Game& game) {
  if (game.has_evaluation() && !game.traits().dice && wanders(game)) {
    return {.selection = ucb1(0.3), .playout = short_playout(0), .prove = true, .reuse = true};
  }
  return {
      .selection = rave({.bias = 0.003F, .c = 0, .plain_c = 0.7}),
      .expand_after = 2,
      .rave = !game.traits().dice,
      .prove = true,
      .reuse = true,
  };
}

BotEntry uct_entry() {
  return {"uct", "Textbook UCT with random playouts: a baseline that never changes.",
          [](Options& options) {
            const Limits limits = read_limits(options);
            const double c = options.number("c", 1.414, 0, 100, "The weight of exploration.");
            return searchers(limits, [c](const Game&) { return textbook_method(c); });
          }};
}

BotEntry mcts_entry() {
  return {"mcts", "Monte Carlo tree search with RAVE, proven wins and losses, and tree reuse.",
          [](Options& options) { return searchers(read_limits(options), best_method); }};
}

}  // namespace pierule::mcts
