#include "pierule/search/mcts/method.hpp"

#include <algorithm>

namespace pierule::mcts {
namespace {

Method named_method(const Game& game, const Preferences& chosen, const Tuning& tuning) {
  const Registries& all = registries();
  return {.selection = all.selections.find(chosen.selection).make(game, tuning),
          .playout = all.playouts.find(chosen.playout).make(game, tuning),
          .final_choice = all.choices.find(chosen.choice).make(game, tuning)};
}

const char* suitable_selection(const Traits& traits, std::uint32_t cutoff) {
  if (traits.dice) return "ucb1";
  if (cutoff == 0) return "minimax";
  return traits.ordered ? "ucb1" : "grave";
}

const char* suitable_playout(const Game& game) {
  if (has_sense(game)) return "sensible";
  return sees_threats(game) ? "sharp" : "random";
}

/// Whether a playout fills the board and looks for a connection, as a vector can for several.
bool fills_boards(const Game& game) {
  Network network;
  return game.start()->network(Colour::Zero, network);
}

/// The options whose values make no difference to this method.
std::vector<Description::Idle> idle_options(const Game& game, const Preferences& chosen,
                                            const Method& method, bool batches) {
  std::vector<Description::Idle> idle;
  const auto idle_if = [&](bool unused, const char* option, const char* reason) {
    if (unused) idle.push_back({option, reason});
  };
  const std::uint32_t cutoff = method.cutoff;
  idle_if(!batches, "batch", "only a model in Python is asked in batches");
  idle_if(method.leaves > 0, "cutoff", "a model judges each leaf, and nothing is played out");
  idle_if(method.leaves > 0, "playout", "a model judges each leaf, and nothing is played out");
  idle_if(method.leaves == 0 && cutoff == 0, "playout",
          "cutoff is 0, so nothing is played out; give a cutoff");
  idle_if(cutoff > 0 && chosen.playout == "sharp" && !sees_threats(game), "playout",
          "this game points out no threats, so the playouts are uniform");
  idle_if(cutoff > 0 && chosen.playout == "sensible" && !has_sense(game), "playout",
          "this game has no sensible moves of its own, so the playouts are uniform");
  idle_if(method.leaves == 0 && chosen.noise > 0, "noise", "only a model gives priors");
  idle_if(cutoff == no_limit, "evaluator", "every playout is played to its end");
  idle_if(chosen.selection == "ucb1-tuned", "c", "ucb1-tuned has no such weight");
  idle_if(game.traits().remembers, "reuse", "no tree is kept where the rules read the history");
  return idle;
}

auto resolved_options(const Game& game, const Preferences& chosen, const Method& method) {
  decltype(Description::resolved) resolved{
      {"select", chosen.selection},
      {"playout", chosen.playout},
      {"cutoff", std::to_string(std::min(method.cutoff, endless_cutoff))},
      {"reuse", method.reuse ? "true" : "false"}};
  if (const auto c = method.selection->weight()) resolved.emplace_back("c", number_text(*c));
  if (!chosen.evaluator) {
    resolved.emplace_back("evaluator", method.evaluator ? best_evaluator_name(game) : "none");
  }
  return resolved;
}

/// A random game from `start` that is always the same, as its length and its most legal moves.
std::pair<double, double> sample_game(const State& start) {
  const int longest = start.game().traits().hosted ? 2000 : 10'000;
  const std::unique_ptr<State> state = start.clone();
  MoveList moves = start.game().move_list();
  std::vector<int> widths;
  for (int number = 1;; ++number) {
    state->moves(moves);
    widths.push_back(moves.size());
    if (state->over() || number > longest) break;
    Random random(derive_seed(1, number));
    state->play(state->random_move(random));
  }
  int widest = 0;
  for (std::size_t i = 0; i < widths.size(); i += widths.size() / 8 + 1) {
    widest = std::max(widest, widths[i]);
  }
  return {widths.size(), widest};
}

}  // namespace

Method textbook_method(const Game& game, double c) {
  return named_method(game, {.selection = "ucb1", .playout = "random"}, {.c = c});
}

Method best_method(const Game& game, const Preferences& preferences) {
  const Traits& traits = game.traits();
  const bool judged = preferences.evaluator || (game.has_evaluation() && traits.trusted);
  std::uint32_t cutoff = preferences.cutoff.value_or(judged ? 0 : no_limit);
  std::unique_ptr<Evaluator> evaluator;
  if (cutoff != no_limit || preferences.model) {
    evaluator = preferences.evaluator ? preferences.evaluator(game) : best_evaluator(game);
  }
  const std::optional<Guidance> guidance = evaluator ? evaluator->guidance() : std::nullopt;
  const bool batches = guidance && guidance->batches;
  if (guidance) cutoff = 0;

  Preferences chosen = preferences;
  if (chosen.selection == Preferences::automatic) {
    chosen.selection = guidance ? "puct" : suitable_selection(traits, cutoff);
  }
  if (chosen.playout == Preferences::automatic) chosen.playout = suitable_playout(game);

  Method method = named_method(
      game, chosen,
      {.c = chosen.c, .evaluated = cutoff < 100, .guidance = guidance.value_or(Guidance{})});
  method.cutoff = cutoff;
  if (cutoff != no_limit) method.evaluator = std::move(evaluator);
  method.expand_after = method.selection->sharing() == Sharing::None ? 1 : 2;
  if (guidance) {
    method.leaves = batches ? chosen.batch : 1;
    method.expand_after = 0;
    method.noise = chosen.noise;
  }
  if (chosen.timed && cutoff == no_limit && chosen.playout == "random" && fills_boards(game))
    method.boards = 8;
  method.prove = chosen.prove;
  // A key does not tell apart histories, under which the same tree could hold illegal moves.
  method.reuse = chosen.reuse && !game.traits().remembers && method.noise == 0;
  // Where both sides keep to a cycle, a kept tree of evaluations would follow it to the move limit.
  method.cuts_cycles = method.reuse && cutoff == 0 && traits.default_limit > 0 && !traits.dice;
  method.counts_margin = method.playout->advised() && has_sense(game) && game.has_evaluation();
  method.description = {idle_options(game, chosen, method, batches),
                        resolved_options(game, chosen, method)};
  return method;
}

double simulation_cost(const Method& method, const State& start) {
  const Game& game = start.game();
  const auto [length, widest] = sample_game(start);
  const double played = std::min<double>(length, method.cutoff);
  const double judging = (method.evaluator ? method.evaluator->cost() : 0) +
                         (played + moves_in_tree) * game.traits().surcharge;
  if (method.cutoff == 0) return judging + (game.traits().hosted ? 100 : 1 + widest / 100);
  if (game.traits().hosted) return judging + 20 * played;
  if (method.playout->advised()) return judging + 1 + 0.4 * played;
  if (method.cutoff == no_limit && game.conventions().max_moves == no_limit &&
      has_shortcut(start)) {
    return 0.5 + widest / 80 + played * game.traits().playout_step;
  }
  return judging + 1 + played * (0.08 + widest / 1200);
}

}  // namespace pierule::mcts
