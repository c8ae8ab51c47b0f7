#include "pierule/search/mcts/bots.hpp"

#include "pierule/search/budget.hpp"
#include "pierule/search/mcts/searcher.hpp"
#include "pierule/search/neural/model.hpp"

namespace pierule::mcts {
namespace {

template <class Part>
std::string read_part(Options& options, std::string_view name, const std::string& fallback,
                      const Registry<PartEntry<Part>>& registry, std::string_view help) {
  std::vector<std::string> names = registry.names();
  if (fallback == Preferences::automatic) names.insert(names.begin(), fallback);
  return options.choice(name, fallback, names, help);
}

Preferences read_preferences(Options& options) {
  const Registries& all = registries();
  Preferences chosen;
  chosen.selection = read_part(options, "select", chosen.selection, all.selections,
                               "The rule by which the tree is descended.");
  chosen.c = options.optional_number("c", std::nullopt, 0, 100,
                                     "The weight of exploration; none leaves it to the rule.");
  chosen.playout = read_part(options, "playout", chosen.playout, all.playouts,
                             "How the moves beyond the tree are picked.");
  const auto cutoff = options.optional_integer(
      "cutoff", std::nullopt, 0, 1'000'000'000,
      "Moves after which a playout is judged by the evaluator; none suits it to the game.");
  if (cutoff)
    chosen.cutoff = *cutoff < endless_cutoff ? static_cast<std::uint32_t>(*cutoff) : no_limit;
  chosen.evaluator = read_named_evaluator(options);
  chosen.choice =
      read_part(options, "choice", chosen.choice, all.choices, "Which move is played in the end.");
  chosen.prove = options.flag("prove", chosen.prove, "Whether wins and losses are proven.");
  chosen.reuse = options.flag("reuse", chosen.reuse, "Whether the tree is kept between moves.");
  chosen.batch = options.integer("batch", chosen.batch, 1, 4096,
                                 "Leaves for each call of an evaluator in Python.");
  // Unless it is given it stays out of the spec, which results files compare.
  if (options.given("noise")) {
    chosen.noise = static_cast<float>(
        options.number("noise", 0, 0, 1, "The share of noise in a model's priors at the root."));
  }
  return chosen;
}

BotMaker searchers(const Limits& limits, const MethodMaker& make_method) {
  return [=] { return std::make_unique<Searcher>(limits, make_method); };
}

}  // namespace

Limits read_limits(Options& options) {
  Limits limits;
  limits.clocked = read_clocked(options);
  if (!limits.clocked) limits.seconds = read_time(options);
  const bool timed = limits.clocked || limits.seconds;
  const auto usual_sims = timed ? std::nullopt : std::optional<std::int64_t>(1000);
  limits.sims =
      options.optional_integer("sims", usual_sims, 1, 2'000'000'000, "Simulations for each move.");
  if (!limits.sims && !timed) options.refuse("sims and time cannot both be none");
  limits.threads =
      options.integer("threads", limits.threads, 0, 256, "Threads that search; 0 is all cores.");
  limits.megabytes = options.integer("memory", limits.megabytes, 1, most_megabytes,
                                     "Megabytes that the tree may fill before it is pruned.");
  return limits;
}

BotEntry uct_entry() {
  return {"uct", "Textbook UCT with random playouts: a baseline that never changes.",
          [](Options& options) {
            const Limits limits = read_limits(options);
            const double c = options.number("c", 1.414, 0, 100, "The weight of exploration.");
            return searchers(limits, [c](const Game& game) { return textbook_method(game, c); });
          }};
}

BotMaker configure(Options& options, const EvaluatorMaker& model) {
  const Limits limits = read_limits(options);
  Preferences chosen = read_preferences(options);
  chosen.timed = !limits.sims;
  const neural::ModelPtr trained = neural::read_model_if_given(options);
  if (trained && (model || chosen.evaluator))
    options.refuse("give a model or an evaluator, not both");
  if (model || trained) {
    chosen.evaluator = trained ? evaluator_of(trained) : model;
    chosen.model = true;
  }
  return searchers(limits, [chosen](const Game& game) { return best_method(game, chosen); });
}

BotEntry mcts_entry() {
  return {"mcts", "Monte Carlo tree search with the parts that suit the game.",
          [](Options& options) { return configure(options); }};
}

}  // namespace pierule::mcts
