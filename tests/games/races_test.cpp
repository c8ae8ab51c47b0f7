#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;
using Names = std::set<std::string>;

TEST_CASE("the race games conform") {
  for (const char* spec : {"senet(pieces=1)", "senet(pieces=3)", "mehen(length=10)",
                           "mehen(length=11, pieces=6, bump=true)", "mehen(length=120, pieces=2)"})
    check_conforms(spec, 2);
}

TEST_CASE("senet's gate, water and rebirth") {
  Position position("senet(pieces=1)",
                    "roll0 c1-h1 roll0 h1-h2 roll0 h2-c2 roll0 c2-c3");  // On square 23.
  CHECK(position.play("roll4").moves() == Names{"c3-b2"});
  position.play("c3-b2 roll4 b2-c3 roll3 c3-f3 roll2 a1-c1 roll1 f3-g3");
  // Falling in forfeits the throw that a 1 earns.
  position.play("roll2 c1-e1");

  SECTION("a 4 bears off") {
    CHECK(position.play("roll4").moves() == Names{"g3-off"});
    CHECK(position.play("g3-off")->outcome() == Outcome::ZeroWins);
  }
  SECTION("any other throw offers square 15, and ends the turn") {
    CHECK(position.play("roll1").moves() == Names{"g3-f2", "pass"});
    CHECK(position.play("g3-f2 roll1")->to_move() == Colour::One);
  }
}

TEST_CASE("a senet hit exchanges the pieces, unless the enemy has a neighbour") {
  CHECK(Position("senet(pieces=1)", "roll2 c1-e1 roll4 a1-e1").cells_of(Colour::Zero) == "a1");
  // Colour 0 stands on 4 and 5, and colour 1 on 1 and 3.
  CHECK(Position("senet(pieces=2)", "roll2 b1-d1 roll3").moves() == Names{"c1-f1"});
}

TEST_CASE("a mehen piece stops at the head and comes back at twice the speed") {
  Position position("mehen(length=10)", "roll0 0-6 roll1 0-1 roll0");
  CHECK(position.moves() == Names{"6-10"});
  CHECK(position.play("6-10 roll1 1-2 roll3").moves() == Names{"10-16"});
  CHECK(position.play("10-16 roll1 2-3 roll4 16-20")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("mehen bumps a lone enemy, but not a pair") {
  const std::string spec = "mehen(length=10, pieces=2, bump=true)";
  CHECK(Position(spec, "roll3 0-3 roll3 0-3").cells_of(Colour::Zero) == "0");
  CHECK(Position(spec, "roll3 0-3 roll1 0-1 roll3 0-3 roll3 0-3").cells_of(Colour::Zero) == "3");
}

TEST_CASE("the mehen track is a spiral with the head in its middle") {
  const int length = GENERATE(10, 11, 70, 120);
  const Scene scene = Position("mehen(length=" + std::to_string(length) + ")")->scene();
  REQUIRE(std::ssize(scene.cells) == 2 * length + 1);
  std::set<std::pair<double, double>> points;
  for (int place = 0; place <= 2 * length; ++place) {
    const auto [column, row] = scene.cells[place].at;
    CHECK((points.emplace(column, row).second && column >= 0 && row >= 0));
    CHECK(column + scene.cells[2 * length - place].at.column == 2 * scene.cells[length].at.column);
    if (place == 0) continue;
    const Scene::Point before = scene.cells[place - 1].at;
    CHECK(std::abs(column - before.column) + std::abs(row - before.row) == 1);
  }
}
