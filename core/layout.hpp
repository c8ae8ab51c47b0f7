#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pierule/core/features.hpp"

namespace pierule {

class Game;

/// What kind of move a move is, and where. It does not depend on the position.
struct MoveShape {
  /// As "drop", "step" or "pass": text that outlives the game. Empty for a number that is no move.
  std::string_view kind = {};
  Cell source = no_cell;
  Cell target = no_cell;  ///< A move with one cell has it here.
};

/// A rearrangement of the board under which the rules stay as they are.
struct Symmetry {
  CellMap cells;
  bool exchanges_colours = false;
  /// Each move's image. Rules may leave it empty if that is the move of the same kind between the
  /// images of its cells, in either order. A number that is no move is its own image.
  std::vector<Move> moves = {};

  // These are filled in for the rules.
  std::array<Direction, 8> directions = {};
  std::vector<int> planes = {};  ///< The place of each plane's image.
  std::vector<int> counters = {};

  // Images of the fields of a state.
  Cell operator()(Cell cell) const { return cell == no_cell ? cell : cells[cell]; }
  Colour operator()(Colour colour) const {
    return exchanges_colours && colour != Colour::Chance ? ~colour : colour;
  }
  template <int W>
  Bitboard<W> operator()(const Bitboard<W>& set) const {
    Bitboard<W> image;
    for (const Cell cell : set) image.add(cells[cell]);
    return image;
  }
  template <class T>
  ByColour<T> operator()(const ByColour<T>& both) const {
    return exchanged(ByColour<T>{{(*this)(both[Colour::Zero]), (*this)(both[Colour::One])}});
  }
  /// For values by colour that are not places.
  template <class T>
  ByColour<T> exchanged(ByColour<T> both) const {
    if (exchanges_colours) std::swap(both.values[0], both.values[1]);
    return both;
  }
};

/// What a game's features mean. Rules give the first five members, and the rest is derived.
struct Layout {
  /// A plane that never changes: a colour's edges, the rosettes.
  struct Terrain {
    Field field;
    Plane cells;
  };

  Grid grid;
  Adjacency adjacency = grid.adjacency();  ///< Which cells touch, as far as the rules care.
  std::vector<Terrain> terrain = {};
  /// The identity comes first, and then the others that `Traits::symmetries` counts. One that
  /// exchanges the colours holds once swap is out of the question.
  std::vector<Symmetry> symmetries = {};
  /// The options that give the same game on the next smaller board; none if there is no such board.
  std::vector<std::pair<std::string, std::string>> smaller = {};

  Fields fields = {};
  std::vector<MoveShape> moves = {};  ///< By number, with `swap`.

  /// Loads the game on the next smaller board, or gives null, for rules that no catalogue has.
  std::function<std::shared_ptr<const Game>()> load_smaller = {};

  /// Fills in what the rules left out, once `fields` and `moves` are there. Throws `SpecError` if a
  /// field or a move has no image.
  void complete();
};

/// The rotations and reflections of a grid for which `holds(map, exchanges_colours)`. Those that
/// keep the colours come first.
std::vector<Symmetry> symmetries_where(const Grid& grid,
                                       const std::function<bool(const CellMap&, bool)>& holds);

/// All of them, with the colours kept and exchanged.
std::vector<Symmetry> all_symmetries(const Grid& grid);

}  // namespace pierule
