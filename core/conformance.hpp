#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "pierule/core/game.hpp"

namespace pierule {

/// Plays `games` random games and holds every position against the contract of `Rules`. Gives each
/// kind of fault once, in plain words and with the moves that lead to it; nothing if all is well.
std::vector<std::string> check_conformance(const Game& game, int games, std::uint64_t seed,
                                           const std::stop_token& stop = {});

}  // namespace pierule
