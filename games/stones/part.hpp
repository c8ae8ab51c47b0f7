#pragma once

#include <memory>
#include <string>
#include <utility>

#include "pierule/core/board.hpp"
#include "pierule/core/rules.hpp"
#include "pierule/games/stones/position.hpp"

// The kinds of parts. A move is offered by an action, narrowed by the restrictions, applied by its
// action and then by the effects, and judged by the goals. Parts are immutable, work on whole
// bitboards, and are compiled once for each width.

namespace pierule::stones {

template <int W>
struct Kit;
template <int W>
class Action;

template <int W>
class Part {
 public:
  explicit Part(const Kit<W>& owner) : kit(owner) {}
  virtual ~Part() = default;

  /// Whether this symmetry of the board leaves the part as it is.
  virtual bool symmetric(const Symmetry& /*symmetry*/) const { return true; }
  /// Writes the part's features, other than those of the kit's `Memory`.
  virtual void features(const Position<W>& /*position*/, Features& /*features*/) const {}
  /// Turns what the part keeps outside the kit's `Memory` into its image.
  virtual void transform(Position<W>& /*position*/, const Symmetry& /*symmetry*/) const {}
  /// Adds the planes that never change.
  virtual void terrain(std::vector<Layout::Terrain>& /*planes*/) const {}
  /// Throws `SpecError` if the game cannot begin with these stones.
  virtual void check_setup(const Position<W>& /*position*/) const {}
  /// Adds what a player must see of the part.
  virtual void draw(const Position<W>& /*position*/, Scene& /*scene*/) const {}
  /// How much nearer colour 0 is to winning than colour 1. A lead of 1 is worth three wins in four.
  virtual float lead(const Position<W>& /*position*/) const { return 0; }

 protected:
  const Kit<W>& kit;
};

/// A position's candidate moves, in bundles: the moves `base + cell`, for each of some cells.
template <int W>
class Candidates {
 public:
  struct Bundle {
    Bitboard<W> cells;
    Move base;
    int count;
    const Action<W>* confirmer;  ///< Must confirm each move. Null if all are legal.
  };

  Candidates() {}  // NOLINT: clearing room for every bundle would cost more than a move does.

  void add(const Bitboard<W>& cells, Move base, const Action<W>* confirmer = nullptr) {
    assert(size_ < capacity);
    const int count = cells.count();
    std::construct_at(&bundles_[size_], Bundle{cells, base, count, confirmer});
    size_ += int{count > 0};
    total_ += count;
  }

  /// A bundle for each of the `kinds`, with bases `span` apart. The counts stay in registers.
  template <class Kinds, class CellsOf>
  PIERULE_INLINE void add_each(const Kinds& kinds, Move base, Move span, const Action<W>* confirmer,
                               CellsOf cells_of) {
    Bundle* next = bundles_ + size_;
    int total = total_;
    for (const auto& kind : kinds) {
      const Bitboard<W> cells = cells_of(kind);
      const int count = cells.count();
      std::construct_at(next, Bundle{cells, std::exchange(base, base + span), count, confirmer});
      next += int{count > 0};
      total += count;
    }
    size_ = static_cast<int>(next - bundles_);
    total_ = total;
  }

  int total() const { return total_; }
  const Bundle* begin() const { return bundles_; }
  const Bundle* end() const { return bundles_ + size_; }

  /// Gives candidate number `n` with the action that must confirm it, and if there is one removes
  /// it.
  std::pair<Move, const Action<W>*> take(int n) {
    Bundle* bundle = bundles_;
    for (; n >= bundle->count; ++bundle) n -= bundle->count;
    const Cell cell = bundle->cells.nth(n);
    if (bundle->confirmer == nullptr) return {bundle->base + cell, nullptr};
    bundle->cells.remove(cell);
    --bundle->count;
    --total_;
    return {bundle->base + cell, bundle->confirmer};
  }

 private:
  static constexpr int capacity = 256;  // Slides: 8 directions and 25 distances; and the rest.

  int size_ = 0;
  int total_ = 0;
  union {
    Bundle bundles_[capacity];
  };
};

/// The shape of a move with two cells. If either is off the board, the number is no move.
inline MoveShape between(std::string_view kind, Cell source, Cell target) {
  return source == no_cell || target == no_cell ? MoveShape{} : MoveShape{kind, source, target};
}

/// Something that a player can do. Its moves are numbered by a kind and a cell.
template <int W>
class Action : public Part<W> {
 public:
  /// The action's moves follow those of the actions that the kit has so far.
  Action(const Kit<W>& owner, ActionKind what, int kind_count, int most_moves_per_cell)
      : Part<W>(owner),
        action_kind(what),
        kinds(kind_count),
        moves_per_cell(most_moves_per_cell),
        span_(owner.board.grid().span()),
        first_(owner.move_space()),
        end_(code(kinds)) {}

  virtual void offer(const Position<W>& position, Candidates<W>& candidates) const = 0;
  /// The same for a playout, which wants only one of them. It may offer more that it must confirm.
  virtual void sketch(const Position<W>& position, Candidates<W>& candidates) const {
    offer(position, candidates);
  }
  /// A cheap test. True means that the action has a legal move, and false means nothing.
  virtual bool surely_has_move(const Position<W>& /*position*/) const { return false; }
  /// The legal move that a doubtful candidate stands for, or `no_move`.
  virtual Move confirm(const Position<W>& /*position*/, Move candidate,
                       const History& /*history*/) const {
    return candidate;
  }
  virtual void apply(Position<W>& position, Move move, Change<W>& change) const = 0;
  virtual std::string name(Move move) const = 0;
  virtual MoveShape shape(Move move) const = 0;
  /// Corrects the images of moves that their shapes do not determine.
  virtual void map_moves(Symmetry& /*symmetry*/) const {}

  /// One more than the action's last move.
  Move end() const { return end_; }

  const ActionKind action_kind;
  const int kinds;
  const int moves_per_cell;

 protected:
  Move code(int kind, Cell cell = 0) const { return first_ + kind * span_ + cell; }
  int kind_of(Move move) const { return static_cast<int>((move - first_) / span_); }
  Cell cell_of(Move move) const { return static_cast<Cell>((move - first_) % span_); }

 private:
  Move span_;
  Move first_;
  Move end_;
};

/// The cells on which the mover might put one stone.
template <int W>
struct Landings {
  Bitboard<W> cells;
  Cell from = no_cell;        ///< The cell that the stone leaves, unless it is a new one.
  Bitboard<W> doubtful = {};  ///< Where the restrictions must be asked cell by cell.
  bool takes = false;         ///< Whether the stone takes an enemy on its way.
  bool sampled = false;       ///< Whether only a few will be tried, so that doubt is cheap.

  bool drops() const { return from == no_cell; }
};

/// A limit on drops, steps and slides.
template <int W>
class Restriction : public Part<W> {
 public:
  using Part<W>::Part;

  /// Removes the cells that are plainly barred, and marks as doubtful those that may be.
  virtual void narrow(const Position<W>& position, Landings<W>& landings) const = 0;
  /// Decides a doubtful move. `from` is `no_cell` for a drop.
  virtual bool allows(const Position<W>& /*position*/, Cell /*from*/, Cell /*to*/,
                      const History& /*history*/) const {
    return true;
  }

  /// False if it bars nothing but drops.
  virtual bool binds_moves() const { return true; }
  /// Whether it can bar every empty cell.
  virtual bool can_strand() const { return true; }

  virtual void turn_began(Position<W>& /*position*/, History& /*history*/) const {}
  /// Notes a move and its effects, and says whether the turn may go on.
  virtual bool moved(Position<W>& /*position*/, const Change<W>& /*change*/,
                     History& /*history*/) const {
    return true;
  }
};

/// A consequence of every move.
template <int W>
class Effect : public Part<W> {
 public:
  using Part<W>::Part;

  virtual void apply(Position<W>& position, Change<W>& change) const = 0;
};

/// An effect by which a stone captures from where it lands.
template <int W>
class Capture : public Effect<W> {
 public:
  using Set = Bitboard<W>;

  Capture(const Kit<W>& owner, bool foresees, Adjacency touch)
      : Effect<W>(owner), exact(foresees), around_(owner.whole.span()) {
    for (const Cell cell : owner.board.cells())
      around_[cell] = owner.board.neighbours(Set::of(cell), touch);
  }

  /// The enemy stones that fall to the one on `landed`, which is among `own`.
  virtual Set victims(const Set& own, const Set& enemy, Cell landed) const = 0;
  /// The cells on which one more stone of `own` would capture. Unless `exact`, some may not.
  virtual Set ambushes(const Set& own, const Set& enemy) const = 0;

  const bool exact;

 protected:
  const Set& around(Cell cell) const { return around_[cell]; }

 private:
  std::vector<Set> around_;
};

/// A way to win. A goal overrides those of the four tests that it needs.
template <int W>
class Goal : public Part<W> {
 public:
  using Set = Bitboard<W>;
  /// `word` is what `State::ending` calls a win by this goal.
  Goal(const Kit<W>& owner, std::string_view word) : Part<W>(owner), name(word) {}

  const std::string_view name;

  /// Whether `own` holds a winning pattern, given that it holds none without the `fresh` stones.
  virtual bool reached(Colour /*colour*/, const Set& /*own*/, const Set& /*fresh*/,
                       const Links<W>& /*links*/) const {
    return false;
  }
  /// The outcome after a move that completed no winning pattern.
  virtual Outcome after_move(const Position<W>& /*position*/) const { return Outcome::Open; }
  /// The outcome when the mover's turn is over.
  virtual Outcome turn_ended(const Position<W>& /*position*/) const { return Outcome::Open; }
  /// The outcome if the game ends without a winner: after two passed turns, or on a full board.
  virtual Outcome settle(const Position<W>& /*position*/) const { return Outcome::Open; }

  /// A connection goal fills in a colour's network.
  virtual void wire_up(const Position<W>& /*position*/, Colour /*colour*/,
                       Network& /*network*/) const {}

  /// A goal of lines adds them.
  virtual void list_lines(Race& /*race*/) const {}

  /// Those of `cells` on which one more stone of `own` would reach the goal.
  virtual Set completing(Colour colour, const Set& own, const Set& cells,
                         const Links<W>& links) const {
    Set found;
    for (const Cell cell : cells) {
      if (reached(colour, own | Set::of(cell), Set::of(cell), links)) found.add(cell);
    }
    return found;
  }
};

/// A faster way to play a random game to its end, which a part may offer for some company.
template <int W>
class Playout : public Part<W> {
 public:
  using Part<W>::Part;

  virtual Outcome play(const Position<W>& start, Random& random, std::uint32_t moves_left,
                       Trace* trace) const = 0;
  /// Adds the outcomes of `count` games to `tally`, if it can play several at a time.
  virtual bool play_many(const Position<W>& /*start*/, Random& /*random*/,
                         std::uint32_t /*moves_left*/, int /*count*/, Outcomes& /*tally*/) const {
    return false;
  }
};

}  // namespace pierule::stones
