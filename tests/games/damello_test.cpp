#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("damello conforms with each set of red cells") {
  check_conforms("damello(red=symmetric)", 2);
  check_conforms("damello(red=none)", 2);
}

TEST_CASE("a damello jump is compulsory") {
  Position position("damello", "e2-e3 e8-e7 e3-e4 e7-e6 e4-e5");
  CHECK(position.moves() == std::set<std::string>{"e6-e4"});
  CHECK(position.play("e6-e4").cells_of(Colour::Zero).find("e5") == std::string::npos);
}

TEST_CASE("a red cell destroys the piece that lands on it") {
  const std::string moves = "d2-d3 i8-i7 d3-d4 i7-i6 d4-d5";
  CHECK(Position("damello", moves).cells_of(Colour::Zero).find("d5") == std::string::npos);
  CHECK(Position("damello(red=none)", moves).cells_of(Colour::Zero).find("d5") !=
        std::string::npos);
}

TEST_CASE("damello converts a flanked soldier") {
  Position position("damello", "a2-a3 c8-c7 a3-a4 c7-c6 a4-a5 i8-i7 d2-d3 i7-i6 d3-d4 c6-b5");
  CHECK(position.cells_of(Colour::Zero).find("b5") == std::string::npos);
  CHECK(position.play("d4-c5").cells_of(Colour::Zero).find("b5") != std::string::npos);
  CHECK(position.cells_of(Colour::One).find("b5") == std::string::npos);
}
