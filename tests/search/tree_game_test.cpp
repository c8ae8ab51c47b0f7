#include "tests/search/tree_game.hpp"

#include "tests/catch.hpp"

using namespace pierule;
using namespace pierule::trees;

TEST_CASE("the oracle gives the values of trees that can be worked out by eye") {
  const auto worth = [](const Tree& tree, const std::string& conventions = "") {
    return expectimax(*tree_game(tree, conventions)->start(), Player::First);
  };
  const Tree won = wins(Colour::Zero);
  const Tree lost = wins(Colour::One);

  CHECK(worth(zero({zero({lost, won})})) == 1);
  CHECK(worth(zero({one({lost, won})})) == -1);
  CHECK(worth(zero({draw(), dice({{0.75, won}, {0.25, lost}})})) == 0.5);
  CHECK(worth(zero({one({won})})) == 1);
  CHECK(worth(zero({one({won})}), "swap=true") == -1);
  CHECK(worth(zero({one({won})}), "misere=true") == -1);
  CHECK(worth(zero({one({won})}), "max_moves=1") == 0);
}
