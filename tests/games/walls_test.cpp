#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

TEST_CASE("the wall races conform with every option") {
  for (const char* spec : {"walls(size=3)", "walls(size=5, turns=dagger, max_moves=100)",
                           "walls(size=3, turns=progressive)", "progressive-fences(size=3)",
                           "progressive-fences(size=5, l_walls=false, max_moves=100)"}) {
    check_conforms(spec, 3);
  }
  check_conforms("walls(size=15, max_moves=220)", 1);
  check_conforms("progressive-fences(size=15, max_moves=20)", 1);
  check_spec_refused("walls(size=4)", "size must be odd");
  check_spec_refused("progressive-fences(turns=12*)", "turns cannot be changed");
}

TEST_CASE("a wall may not close a loop, with or without the rim") {
  CHECK(Position("walls", "e1s f2e").moves().size() == 221);
  const Position position("walls", "e1s f1s d2e f2e j2e e2s k2s");
  CHECK(position.moves().size() == 212);
  for (const char* wall : {"f2s", "k1s", "e2e", "j1e"}) CHECK_FALSE(position.allows(wall));
}

TEST_CASE("a pawn jumps straight on if it can, and otherwise aside") {
  const std::string spec = "progressive-fences(size=3)";
  const std::string facing = "b1-b2 b3-a3 a3-b3";
  CHECK(Position(spec, facing).allows("b2-off"));
  CHECK_FALSE(Position(spec, facing).allows("b2-a3"));

  const Position walled(spec, "b1-b2 b4ew");
  CHECK_FALSE(walled.allows("b2-off"));
  CHECK((walled.allows("b2-a3") && walled.allows("b2-c3")));
}

TEST_CASE("a fence needs its own centre, and leaves both pawns a route") {
  const Position position("progressive-fences(size=3)", "b1-b2 b4ew");
  CHECK_FALSE(position.allows("c4ne"));  // Shuts the mover's own goal.
  CHECK(position.allows("c1ew"));        // Leaves colour 1 the exit from a1.
  CHECK(Position("progressive-fences", "f1-f2 f9ne").allows("g9ns"));
  CHECK_FALSE(Position("progressive-fences", "f1-f2 f9ne").allows("f9sw"));
  CHECK_FALSE(Position("progressive-fences(l_walls=false)", "f1-f2").allows("f9ne"));
}

TEST_CASE("the evaluation follows the race") {
  CHECK(Position("walls", "f1-f2 a1e f2-f3")->evaluate() > 0);
  CHECK(Position("walls", "a1e f11-f10 b1e f10-f9")->evaluate() < 0);
  CHECK(Position("progressive-fences(size=3)", "b1-b2 a1es")->evaluate() > 0.9);
}

TEST_CASE("the scene names the fences' centres, which the segments alone do not give away") {
  CHECK(Position("progressive-fences", "f1-f2 f9ne g9es")->scene().notes.back() ==
        "wall centres: f9 g9");
}
