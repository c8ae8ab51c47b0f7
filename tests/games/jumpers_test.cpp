#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("Lines of Action has the published perft counts") {
  CHECK(Position("lines-of-action")->perft(4, {}) == 1563208);
}

TEST_CASE("Lines of Action and the flag games conform with every option") {
  check_conforms("lines-of-action", 5);
  check_conforms("lines-of-action(size=4)", 20);
  check_conforms("lines-of-action(size=4, turns=dagger)", 20);
  for (const char* spec : {"lines-of-action(size=13", "lines-of-action(size=9, turns=12*",
                           "lines-of-action(size=13, optional_friends=true",
                           "flag-grid(size=7, turns=progressive", "flag-grid(size=11, turns=dagger",
                           "flag-grid(size=13, optional_friends=true", "flag-it(turns=134*"})
    check_conforms(std::string(spec) + ", max_moves=120)", 2);
  check_spec_refused("flag-grid(size=8)", "size must be odd");
}

TEST_CASE("optional friends allow every distance from the enemies' count to the whole count") {
  const Position position("lines-of-action(optional_friends=true)", "b1-b2");
  CHECK_FALSE(position.allows("h2-d2"));
  for (const char* move : {"h2-g2", "h2-f2", "h2-e2"}) CHECK(position.allows(move));
}

TEST_CASE("the dagger's holder may decline a second move, or make it and hand the dagger over") {
  const std::string spec = "lines-of-action(turns=dagger)";
  CHECK_FALSE(Position(spec, "b1-b3").allows("pass"));
  CHECK(Position(spec, "b1-b3 a2-c2 pass g1-g3")->to_move() == Colour::One);
  CHECK(Position(spec, "b1-b3 a2-c2 a7-c7 g1-g3").allows("pass"));
}

TEST_CASE("the flag goes with its carrier") {
  const auto flag = [](const Position& position) { return position->scene().notes.back(); };
  CHECK(flag(Position("flag-grid")) == "flag: e5");
  Position position("flag-grid(size=7, optional_friends=true)", "b6-c5 a3-a2 c5-d4 a2-a3");
  CHECK(flag(position) == "flag: d4");
  CHECK(flag(position.play("d4-e4")) == "flag: e4");
  position.play("a3-a2 e4-f5 a2-a3 f5-g6 a3-a2");
  CHECK_FALSE(position->over());
  CHECK(position.play("g6-g7")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("in Lines of Action a blocked player passes") {
  Position position("lines-of-action(size=4)",
                    "c4-a2 d3-d1 b1-c2 a3-b3 b4-d2 b3-b2 d2-c3 d1-d2 c2-b3 d2-d1 a2-c4 d1-d2");
  CHECK_FALSE(position.allows("pass"));
  CHECK(position.play("c4-d3").moves() == std::set<std::string>{"pass"});
  CHECK(position.play("pass")->to_move() == Colour::Zero);
  CHECK_FALSE(position->over());
}

TEST_CASE("a capture that connects the opponent loses, unless it connects the mover too") {
  CHECK(Position("lines-of-action(size=4)", "b1-b3 a3-c1")->outcome() == Outcome::ZeroWins);
  const Position both("lines-of-action(size=4)", "b1-b3 a2-c2 c1-a3");
  CHECK(both.cells_of(Colour::Zero) == "a3 b3 b4 c4");
  CHECK(both.cells_of(Colour::One) == "c2 d2 d3");
  CHECK(both->outcome() == Outcome::ZeroWins);
}
