#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("eugene conforms at each width") {
  check_conforms("eugene(size=3)", 10);
  for (const char* spec : {"eugene(size=8)", "eugene(size=9)", "eugene(size=11)"})
    check_conforms(spec, 1);
}

TEST_CASE("only enemy knights bar a drop in eugene") {
  Position position("eugene", "c3");
  CHECK(position.moves() == std::set<std::string>{"pass"});
  CHECK(position.play("pass").moves().size() == 16);
  CHECK(position.play("a1 pass").allows("b1"));
  CHECK_FALSE(position.allows("c2"));
}

TEST_CASE("a eugene stone slides once, and not through another") {
  Position position("eugene", "c3 pass c2");
  CHECK_FALSE(position.allows("c3-c1"));
  CHECK(position.play("c3-c5 e5 pass a1").allows("e5-d5"));
  CHECK_FALSE(position.allows("c5-b5"));
}
