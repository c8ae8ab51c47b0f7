// The first byte picks a game, and each line after it is a move.

#include <vector>

#include "checks.hpp"
#include "pierule/core/text.hpp"
#include "target.hpp"

void pierule::fuzz::try_input(std::string_view input) {
  static const std::vector<GamePtr> games = [] {
    std::vector<GamePtr> all;
    for (const std::string& name : catalogue().names()) all.push_back(load_game(name));
    return all;
  }();
  if (input.empty()) return;
  const Game& game = *games[static_cast<unsigned char>(input.front()) % games.size()];
  const auto state = game.start();
  for (const std::string& name : split(input.substr(1), "\n")) {
    try {
      const Move move = state->parse_move(name);
      require(game.move_name(move) == name, "a move is read by its own name");
      state->play(move);
    } catch (const IllegalMoveError&) {
      return;
    }
  }
}
