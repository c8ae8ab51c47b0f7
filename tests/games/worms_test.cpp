#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("the worms conform with every option") {
  for (const char* spec :
       {"orouborus(size=3, line=6)", "orouborus(size=8, line=6)",
        "orouborus(size=3, line=4, forcing=false)", "squaruborus(size=4, line=3)",
        "squaruborus(size=4, line=6)", "squaruborus(size=14, line=6)"}) {
    check_conforms(spec, 5);
  }
  check_spec_refused("squaruborus(size=7)", "size must be even");
}

TEST_CASE("the centre stone of Orouborus counts in colour 1's lines") {
  CHECK(Position("orouborus", "e5-e4 e5-e6 e4-d5 e6-f5")->outcome() == Outcome::OneWins);
}

TEST_CASE("a head with one exit leaves the opponent's stone and steps again") {
  const std::string corner = "c3-c2 c3-c4 c2-d1 c4-b4 d1-d2 b4-a4 d2-e1 a4-a5";
  CHECK(Position("orouborus(size=3, line=6, forcing=false)", corner)->to_move() == Colour::Zero);
  Position position("orouborus(size=3, line=6)", corner);
  CHECK(position->to_move() == Colour::One);
  CHECK(position.moves() == std::set<std::string>{"a5-b5", "e1-e2"});
  position.play("e1-e2");
  CHECK(position.cells_of(Colour::Zero) == "a4 c2 c4 d2 e2");
  CHECK(position.moves() == std::set<std::string>{"e2-d3", "e2-e3"});
}

TEST_CASE("Squaruborus opens with any two central cells") {
  Position position("squaruborus", "d4");
  CHECK(position.moves() == std::set<std::string>{"d5", "e4", "e5"});
  CHECK(position.play("e5")->to_move() == Colour::One);
}
