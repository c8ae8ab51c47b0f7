#pragma once

#include "pierule/search/bot.hpp"

namespace pierule::mcts {

BotEntry uct_entry();
BotEntry mcts_entry();

}  // namespace pierule::mcts
