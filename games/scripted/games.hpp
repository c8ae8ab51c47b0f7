#pragma once

// Games whose rules are a `Script`. docs/board-games.md says how they play.

#include <stop_token>

#include "pierule/games/scripted/moves.hpp"
#include "pierule/games/scripted/script.hpp"

namespace pierule::scripted {

/// What a whole game declares beyond its `Script`.
struct Equipment {
  struct Piece {
    std::string name;
    std::string label;
  };

  std::vector<Action> actions;
  std::vector<Piece> pieces;
  std::vector<int> faces;  ///< Of the dice, with their
  std::vector<double> odds;
  bool throws_each_turn = false;
  ByColour<Plane> homes;
  std::uint32_t default_limit = 0;
};

/// Reads the option `turns`, and those that every game has.
GamePtr make_board_game(std::shared_ptr<const Script> script, Equipment equipment,
                        Options& options);

/// A stone game with one more rule. `base` has no swap, no misère and no move limit.
GamePtr make_amended_game(std::shared_ptr<const Script> script, GamePtr base, Options& options);

/// The places in a game's layout of the symmetries under which random games play alike. Each
/// position that is tried uses up 20 of the `effort`, and one more for each of its moves.
std::vector<int> lawful_symmetries(const Game& game, int effort, const std::stop_token& stop);

}  // namespace pierule::scripted
