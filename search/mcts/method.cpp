#include "pierule/search/mcts/method.hpp"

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

}  // namespace

Method textbook_method(const Game& game, double c) {
  return named_method(game, {.selection = "ucb1", .playout = "random"}, {.c = c});
}

Method best_method(const Game& game, const Preferences& preferences) {
  const Traits& traits = game.traits();
  const bool judged = preferences.evaluator || (game.has_evaluation() && traits.trusted);
  const std::uint32_t cutoff = preferences.cutoff.value_or(judged ? 0 : no_limit);

  Preferences chosen = preferences;
  if (chosen.selection == Preferences::automatic) {
    chosen.selection = suitable_selection(traits, cutoff);
  }
  if (chosen.playout == Preferences::automatic) {
    chosen.playout = sees_threats(game) ? "sharp" : "random";
  }

  Method method = named_method(game, chosen, {.c = chosen.c, .evaluated = cutoff < 100});
  method.cutoff = cutoff;
  if (cutoff != no_limit) {
    method.evaluator =
        (chosen.evaluator ? chosen.evaluator : evaluator_registry().find("auto").make)(game);
  }
  method.expand_after = method.selection->sharing() == Sharing::None ? 1 : 2;
  method.prove = chosen.prove;
  // A key does not tell apart histories, under which the same tree could hold illegal moves.
  method.reuse = chosen.reuse && !game.traits().remembers;
  // Where both sides keep to a cycle, a kept tree of evaluations would follow it to the move limit.
  method.cuts_cycles = method.reuse && cutoff == 0 && traits.default_limit > 0 && !traits.dice;
  return method;
}

}  // namespace pierule::mcts
