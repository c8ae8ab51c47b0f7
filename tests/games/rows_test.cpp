#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("the games on one row conform") {
  for (const char* spec :
       {"alak(length=1)", "alak(length=4)", "alak(length=26)", "cherry(length=1)",
        "cherry(length=26)", "push-wood(length=2, stones=1)", "push-wood(ko=stones)",
        "push-wood(length=26, stones=13)", "push-wood(length=26, stones=9, ko=stones)"})
    check_conforms(spec, 5);
  check_spec_refused("push-wood(length=7, stones=4)", "out of range (1 to 3)");
}

TEST_CASE("an alak drop captures on both sides, and bans the cells for one move") {
  Position position("alak(length=7)", "d1 a1 g1 c1 b1");
  CHECK(position.cells_of(Colour::One).empty());
  CHECK(position.moves() == std::set<std::string>{"e1", "f1"});
  CHECK(position.play("e1").moves() == std::set<std::string>{"a1", "c1", "f1"});
}

TEST_CASE("an alak stone dropped between enemies stays") {
  CHECK(Position("alak", "a1 k1 c1 b1").cells_of(Colour::One) == "b1 k1");
}

TEST_CASE("a cherry is safe when the cell that would capture it is taken or banned") {
  CHECK_FALSE(Position("cherry", "a1")->over());
  CHECK(Position("cherry", "c1 b1 a1")->outcome() == Outcome::ZeroWins);
  CHECK(Position("cherry(length=1)", "a1")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("push-wood's ko bars one push, or every push of the same stones") {
  const std::string moves = "a1-f1 i1-e1 f1-d1";
  const Position position("push-wood(stones=1)", moves);
  CHECK(position.moves() == std::set<std::string>{"c1-a1", "c1-b1", "c1-off", "c1-d1", "c1-f1",
                                                  "c1-g1", "c1-h1", "c1-i1", "c1-out"});
  CHECK(Position("push-wood(stones=1, ko=stones)", moves).moves() ==
        std::set<std::string>{"c1-a1", "c1-b1", "c1-off"});
}

TEST_CASE("in push-wood the player to move loses on an empty row") {
  CHECK_FALSE(Position("push-wood(stones=1)", "a1-off")->over());
  CHECK(Position("push-wood(stones=1)", "a1-off i1-h1")->outcome() == Outcome::OneWins);
  CHECK(Position("push-wood(stones=1)", "a1-f1 i1-e1 f1-out")->outcome() == Outcome::ZeroWins);
}
