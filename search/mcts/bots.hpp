#pragma once

#include "pierule/search/bot.hpp"
#include "pierule/search/mcts/simulator.hpp"

namespace pierule::mcts {

/// The methods of the bots `uct` and `mcts`.
Method textbook_method(double c);
Method best_method(const Game& game);

BotEntry uct_entry();
BotEntry mcts_entry();

}  // namespace pierule::mcts
