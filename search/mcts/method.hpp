#pragma once

#include <memory>
#include <optional>
#include <string>

#include "pierule/search/description.hpp"
#include "pierule/search/evaluation.hpp"
#include "pierule/search/mcts/parts.hpp"

namespace pierule::mcts {

/// A cutoff from which playouts are never cut.
inline constexpr std::uint32_t endless_cutoff = 1'000'000;

/// The kind of search that one thread runs in one game.
struct Method {
  std::unique_ptr<Selection> selection;
  std::unique_ptr<Playout> playout;
  std::unique_ptr<FinalChoice> final_choice;
  std::uint32_t cutoff = no_limit;            ///< A playout's most moves.
  std::unique_ptr<Evaluator> evaluator = {};  ///< Judges the playouts that are cut short.
  int expand_after = 1;                       ///< The visits that a node has before its children.
  bool prove = false;                         ///< Whether to prove wins and losses.
  bool reuse = false;                         ///< Whether to keep the tree for later moves.
  bool cuts_cycles = false;    ///< Whether a repeated position stays a leaf. Needs `reuse`.
  bool counts_margin = false;  ///< Whether the evaluation of a playout's end adds to its result.
  /// Further playouts of each leaf, where the game plays several in one vector.
  int boards = 0;
  /// If the evaluator gives priors, the most leaves that it judges at once; and otherwise 0.
  int leaves = 0;
  float noise = 0;  ///< The share of the root's priors that is Dirichlet noise.
  Description description = {};
};

/// What the user chose of a method. The rest is chosen to suit the game.
struct Preferences {
  static constexpr std::string_view automatic = "auto";

  std::string selection{automatic};
  std::string playout{automatic};
  std::string choice = "visits";
  std::optional<double> c = {};
  std::optional<std::uint32_t> cutoff = {};
  EvaluatorMaker evaluator = {};  ///< If the user named one.
  bool prove = true;
  bool reuse = true;
  int batch = 16;
  float noise = 0;
  bool timed = false;  ///< Whether time is the only budget, so that nobody counts the playouts.
  bool model = false;  ///< Whether `evaluator` is a model, which no cutoff sets aside.
};

Method textbook_method(const Game& game, double c);
Method best_method(const Game& game, const Preferences& preferences = {});

/// About how many moves a simulation makes before it leaves the tree.
inline constexpr double moves_in_tree = 4;

/// Roughly the microseconds that a simulation takes in a game from `start`.
double simulation_cost(const Method& method, const State& start);

}  // namespace pierule::mcts
