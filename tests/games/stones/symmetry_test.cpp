// A game and its mirror image share their canonical keys.

#include <cctype>

#include "pierule/core/grid.hpp"
#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

/// A move's name with its cells mapped, and with the first two exchanged if `exchange` is set.
std::string image_of(std::string name, const Grid& grid, const CellMap& map, bool exchange) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i + 1 < name.size(); ++i) {
    if (std::isdigit(name[i + 1]) == 0) continue;
    name.replace(i, 2, grid.name(map[grid.named(name.substr(i, 2))]));
    places.push_back(i);
  }
  if (exchange && places.size() > 1) {
    for (const int i : {0, 1}) std::swap(name[places[0] + i], name[places[1] + i]);
  }
  return name;
}

/// Whether random games and their images agree throughout.
bool mirrors(const std::string& spec, const Grid& grid, const CellMap& map) {
  Random random(1);
  for (int game = 0; game < 8; ++game) {
    Position position(spec);
    Position image(spec);
    while (!position->over() && position->moves_played() < 60) {
      const std::string move = position.game->move_name(position->random_move(random));
      std::string twin = image_of(move, grid, map, false);
      if (!image.allows(twin)) twin = image_of(move, grid, map, true);
      if (!image.allows(twin)) return false;
      if (position.play(move)->canonical_key() != image.play(twin)->canonical_key()) return false;
      REQUIRE(position->outcome() == image->outcome());
    }
  }
  return true;
}

}  // namespace

TEST_CASE("the symmetries of a game are those of its board that keep its parts") {
  const Grid square = Grid::squares(4, 4);
  const Grid rhombus = Grid::rhombus(4, 4);
  for (const auto& [spec, grid, expected] : std::vector<std::tuple<std::string, Grid, int>>{
           {"hex(size=4)", rhombus, 2},
           {"tri-hex(size=4)", rhombus, 2},
           {"dozer-hex(size=4)", rhombus, 2},
           {"three-two-hex(width=5, height=3)", Grid::rhombus(5, 3), 2},
           {"y(size=5)", Grid::triangle(5), 6},
           {"free-y(size=2)", Grid::band(4, 1, 4), 6},
           {"moku-go(size=3)", Grid::hexagon(3), 12},
           {"go(size=4)", square, 8},
           {"sesqui-go(size=4)", square, 8},
           {"dagger-go-6-moku(size=4, line=4, stiletto=true)", square, 8},
           {"gomoku(size=4, turns=134*, apart=quadrants)", square, 8},
           {"gomoku(width=5, height=3)", Grid::squares(5, 3), 4},
           {"sesqui(size=4)", square, 4},
           {"quax(size=4)", square, 4},
           {"quikquax(size=4)", square, 4},
           {"triangle-quadrex(size=4)", square, 4},
           {"quadratoll(size=4)", square, 4}}) {
    CAPTURE(spec);
    int found = 0;
    for (const CellMap& map : grid.symmetries()) found += int{mirrors(spec, grid, map)};
    CHECK(found == expected);
    CHECK(load_game(spec)->traits().symmetries == expected);
  }
  CHECK(load_game("go(blocked=a1)")->traits().symmetries == 2);
}

TEST_CASE("a ko is part of the key, and turns with the board") {
  const Position ko("go(size=4)", "b1 c1 a2 d2 b3 c3 a4 b2 c2");
  CHECK(ko->canonical_key() ==
        Position("go(size=4)", "a2 a3 b1 b4 c2 c3 d1 b2 b3")->canonical_key());
  CHECK(ko->canonical_key() !=
        Position("go(size=4)", "b1 c1 a2 d2 b3 c3 a4 pass c2")->canonical_key());
}
