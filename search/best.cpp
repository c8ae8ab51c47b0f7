#include "pierule/search/best.hpp"

#include "pierule/search/alphabeta/searcher.hpp"
#include "pierule/search/mcts/bots.hpp"
#include "pierule/search/mcts/searcher.hpp"
#include "pierule/search/neural/model.hpp"

namespace pierule {
namespace {

/// Alpha-beta visits about so many nodes in the time of one simulation.
constexpr std::int64_t nodes_for_a_sim = 4;

/// docs/strength.md has the matches behind this.
bool suits_alphabeta(const Game& game) {
  const Traits& traits = game.traits();
  return game.has_evaluation() && traits.trusted && traits.tactical && !game.conventions().misere;
}

class Best final : public Bot, public ClockListener {
 public:
  Best(const mcts::Limits& limits, neural::ModelPtr model)
      : limits_(limits), model_(std::move(model)) {}

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& stop) override {
    return searcher_for(state).choose(state, seed, stop);
  }
  Decision decide(const State& state, std::uint64_t seed, const std::stop_token& stop) override {
    return searcher_for(state).decide(state, seed, stop);
  }
  Analysis analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) override {
    return searcher_for(state).analyse(state, seed, stop);
  }
  std::optional<double> cost(const State& start) const override {
    return recipe_for(start.game()).make()->cost(start);
  }
  void reset() override {
    heard_.reset();
    if (searcher_) searcher_->reset();
  }
  void hear_clock(const Clocks& clock) override { heard_ = clock; }

  Description describe(const Game& game) const override {
    const BotRecipe recipe = recipe_for(game);
    Description description = recipe.make()->describe(game);
    description.played_by = recipe.options.full_spec().text();
    if (model_ && model_->lost) {
      description.idle.push_back({"model", "it lost its match against the untrained bot"});
    }
    return description;
  }

 private:
  Bot& searcher_for(const State& state) {
    if (state.game().serial() != game_serial_) {
      searcher_ = recipe_for(state.game()).make();
      game_serial_ = state.game().serial();
    }
    if (heard_) dynamic_cast<ClockListener&>(*searcher_).hear_clock(*heard_);
    return *searcher_;
  }

  BotRecipe recipe_for(const Game& game) const {
    if (model_) check_fit(*model_, game);
    const bool trained = model_ && !model_->lost;
    const bool priors = trained && std::holds_alternative<neural::ConvNet>(model_->network);
    const bool tactical = !priors && suits_alphabeta(game);

    Spec spec{tactical ? "alphabeta" : "mcts", {{"threads", std::to_string(limits_.threads)}}};
    const int most_megabytes = tactical ? alphabeta::Limits{}.megabytes : limits_.megabytes;
    spec.set("memory", std::to_string(std::min(limits_.megabytes, most_megabytes)));
    if (limits_.clocked) spec.set("time", std::string(by_the_clock));
    if (limits_.seconds) spec.set("time", number_text(*limits_.seconds));
    if (limits_.sims && tactical)
      spec.set("nodes", std::to_string(nodes_for_a_sim * *limits_.sims));
    if (limits_.sims && !tactical) spec.set("sims", std::to_string(*limits_.sims));
    if (trained) spec.set("model", "#" + model_->hash);
    return load_bot(spec.text());
  }

  mcts::Limits limits_;
  neural::ModelPtr model_;
  std::optional<Clocks> heard_;
  std::uint64_t game_serial_ = 0;
  std::unique_ptr<Bot> searcher_;
};

}  // namespace

BotEntry best_entry() {
  return {"best", "The strongest searcher for the game, with a model if it is given one.",
          [](Options& options) -> BotMaker {
            const mcts::Limits limits = mcts::read_limits(options);
            return [limits, model = neural::read_model_option(options)] {
              return std::make_unique<Best>(limits, model);
            };
          }};
}

}  // namespace pierule
