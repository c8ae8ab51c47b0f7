// The stone games, each a declaration of its parts.

#include "pierule/games/catalogue.hpp"
#include "pierule/games/stones/recipe.hpp"

namespace pierule {

void add_stone_games(Catalogue& games) {
  using namespace stones;
  const auto add = [&](const char* name, const char* title, const char* credit, const char* rules,
                       const Recipe& recipe) {
    games.add({name, title, credit, rules,
               [recipe](Options& options) { return make_stone_game(recipe, options); }});
  };

  add("hex", "Hex", "Piet Hein, 1942",
      "Drop a stone on any empty cell. Colour 0 wins by joining the top and bottom edges, colour 1 "
      "the left and right.",
      {.board = Shape::Rhombus, .size = {11, 2, 19}, .connect = Connect::TopBottom});

  add("three-two-hex", "3/2 Hex", "Published on Trabsact Sagme Diaries, 2008",
      "Colour 0 drops two stones a turn, and must join the top and bottom of a long strip before "
      "its deadline. Colour 1 drops three to prevent that. The stones of one turn must stay in "
      "different groups.",
      {.board = Shape::Rhombus,
       .size = {0, 2, 19},
       .width = 18,
       .height = 7,
       .turns = "(23)*",
       .apart = Apart::Groups,
       .connect = Connect::TopBottom,
       .deadline = 20});

  add("tri-hex", "Tri-Hex", "Published on Trabsact Sagme Diaries, 2009",
      "Hex with triangular tiles of two own stones and one of the opponent's. A tile may overlap "
      "stones of the right colours if it fills a cell that no whole tile could cover.",
      {.board = Shape::Rhombus,
       .size = {13, 2, 19},
       .tile = Tile::Triangle,
       .connect = Connect::TopBottom});

  add("dozer-hex", "Flat-Earth Dozer-Hex", "Bill Taylor and João Pedro Neto, 2008",
      "Hex in which, instead of a drop, a line of stones may advance by its length, less that of "
      "the enemy line that it pushes. Stones pushed over the edge are gone.",
      {.board = Shape::Rhombus, .size = {10, 2, 19}, .push = true, .connect = Connect::TopBottom});

  add("y", "Y", "Craige Schensted and Charles Titus, 1953",
      "Drop a stone on any empty cell. A group that touches all three sides wins.",
      {.board = Shape::Triangle, .size = {13, 2, 19}, .connect = Connect::ThreeSides});

  add("y-moku", "Y-Moku", "Published on Trabsact Sagme Diaries, 2008",
      "Y, in which five or more stones in a straight line win too.",
      {.board = Shape::Triangle,
       .size = {13, 2, 19},
       .connect = Connect::ThreeSides,
       .line = {5, 3, 8}});

  add("sesquy", "Sesquy", "João Pedro Neto and Bill Taylor, 2007",
      "Y in which a turn is at most one drop and one step to a neighbouring cell, in either order. "
      "Two passed turns draw.",
      {.board = Shape::Triangle,
       .size = {10, 2, 19},
       .turns = "sesqui",
       .connect = Connect::ThreeSides});

  add("free-y", "Free Y", "Bill Taylor, 2008",
      "Drop a stone on any empty cell. A group that reaches round more than half of the border "
      "wins.",
      {.board = Shape::NearHexagon, .size = {5, 2, 9}, .connect = Connect::Ring});

  add("sesqui", "Sesqui", "João Pedro Neto and Bill Taylor, 2007",
      "After an opening of one drop and then two, a turn is a drop beside a friendly stone and a "
      "queen's slide, neither of which may make a crosscut. Colour 0 joins top and bottom, colour "
      "1 left and right, diagonal steps included.",
      {.size = {8, 4, 19},
       .turns = "drop-slide",
       .move = Travel::Slide,
       .neighbours = 4,
       .stones = Recipe::scarce,
       .crosscuts = false,
       .connect = Connect::TopBottom,
       .paths = 8});

  add("quadrex", "Quadrex", "Bill Taylor, 2007",
      "Colour 0 joins left and right, colour 1 top and bottom, by orthogonal steps. When two "
      "diagonal stones have an enemy stone on one side, the cell on the other is filled for them.",
      {.size = {19, 3, 19}, .join = Join::Fill, .connect = Connect::LeftRight});

  add("quadratoll", "Quadratoll",
      "Published on Trabsact Sagme Diaries, 2009; the goal is that of Mark Steere's Atoll",
      "Quadrex within a ring of eight islands of alternating colours. Join two opposite islands "
      "of your colour; the path may run through your others.",
      {.size = {12, 4, 16}, .join = Join::Fill, .connect = Connect::Atoll});

  add("triangle-quadrex", "Triangle Quadrex", "Bill Taylor and João Pedro Neto, 2008",
      "Quadrex with L-shaped tiles, of which one end is the opponent's stone, and which may make "
      "no crosscut. Colour 0 joins top and bottom, colour 1 left and right.",
      {.size = {15, 3, 19},
       .tile = Tile::Corner,
       .join = Join::Fill,
       .crosscuts = false,
       .connect = Connect::TopBottom});

  add("quax", "Quax", "Bill Taylor, 1992 and 2000",
      "Drop a stone, or link two of yours that touch diagonally; links may not cross. Colour 0 "
      "joins left and right, colour 1 top and bottom, by orthogonal steps and links.",
      {.size = {11, 3, 19}, .link = true, .connect = Connect::LeftRight});

  add("quikquax", "134* QuikQuax", "Bill Taylor, 2008",
      "Quax with links that make themselves, in turns of one, three and then four drops, each in "
      "another quadrant. Colour 0 joins top and bottom, colour 1 left and right.",
      {.size = {14, 4, 18},
       .turns = "134*",
       .join = Join::Link,
       .apart = Apart::Quadrants,
       .connect = Connect::TopBottom});

  add("gomoku", "Gomoku", "Traditional",
      "Drop a stone on any empty cell. Five or more in a row, column or diagonal win.",
      {.size = {15, 3, 19}, .line = {5, 3, 19}});

  add("sesqui-5-moku", "Sesqui-5-Moku", "João Pedro Neto and Bill Taylor, 2007",
      "Gomoku in which a turn is at most one drop and one king's step, in either order. Two passed "
      "turns draw.",
      {.size = {9, 5, 19}, .turns = "sesqui", .line = {5, 3, 19}});

  add("progressive-moku", "Progressive Moku", "Published on Trabsact Sagme Diaries, 2008",
      "Gomoku in which each turn has one drop more than the last, and only the first drop of a "
      "turn may make a line.",
      {.size = {19, 3, 19}, .turns = "progressive", .finish = Finish::First, .line = {5, 3, 19}});

  add("go", "Go", "Traditional",
      "Drop a stone or pass. A group without a liberty is captured; suicide and retaking a ko are "
      "illegal. After two passes, the larger area of stones and territory wins.",
      {.pass = true, .capture = Capture::Go, .area = true, .komi = 7.5});

  add("sesqui-go", "Sesqui-Go", "João Pedro Neto and Bill Taylor, 2007",
      "Go in which a turn is at most one drop and one king's step, in either order. Capture, "
      "suicide and ko apply after each.",
      {.size = {7, 2, 19}, .turns = "sesqui", .pass = true, .capture = Capture::Go, .area = true});

  add("moku-go", "Moku-Go", "Published on Trabsact Sagme Diaries, 2010",
      "Five in a row on a hexagon of hexagons, with the captures of Go. A player who cannot drop "
      "loses.",
      {.board = Shape::Hexagon, .size = {5, 3, 10}, .capture = Capture::Go, .line = {5, 3, 19}});

  add("go-6-moku", "Go-6-Moku", "Bill Taylor and João Pedro Neto, 2008",
      "Six in a row, with the captures of Go. A drop that makes a line needs no liberty, and a "
      "player who cannot drop loses.",
      {.size = {9, 3, 19},
       .capture = Capture::Go,
       .suicide = Suicide::Winning,
       .line = {6, 3, 19}});

  add("dagger-go-6-moku", "Go-6-Moku with restricted dagger",
      "Bill Taylor and João Pedro Neto, 2008",
      "Go-6-Moku in which the holder of the dagger, at first colour 1, may drop a second stone and "
      "hand the dagger over. The two stones capture nothing and stay in different groups.",
      {.size = {9, 3, 19},
       .turns = "dagger",
       .capture = Capture::Go,
       .suicide = Suicide::Winning,
       .quiet = true,
       .apart = Apart::Groups,
       .line = {6, 3, 19}});
}

}  // namespace pierule
