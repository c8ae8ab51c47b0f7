#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

std::string fish_of(const std::string& spec) {
  std::string fish;
  for (const Scene::Space& cell : Position(spec)->scene().cells) fish += cell.label;
  return fish;
}

}  // namespace

TEST_CASE("the penguin games conform with every option") {
  std::string largest = "123112311231123";
  for (int row = 1; row < 15; ++row) largest += "/123112311231123";
  for (const char* spec : {"penguins(size=3, penguins=2)", "penguins(size=3, penguins=6)",
                           "penguins(size=8, penguins=6)", "fish(layout=1/1, penguins=1)",
                           "fish(layout=1/1/2/0/3/1, penguins=1, double=true)",
                           "fish(layout=011/131/11, penguins=2)", "fish(deal=3, double=true)"}) {
    check_conforms(spec, 2);
  }
  check_conforms("fish(penguins=6, layout=" + largest + ")", 1);
}

TEST_CASE("a penguin does not slide in the turn of its drop") {
  const Position position("penguins", "f7 f5 i4 i2 e5 c7");
  CHECK(position.allows("i4-g6"));
  CHECK_FALSE(position.allows("c7-c8"));
}

TEST_CASE("Fish skips a stuck player, and breaks a tie by tiles") {
  CHECK(Position("fish(layout=1/1, penguins=1)", "a1 a2")->outcome() == Outcome::Draw);
  Position position("fish(layout=120111/0, penguins=1)", "a1 d1 a1-b1 d1-e1");
  CHECK(position->to_move() == Colour::One);
  CHECK(position.play("e1-f1")->outcome() == Outcome::OneWins);
}

TEST_CASE("a deal of Fish is the same everywhere") {
  CHECK(fish_of("fish(deal=1)") == "311223231221121233112121131221211213231111211111232221121113");
  CHECK(fish_of("fish(deal=2)") != fish_of("fish(deal=1)"));
  CHECK(fish_of(load_game("fish(deal=1)")->options().full_spec().text()) ==
        fish_of("fish(deal=1)"));
  CHECK(load_game("fish(deal=1)")->options().short_spec().text() == "fish(deal=1)");
  check_spec_refused("fish(deal=1, layout=1111/1111)", "either deal or layout");
}

TEST_CASE("a bad layout is refused") {
  for (const std::string layout :
       {"11111111", "1111//1111", "1111/1111/", "1111111111111111/1", "''"}) {
    check_spec_refused("fish(layout=" + layout + ")", "2 to 15 rows of 1 to 15 digits");
  }
  check_spec_refused("fish(layout=1114/1111)", "only the digits 0 to 3");
  check_spec_refused("fish(layout=1112/1111)", "needs 8 tiles with one fish, but the layout has 7");
}

TEST_CASE("a sunk tile stays in the scene, as a hole") {
  const Scene scene = Position("fish(layout=120111/3, penguins=1)", "a1 d1 a1-b1")->scene();
  std::string cells;
  for (const Scene::Space& cell : scene.cells) cells += cell.name + cell.label + " ";
  CHECK(cells == "a1x b1 d1 e11 f11 a23 ");
  CHECK(scene.cells.front().special);
}
