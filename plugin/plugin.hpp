#pragma once

#include <vector>

#include "pierule/games/catalogue.hpp"
#include "pierule/search/bot.hpp"
#include "pierule/search/evaluation.hpp"
#include "pierule/search/mcts/parts.hpp"
#include "pierule/stamp.hpp"

namespace pierule {

/// What a plugin adds. The host registers all of it, or none.
struct Plugin {
  std::vector<GameEntry> games;
  std::vector<BotEntry> bots;
  std::vector<EvaluatorEntry> evaluators;
  std::vector<mcts::PartEntry<mcts::Selection>> selections;
  std::vector<mcts::PartEntry<mcts::Playout>> playouts;
  std::vector<mcts::PartEntry<mcts::FinalChoice>> choices;
};

}  // namespace pierule

/// Begins the one function of a plugin, which fills in a `Plugin`:
///
///     PIERULE_PLUGIN(plugin) { plugin.games.push_back({...}); }
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PIERULE_PLUGIN(plugin)                                                  \
  extern "C" [[gnu::visibility("default")]] const char pierule_plugin_stamp[] = \
      PIERULE_STAMP_MARK PIERULE_STAMP;                                         \
  extern "C" [[gnu::visibility("default")]] void pierule_plugin(::pierule::Plugin& plugin)
// NOLINTEND(bugprone-macro-parentheses)
