// Games in which a turn drops one stone on any empty cell. They differ in board and goal alone.

#include <optional>

#include "pierule/core/adapter.hpp"
#include "pierule/core/board.hpp"
#include "pierule/games/catalogue.hpp"
#include "pierule/games/lines.hpp"
#include "pierule/games/stones/playouts.hpp"

namespace pierule {
namespace {

enum class Connection : std::uint8_t { None, Edges, ThreeSides, HalfRing };

template <int W>
class DropGame {
  using Set = Bitboard<W>;

 public:
  struct State : Status {
    ByColour<Set> stones;
  };

  DropGame(const Grid& grid, Connection connection, int line)
      : board_(grid), connection_(connection) {
    const int last = grid.width() - 1;
    const Set top = board_.where([](int, int r) { return r == 0; });
    const Set left = board_.where([](int c, int) { return c == 0; });
    if (connection == Connection::Edges) {
      sides_[Colour::Zero] = {top, board_.where([=](int, int r) { return r == last; })};
      sides_[Colour::One] = {left, board_.where([=](int c, int) { return c == last; })};
    } else if (connection == Connection::ThreeSides) {
      sides_.values.fill({top, left, board_.where([=](int c, int r) { return c + r == last; })});
    } else if (connection == Connection::HalfRing) {
      sides_.values.fill(ring_arcs());
    }
    if (line > 0) lines_.emplace(board_, line);
  }

  Traits traits() const {
    return {.move_space = static_cast<Move>(board_.grid().span()),
            .max_branching = board_.cells().count()};
  }

  State start() const { return {}; }
  void moves(const State& state, MoveList& list) const { list.add(empty(state)); }
  int count_moves(const State& state) const { return empty(state).count(); }
  Move random_move(const State& state, Random& random) const { return empty(state).pick(random); }

  void play(State& state, Move move) const {
    const auto cell = static_cast<Cell>(move);
    Set& own = state.stones[state.to_move];
    own |= Set::of(cell);
    if (reached(state.to_move, own, Set::of(cell))) {
      state.outcome = win_for(state.to_move);
    } else if (empty(state).none()) {
      state.outcome = Outcome::Draw;
    }
    state.end_turn();
  }

  Outcome playout(const State& state, Random& random, std::uint32_t moves_left,
                  Trace* trace) const {
    const Set cells = empty(state);
    if (moves_left < static_cast<std::uint32_t>(cells.count())) return Outcome::Open;
    const auto goal = [&](Colour colour, const Set& own) { return reached(colour, own, own); };
    const auto first = static_cast<int>(index(state.to_move));
    if (!lines_) {
      const int share = (cells.count() + 1 - first) / 2;
      return stones::fill_playout(state.stones[Colour::Zero], cells, share, goal, random, trace);
    }
    const auto mover = [=](int i) { return static_cast<Colour>((first + i) & 1); };
    return stones::race_playout(state.stones, cells, mover, goal, random, trace);
  }

  Key key(const State& state) const { return key_of(state.stones); }
  std::string move_name(Move move) const { return board_.grid().name(static_cast<Cell>(move)); }
  Scene scene(const State& state) const { return board_.scene(state.stones); }

 private:
  Set empty(const State& state) const {
    return board_.cells() - state.stones[Colour::Zero] - state.stones[Colour::One];
  }

  /// A group reaches round more than half of the ring if it meets every arc of just over half.
  std::vector<Set> ring_arcs() const {
    std::vector<Cell> ring;
    Cell cell = board_.cells().first();
    for (const Direction along : {East, South, SouthWest, West, North, NorthEast}) {
      for (; board_.step(cell, along) != no_cell; cell = board_.step(cell, along))
        ring.push_back(cell);
    }
    std::vector<Set> arcs(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      for (std::size_t k = 0; k <= ring.size() / 2; ++k) arcs[i].add(ring[(i + k) % ring.size()]);
    }
    return arcs;
  }

  /// Whether `own` holds a line, or a winning group with a stone among `fresh`.
  bool reached(Colour colour, const Set& own, const Set& fresh) const {
    if (lines_ && lines_->in(own)) return true;
    if (connection_ == Connection::None) return false;
    const std::vector<Set>& sides = sides_[colour];
    const auto spans = [&](const Set& group) {
      return std::all_of(sides.begin(), sides.end(),
                         [&](const Set& side) { return group.meets(side); });
    };
    if (fresh == own && sides.size() == 2) {
      const auto across = [&](const Set& group) { return group.meets(sides[1]); };
      return across(board_.flood(sides[0], own, Adjacency::Hexagonal, across));
    }
    Set rest = own;
    for (Set seeds = fresh == own ? own & sides[0] : fresh; seeds.any() && spans(rest);
         seeds &= rest) {
      const Set group = board_.flood(Set::of(seeds.first()), rest, Adjacency::Hexagonal);
      if (spans(group)) return true;
      rest -= group;
    }
    return false;
  }

  Board<W> board_;
  Connection connection_;
  ByColour<std::vector<Set>> sides_;
  std::optional<Lines<W>> lines_;
};

GamePtr drop_game(Options& options, const Grid& grid, Connection connection, int line = 0) {
  return with_width<1, 2, 4, 6>(grid.span(), [&]<int W>() {
    return make_game(DropGame<W>(grid, connection, line), options);
  });
}

}  // namespace

void add_drop_games(Catalogue& games) {
  games.add({"hex", "Hex", "Piet Hein, 1942",
             "Drop a stone on any empty cell. Colour 0 wins by joining the top and bottom edges, "
             "colour 1 the left and right.",
             [](Options& options) {
               const int size = options.integer("size", 11, 2, 19, "side of the rhombus");
               return drop_game(options, Grid::rhombus(size, size), Connection::Edges);
             }});
  games.add({"y", "Y", "Craige Schensted and Charles Titus, 1953",
             "Drop a stone on any empty cell. A group that touches all three sides wins.",
             [](Options& options) {
               const int size = options.integer("size", 13, 2, 19, "side of the triangle");
               return drop_game(options, Grid::triangle(size), Connection::ThreeSides);
             }});
  games.add({"y-moku", "Y-Moku", "Published on Trabsact Sagme Diaries, 2008",
             "Y, in which five or more stones in a straight line win too.", [](Options& options) {
               const int size = options.integer("size", 13, 2, 19, "side of the triangle");
               const int line = options.integer("line", 5, 3, 8, "stones in a winning line");
               return drop_game(options, Grid::triangle(size), Connection::ThreeSides, line);
             }});
  games.add({"free-y", "Free Y", "Bill Taylor, 2008",
             "Drop a stone on any empty cell. A group that reaches round more than half of the "
             "border wins.",
             [](Options& options) {
               const int size = options.integer("size", 5, 2, 9, "cells on a short side");
               return drop_game(options, Grid::band(2 * size, size - 1, 3 * size - 2),
                                Connection::HalfRing);
             }});
  games.add({"gomoku", "Gomoku", "Traditional",
             "Drop a stone on any empty cell. Five or more in a row, column or diagonal win.",
             [](Options& options) {
               const int size = options.integer("size", 15, 3, 19, "side of the board");
               const int line = options.integer("line", 5, 3, 19, "stones in a winning line");
               return drop_game(options, Grid::squares(size, size), Connection::None, line);
             }});
}

}  // namespace pierule
