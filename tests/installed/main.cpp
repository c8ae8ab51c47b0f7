#include <iostream>

#include "pierule/games/catalogue.hpp"
#include "pierule/search/arena.hpp"

int main() {
  const pierule::GamePtr game = pierule::load_game("hex(size=5)");
  const auto start = game->start();
  const pierule::Series series{
      .start = start.get(),
      .bots = {pierule::load_bot("mcts(sims=200)").make, pierule::load_bot("random").make},
      .seed = 1};

  int wins = 0;
  for (const auto& result : pierule::play_games(series, 0, 10, {.threads = 2})) {
    wins += result.winner == pierule::Player::First ? 1 : 0;
  }
  std::cout << "mcts won " << wins << " of 10\n";
  return wins >= 9 ? 0 : 1;
}
