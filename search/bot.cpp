#include "pierule/search/bot.hpp"

#include <algorithm>
#include <mutex>

#include "pierule/search/alphabeta/searcher.hpp"
#include "pierule/search/best.hpp"
#include "pierule/search/clock.hpp"
#include "pierule/search/mcts/bots.hpp"

namespace pierule {
namespace {

class RandomBot final : public Bot {
 public:
  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    Random random(seed);
    return state.random_move(random);
  }

  /// Reading a clock would take longer than the move does.
  Decision decide(const State& state, std::uint64_t seed, const std::stop_token& stop) override {
    return {choose(state, seed, stop)};
  }

  std::optional<double> cost(const State& /*start*/) const override { return 0; }
};

double number_in(const Option& option) {
  Options one({"", {{option.name, option.value}}});
  return one.number(option.name, 0, 0, 1e18, "");
}

void add_built_in_bots(Registry<BotEntry>& bots) {
  bots.add({"random", "Plays a uniformly random legal move.",
            [](Options&) -> BotMaker { return [] { return std::make_unique<RandomBot>(); }; }});
  bots.offer(best_entry());
  bots.add(mcts::uct_entry());
  bots.add(mcts::mcts_entry());
  bots.add(alphabeta::alphabeta_entry());
}

}  // namespace

Decision Bot::decide(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  clock_.start();
  Decision decision{choose(state, seed, stop)};
  decision.seconds = clock_.stop();
  report(decision);
  return decision;
}

Analysis Bot::analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  const Move chosen = choose(state, seed, stop);
  Analysis analysis{.moves = {{chosen}}, .line = {chosen}};
  MoveList moves = state.game().move_list();
  state.moves(moves);
  for (const Move move : moves) {
    if (move != chosen) analysis.moves.push_back({move});
  }
  return analysis;
}

Registry<BotEntry>& bot_registry() {
  static Registry<BotEntry> bots("bot");
  static std::once_flag filled;
  std::call_once(filled, add_built_in_bots, bots);
  return bots;
}

BotRecipe load_bot(std::string_view spec) {
  Options options(Spec::parse(spec));
  BotMaker make = bot_registry().find(options.name()).configure(options);
  options.finish();
  return {std::move(options), std::move(make)};
}

const Option* count_option(const BotRecipe& recipe) {
  const std::vector<Option>& all = recipe.options.all();
  for (const std::string& name : bot_registry().find(recipe.options.name()).counts) {
    if (const auto found = std::ranges::find(all, name, &Option::name); found != all.end()) {
      return &*found;
    }
  }
  return nullptr;
}

std::optional<BotRecipe> scaled(const BotRecipe& recipe, double factor) {
  const Option* count = count_option(recipe);
  Spec spec = recipe.options.short_spec();
  bool changed = false;
  for (const Option& option : recipe.options.all()) {
    const bool counted = &option == count;
    const bool amounts = option.value != "none" && option.value != by_the_clock;
    if (!amounts || !(counted || option.name == "time" || option.name == "effort")) continue;
    const double amount = factor * number_in(option);
    if (counted && amount < 1) return std::nullopt;
    spec.set(option.name, counted
                              ? std::to_string(static_cast<std::int64_t>(std::min(amount, 1e18)))
                              : number_text(amount));
    changed = true;
  }
  return changed ? std::optional(load_bot(spec.text())) : std::nullopt;
}

}  // namespace pierule
