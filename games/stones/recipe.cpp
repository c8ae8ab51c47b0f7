// Reads the options that every stone game has.

#include "pierule/games/stones/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule::stones {
namespace {

using Names = std::vector<std::string>;
using Cells = Bitboard<max_words>;

class Reader {
 public:
  Reader(const Recipe& base, Options& options) : base_(base), options_(options), recipe_(base) {}

  Design read() && {
    const Grid whole = read_board();
    Grid grid = whole;
    for (const Cell cell : read_blocked(whole)) grid.remove(cell);
    const ByColour<Cells> setup = read_setup(whole, grid);
    read_turns();
    read_actions();
    read_effects();
    read_restrictions(whole);
    read_goals();
    return {std::move(recipe_), whole, grid, setup};
  }

 private:
  /// `names` are in the order of the enumerators.
  template <class Enum>
  void choose(std::string_view name, Enum& value, const Names& names, std::string_view help) {
    const std::string chosen =
        options_.choice(name, names[static_cast<std::size_t>(value)], names, help);
    value = static_cast<Enum>(std::find(names.begin(), names.end(), chosen) - names.begin());
  }

  void flag(std::string_view name, bool& value, std::string_view help) {
    value = options_.flag(name, value, help);
  }

  /// A count for which 0 is spelled `none`.
  void count(std::string_view name, int& value, int least, int most, std::string_view help) {
    const auto fallback = value > 0 ? std::optional<std::int64_t>(value) : std::nullopt;
    value =
        static_cast<int>(options_.optional_integer(name, fallback, least, most, help).value_or(0));
  }

  /// Says whether options that depend on another part apply, and refuses them if they do not.
  bool applies(bool holds, const Names& names, const std::string& needs) const {
    for (const std::string& name : names) {
      if (!holds && options_.given(name)) options_.refuse(name + " needs " += needs);
    }
    return holds;
  }

  Grid read_board() {
    choose("board", recipe_.board, {"square", "rhombus", "triangle", "hexagon", "near-hexagon"},
           "the shape; all but the square are made of hexagons");
    Ranged& size = recipe_.size;
    if (recipe_.board != base_.board) {
      const int most = recipe_.board == Shape::Hexagon       ? 11
                       : recipe_.board == Shape::NearHexagon ? 9
                                                             : 19;
      size = {most == 19 ? std::max(size.value, 9) : 5, 2, most};
    }
    if (size.value > 0) {
      size.value = options_.integer("size", size.value, size.least, size.most, "cells on a side");
    } else {
      count("size", size.value, size.least, size.most, "cells on a side");
    }

    const int side = size.value;
    if (applies(recipe_.parallelogram(), {"width", "height"}, "a square or a rhombus")) {
      if (side > 0) recipe_.width = recipe_.height = 0;
      count("width", recipe_.width, 2, 26, "columns, in place of size");
      count("height", recipe_.height, 2, 19, "rows, in place of size");
      const int width = recipe_.width > 0 ? recipe_.width : side;
      const int height = recipe_.height > 0 ? recipe_.height : side;
      if (width == 0 || height == 0) options_.refuse("give a size, or both width and height");
      return recipe_.squares() ? Grid::squares(width, height) : Grid::rhombus(width, height);
    }
    if (recipe_.board == Shape::Triangle) return Grid::triangle(side);
    if (recipe_.board == Shape::Hexagon) return Grid::hexagon(side);
    return Grid::band(2 * side, side - 1, 3 * side - 2);
  }

  static Names words_of(const std::string& text) {
    return lower_case(text) == "none" ? Names{} : split(text, " \t\r\n,;+");
  }

  Cell cell_named(std::string_view option, const Grid& grid, std::string_view name) const {
    try {
      return grid.named(name);
    } catch (const SpecError& error) {
      options_.refuse(std::string(option) + ": " + error.what());
    }
  }

  static std::string names_of(const Grid& grid, const Cells& cells) {
    Names names;
    for (const Cell cell : cells) names.push_back(grid.name(cell));
    return join(names, " ");
  }

  Cells read_blocked(const Grid& grid) {
    Cells blocked;
    for (const std::string& word : words_of(options_.text(
             "blocked", "none", "cells, as [a1, b2]", "cells that are missing from the board"))) {
      blocked.add(cell_named("blocked", grid, word));
    }
    if (blocked == grid.cells()) options_.refuse("blocked leaves no cell to play on");
    options_.respell("blocked", blocked.any() ? names_of(grid, blocked) : "none");
    return blocked;
  }

  ByColour<Cells> read_setup(const Grid& whole, const Grid& grid) {
    ByColour<Cells> setup;
    Colour colour = Colour::Zero;
    for (std::string word : words_of(options_.text("setup", "none", R"(as "0: c4 d3; 1: e1")",
                                                   "each colour's stones at the start"))) {
      if (word.starts_with("0:") || word.starts_with("1:")) {
        colour = word[0] == '0' ? Colour::Zero : Colour::One;
        if (word.erase(0, 2).empty()) continue;
      }
      const Cell cell = cell_named("setup", whole, word);
      if (!grid.cells().has(cell)) options_.refuse("setup: " + word + " is blocked");
      if (setup[~colour].has(cell)) options_.refuse("setup: both colours have " + word);
      setup[colour].add(cell);
    }
    Names lists;
    for (const Colour side : both_colours) {
      if (setup[side].none()) continue;
      lists.push_back(std::to_string(index(side)) + ": " + names_of(grid, setup[side]));
    }
    options_.respell("setup", lists.empty() ? "none" : join(lists, "; "));
    return setup;
  }

  void read_turns() {
    recipe_.turns = Turns::read_text(options_, base_.turns,
                                     {std::string(sesqui_turns), std::string(drop_slide_turns)});
    recipe_.pass = recipe_.pass || recipe_.turns == sesqui_turns;
    flag("pass", recipe_.pass, "pass is always legal, and two passed turns end the game");
  }

  void read_actions() {
    choose("tile", recipe_.tile, {"none", "triangle", "corner"},
           "in place of a drop, lay two own stones and one of the opponent's");
    flag("push", recipe_.push, "a line of stones may advance, and push a shorter enemy line");
    flag("link", recipe_.link, "a move may link two stones that touch diagonally");
    if (!recipe_.stones_move() && recipe_.turns == sesqui_turns) recipe_.move = Travel::Step;
    if (!recipe_.stones_move() && recipe_.turns == drop_slide_turns) recipe_.move = Travel::Slide;
    choose("move", recipe_.move, {"none", "step", "slide"},
           "a stone may move one cell, or any distance in a straight line");
  }

  void read_effects() {
    choose("capture", recipe_.capture, {"none", "go"}, "groups without a liberty are removed");
    if (applies(recipe_.captures(), {"ko", "suicide", "quiet"}, "capture=go")) {
      choose("ko", recipe_.ko, {"simple", "superko"}, "which repetitions are illegal");
      choose("suicide", recipe_.suicide, {"never", "winning"},
             "whether a move may leave its group without a liberty if it wins");
      flag("quiet", recipe_.quiet, "only a turn's first move may capture, and that ends the turn");
    }
    choose("join", recipe_.join, {"none", "link", "fill"},
           "diagonal neighbours are joined at once, by a link or by a stone between them");
  }

  void read_restrictions(const Grid& grid) {
    choose("apart", recipe_.apart, {"none", "groups", "quadrants"},
           "what the drops of one turn may not share");
    if (recipe_.neighbours > 0 && !recipe_.squares()) recipe_.neighbours = 6;
    const std::string touch = options_.choice(
        "neighbours", recipe_.neighbours > 0 ? std::to_string(recipe_.neighbours) : "none",
        recipe_.squares() ? Names{"none", "4", "8"} : Names{"none", "6"},
        "after its colour's first turn, a drop needs a friend among this many neighbours");
    recipe_.neighbours = touch == "none" ? 0 : std::stoi(touch);

    const int cells = grid.cells().count();
    const bool scarce = recipe_.stones == Recipe::scarce;
    const int fewest = scarce ? std::min(grid.width(), grid.height()) : 1;
    if (scarce) recipe_.stones = std::max(cells / 2 - 2, fewest);
    count("stones", recipe_.stones, fewest, cells, "each colour's supply");

    flag("crosscuts", recipe_.crosscuts, "whether two diagonal pairs of stones may cross");
    choose("finish", recipe_.finish, {"any", "first"}, "which moves of a turn may reach the goal");
    if (applies(recipe_.turns == Turns::dagger, {"stiletto"}, "turns=dagger")) {
      flag("stiletto", recipe_.stiletto,
           "the dagger may not win, nor be used twice running except in defence");
    }
  }

  void read_goals() {
    choose("connect", recipe_.connect,
           {"none", "top-bottom", "left-right", "three-sides", "ring", "atoll"},
           "what a group of colour 0 must join to win; colour 1 has the counterpart");
    if (applies(recipe_.squares() && recipe_.connect != Connect::None, {"paths"},
                "a connection goal on a square board")) {
      recipe_.paths = std::stoi(options_.choice("paths", std::to_string(recipe_.paths), {"4", "8"},
                                                "whether a path steps diagonally too (8)"));
    } else {
      recipe_.paths = 4;
    }

    Ranged& line = recipe_.line;
    if (recipe_.board == Shape::Hexagon)
      line.most = std::max(2 * recipe_.size.value - 1, line.value);
    count("line", line.value, line.least, line.most, "this many stones in a row win");

    flag("area", recipe_.area, "a game that ends without a winner is scored as in Go");
    if (applies(recipe_.area, {"komi"}, "area=true")) {
      recipe_.komi = options_.number("komi", recipe_.komi, -361, 361, "added to colour 1's score");
      if (std::fmod(recipe_.komi, 0.5) != 0) options_.refuse("komi must be a multiple of 0.5");
    }
    count("deadline", recipe_.deadline, 1, 1'000'000'000,
          "colour 0 loses unless it wins within this many of its turns");

    if (applies(!recipe_.pass, {"stuck"}, "pass=false, since a player who may pass has a move")) {
      if (recipe_.captures()) recipe_.stuck = Stuck::Loses;
      choose("stuck", recipe_.stuck, {"passes", "loses"},
             "what becomes of a player who has no move at the start of a turn");
    }
  }

  const Recipe& base_;
  Options& options_;
  Recipe recipe_;
};

}  // namespace

Design read_design(const Recipe& base, Options& options) { return Reader(base, options).read(); }

}  // namespace pierule::stones
