#include "pierule/search/bot.hpp"

#include <mutex>

#include "pierule/search/alphabeta/searcher.hpp"
#include "pierule/search/mcts/bots.hpp"

namespace pierule {
namespace {

class RandomBot final : public Bot {
 public:
  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    Random random(seed);
    return state.random_move(random);
  }
};

void add_built_in_bots(Registry<BotEntry>& bots) {
  bots.add({"random", "Plays a uniformly random legal move.",
            [](Options&) -> BotMaker { return [] { return std::make_unique<RandomBot>(); }; }});
  bots.add(mcts::uct_entry());
  bots.add(mcts::mcts_entry());
  bots.add(alphabeta::alphabeta_entry());
}

}  // namespace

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

}  // namespace pierule
