#include "pierule/core/adapter.hpp"
#include "pierule/core/board.hpp"
#include "pierule/games/catalogue.hpp"

namespace pierule {
namespace {

/// A drop is its cell; a slide is `(1 + from) * span + to`; `pass` comes last.
template <int W>
class Sesqui {
  using Set = Bitboard<W>;

 public:
  struct State : Status {
    ByColour<Set> stones;
    bool dropped = false;
    bool passed = false;
  };

  Sesqui(int size, int supply, Adjacency touch)
      : board_(Grid::squares(size, size)), span_(size * size), supply_(supply), touch_(touch) {
    edges_[Colour::Zero] = {board_.where([](int, int r) { return r == 0; }),
                            board_.where([=](int, int r) { return r == size - 1; })};
    edges_[Colour::One] = {board_.where([](int c, int) { return c == 0; }),
                           board_.where([=](int c, int) { return c == size - 1; })};
  }

  Traits traits() const {
    return {.move_space = pass() + 1, .max_branching = 8 * span_, .default_limit = 1000};
  }
  State start() const { return {}; }

  void moves(const State& state, MoveList& list) const {
    if (!state.dropped || state.turn <= 2) list.add(drops(state));
    if (!list.empty()) return;
    any_slide(state, [&](Move slide) {
      list.add(slide);
      return false;
    });
    if (list.empty()) list.add(pass());
  }

  void play(State& state, Move move) const {
    const Colour mover = state.to_move;
    const bool drop = move < static_cast<Move>(span_);
    if (move == pass()) {
      if (state.passed) state.outcome = Outcome::Draw;
    } else {
      Set& own = state.stones[mover];
      if (!drop) own.remove(static_cast<Cell>(move) / span_ - 1);
      own.add(static_cast<Cell>(move) % span_);
      if (board_.flood(edges_[mover][0], own, Adjacency::King).meets(edges_[mover][1]))
        state.outcome = win_for(mover);
    }
    state.passed = move == pass();
    state.dropped = drop && !state.dropped && state.turn > 1 &&
                    (state.turn == 2 || any_slide(state, [](Move) { return true; }));
    if (!state.dropped) state.end_turn();
  }

  Key key(const State& state) const { return key_of(state.stones, state.dropped, state.passed); }
  Scene scene(const State& state) const { return board_.scene(state.stones); }

  std::string move_name(Move move) const {
    if (move == pass()) return "pass";
    const auto code = static_cast<int>(move);
    return code < span_ ? board_.grid().name(code)
                        : board_.grid().name(code / span_ - 1, code % span_);
  }

 private:
  Move pass() const { return span_ * (span_ + 1); }
  Set empty(const State& state) const {
    return board_.cells() - state.stones[Colour::Zero] - state.stones[Colour::One];
  }

  /// The cells on which one more stone of `own` would complete a crosscut.
  Set crosscuts(const Set& own, const Set& enemy) const {
    Set cells;
    for (const Direction across : {East, West}) {
      for (const Direction down : {South, North}) {
        cells |=
            board_.shift(enemy, across) & board_.shift(enemy & board_.shift(own, across), down);
      }
    }
    return cells;
  }

  Set drops(const State& state) const {
    const Set& own = state.stones[state.to_move];
    if (state.turn <= 2) return empty(state);
    if (own.count() >= supply_) return {};
    return (board_.grow(own, touch_) & empty(state)) - crosscuts(own, state.stones[~state.to_move]);
  }

  template <class Visit>
  bool any_slide(const State& state, Visit visit) const {
    const Set& own = state.stones[state.to_move];
    const Set free = empty(state);
    for (const Cell from : own) {
      const Set barred = crosscuts(own - Set::of(from), state.stones[~state.to_move]);
      for (const Direction direction : directions(Adjacency::King)) {
        for (Cell to = board_.step(from, direction); to != no_cell && free.has(to);
             to = board_.step(to, direction)) {
          if (!barred.has(to) && visit((1 + from) * span_ + to)) return true;
        }
      }
    }
    return false;
  }

  Board<W> board_;
  int span_;
  int supply_;
  Adjacency touch_;
  ByColour<std::array<Set, 2>> edges_;
};

GamePtr make_sesqui(Options& options) {
  const int size = options.integer("size", 8, 4, 19, "side of the board");
  const int supply =
      options.integer("stones", size * size / 2 - 2, size, size * size, "each colour's supply");
  const bool diagonal =
      options.choice("neighbours", "4", {"4", "8"}, "how a drop must touch a friend") == "8";
  return with_width<1, 2, 6>(size * size, [&]<int W>() {
    return make_game(Sesqui<W>(size, supply, diagonal ? Adjacency::King : Adjacency::Orthogonal),
                     options);
  });
}

}  // namespace

void add_sesqui(Catalogue& games) {
  games.add({"sesqui", "Sesqui", "João Pedro Neto and Bill Taylor, 2007",
             "After an opening of one drop and then two, a turn is a drop beside a friendly stone "
             "and a queen's slide, neither of which may make a crosscut. Colour 0 joins top and "
             "bottom, colour 1 left and right, diagonal steps included.",
             make_sesqui});
}

}  // namespace pierule
