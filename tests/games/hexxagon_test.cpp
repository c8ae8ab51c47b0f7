#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("the Hexxagons conform with every option") {
  for (const char* options : {"size=3", "size=3, holes=true", "size=8, max_moves=40",
                              "size=3, turns=dagger", "size=4, turns=progressive, holes=true"}) {
    check_conforms(std::string("hexxagon(") + options + ")", 2);
  }
  check_conforms("tricoleur-hexxagon(size=4)", 3);
  check_conforms("tricoleur-hexxagon(size=4, chain=true)", 3);
  check_conforms("tricoleur-hexxagon(size=8, max_moves=20)", 1);
  check_spec_refused("tricoleur-hexxagon(turns=12*)", "turns cannot be changed");
}

TEST_CASE("a Hexxagon piece jumps over a hole, and converts what it touches") {
  Position position("hexxagon(size=3, holes=true)", "e1-c3");
  CHECK(position.cells_of(Colour::Zero) == "a3 c3 c5");
  CHECK_FALSE(position.allows("c2"));
  position.play("b2");
  CHECK(position.cells_of(Colour::One) == "a3 a5 b2 c1 e3");
}

TEST_CASE("Hexxagon's dagger changes hands only when it is used") {
  Position position("hexxagon(turns=dagger)", "h1");
  CHECK_FALSE(position.allows("pass"));
  CHECK(position.play("d2 pass i2 c3")->to_move() == Colour::One);
  CHECK(position.play("b4 h2")->to_move() == Colour::Zero);
}

TEST_CASE("Tricoleur's second move may use the first one's piece only with chain") {
  CHECK_FALSE(Position("tricoleur-hexxagon", "b9=A k4=A").allows("k3=A"));
  CHECK(Position("tricoleur-hexxagon(chain=true)", "b9=A k4=A").allows("k3=A"));
}

TEST_CASE("Tricoleur ends after two turns of nothing but pass") {
  CHECK(Position("tricoleur-hexxagon", "pass pass")->outcome() == Outcome::Draw);
  Position position("tricoleur-hexxagon", "pass k4=A pass pass");
  CHECK_FALSE(position->over());
  CHECK(position.play("pass")->outcome() == Outcome::OneWins);
}

TEST_CASE("a Tricoleur turn must leave the opponent room") {
  const Position position("tricoleur-hexxagon(size=4)",
                          "d3=B f4=A a5=B f1=B d5=C b6=B b4=B c3=B e1=A f5=A a6=B e4=C b4=A c7=B "
                          "d6=A c5=A d4=B a6-b7 a6=B f2=B c4=A g3=A e6=A g2=C");
  CHECK(position.allows("a4-c2"));  // Frees a cell that colour 1 can jump to.
  for (const char* move : {"pass", "c2=B", "e1-c2"}) CHECK_FALSE(position.allows(move));
}
