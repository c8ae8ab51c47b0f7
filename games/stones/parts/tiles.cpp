// Tiles of two own stones and one enemy stone: the triangle of Tri-Hex, the L of Triangle Quadrex.
//
// Seen from its enemy stone, either tile has its own stones in two neighbouring directions. A tile
// may overlap stones of the right colours if it fills a hole: an empty cell that no tile of three
// empty cells covers. A move is the new stones alone, whichever tile brings them.

#include <functional>

#include "pierule/core/text.hpp"
#include "pierule/games/common/packed.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/parts/diagonals.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// The new stones of a move, by their offsets from its cell. The enemy stone is on that cell.
struct Laying {
  bool enemy;
  std::vector<int> own;
};

/// Lays a tile in one move. `N` is the number of directions.
template <int W, int N>
class Tiles : public Action<W> {
 protected:
  using Set = Bitboard<W>;
  using Action<W>::kit;

  // The kinds of moves. Those with an enemy stone come first.
  static constexpr int whole_tile = 0;   // And the tile's first direction, by the compass.
  static constexpr int one_of_each = N;  // And the own stone's direction, by the compass.
  static constexpr int enemy_alone = 2 * N;
  static constexpr int own_alone = 2 * N + 1;
  static constexpr int own_pair = 2 * N + 2;  // And East, South or SouthWest.
  static constexpr int laying_count = own_pair + 3;

  /// For each kind of move, the cells at which it is legal. Without holes only whole tiles are
  /// listed.
  struct Anchors {
    Anchors() {}  // NOLINT: clearing the sets would take as long as finding them.
    std::span<const Set> kinds() const { return {sets, size}; }

    std::size_t size = N;
    union {
      Set sets[laying_count];
    };
  };

 public:
  explicit Tiles(const Kit<W>& owner, int more_kinds = 0)
      : Action<W>(owner, ActionKind::Place, laying_count + more_kinds, laying_count) {
    for (int i = 0; i < N; ++i) {
      const int first = kit.board.offset(compass[i]);
      const int second = kit.board.offset(compass[next(i)]);
      layings[whole_tile + i] = {true, {std::min(first, second), std::max(first, second)}};
      layings[one_of_each + i] = {true, {first}};
    }
    layings[enemy_alone] = {true, {}};
    layings[own_alone] = {false, {0}};
    for (const Direction axis : {East, South, SouthWest}) {
      layings[own_pair + int{axis}] = {false, {0, kit.board.offset(axis)}};
    }
  }

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    Anchors anchors;
    find_anchors(position.own(), position.enemy(), anchors);
    candidates.add_each(anchors.kinds(), this->code(0), kit.board.grid().span(), nullptr,
                        std::identity());
  }

  /// Looks for room for a whole tile; where crosscuts matter, for room with no enemy stone near.
  bool surely_has_move(const Position<W>& position) const override {
    Set room = kit.empty(position);
    if (kit.has(Fact::NoCrosscuts)) room -= kit.board.grow(position.enemy(), Adjacency::King);
    return (room & kit.board.shift(room, West) & kit.board.shift(room, North)).any();
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    const Laying& laying = layings[this->kind_of(move)];
    const Cell cell = this->cell_of(move);
    if (laying.enemy) change.fresh[~position.to_move] |= Set::of(cell);
    for (const int offset : laying.own) change.fresh[position.to_move] |= Set::of(cell + offset);
    for (const Colour colour : both_colours) position.stones[colour] |= change.fresh[colour];
  }

  std::string name(Move move) const override {
    const Laying& laying = layings[this->kind_of(move)];
    const Cell cell = this->cell_of(move);
    std::vector<std::string> own;
    own.reserve(laying.own.size());
    for (const int offset : laying.own) own.push_back(kit.board.grid().name(cell + offset));
    return laying.enemy ? join(own, "+") + "/" + kit.board.grid().name(cell) : join(own, "+");
  }

  /// A whole tile goes by its two own stones, clockwise round the enemy's.
  MoveShape shape(Move move) const override {
    const Grid& grid = kit.board.grid();
    const int kind = this->kind_of(move);
    const Cell cell = this->cell_of(move);
    if (!grid.cells().has(cell)) return {};
    if (kind < one_of_each) {
      return between("tile", grid.step(cell, compass[kind]), grid.step(cell, compass[next(kind)]));
    }
    if (kind < enemy_alone) {
      return between("one of each", cell, grid.step(cell, compass[kind - one_of_each]));
    }
    if (kind == enemy_alone) return {.kind = "enemy stone", .target = cell};
    if (kind == own_alone) return {.kind = "own stone", .target = cell};
    return between("own pair", cell, grid.step(cell, static_cast<Direction>(kind - own_pair)));
  }

  /// A reflection turns clockwise into anticlockwise, so a tile's image is found by its enemy
  /// stone.
  void map_moves(Symmetry& symmetry) const override {
    for (Move move = this->code(whole_tile); move < this->code(one_of_each); ++move) {
      if (this->shape(move).kind.empty()) continue;
      const int kind = this->kind_of(move);
      const Direction first = symmetry.directions[compass[kind]];
      const Direction second = symmetry.directions[compass[next(kind)]];
      for (int i = 0; i < N; ++i) {
        if (std::minmax(compass[i], compass[next(i)]) != std::minmax(first, second)) continue;
        symmetry.moves[move] = this->code(whole_tile + i, symmetry(this->cell_of(move)));
      }
    }
  }

 protected:
  static constexpr std::array<Direction, N> compass = [] {
    if constexpr (N == 6) {
      return std::array{East, South, SouthWest, West, North, NorthEast};
    } else {
      return std::array{East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast};
    }
  }();

  static constexpr int next(int i) { return (i + 1) % N; }

  /// The direction from one neighbour of a cell to another.
  static constexpr Direction direction_between(Direction from, Direction to) {
    for (const Direction direction : compass) {
      if (column_step[direction] == column_step[to] - column_step[from] &&
          row_step[direction] == row_step[to] - row_step[from]) {
        return direction;
      }
    }
    return from;
  }

  void find_anchors(const Set& own, const Set& enemy, Anchors& anchors) const {
    simd::run([&]<int Widest>() {
      using Cells = Quick<W, Widest>;
      anchors_of(Cells(own), Cells(enemy), anchors);
    });
  }

  std::array<Laying, laying_count> layings;

 private:
  /// For each tile, the direction from its first own stone to its second.
  static constexpr std::array<Direction, N> sides = [] {
    std::array<Direction, N> found{};
    for (int i = 0; i < N; ++i) found[i] = direction_between(compass[i], compass[next(i)]);
    return found;
  }();

  template <class Cells>
  PIERULE_INLINE void anchors_of(const Cells& own, const Cells& enemy, Anchors& anchors) const {
    const Cells empty = Cells(kit.board.cells()) - own - enemy;
    const bool careful = N == 8 && kit.has(Fact::NoCrosscuts);
    Cells laid = empty;  // Where the enemy stone may go.
    std::array<Cells, N> free;
    std::array<Cells, N> clash;
    look_around(empty, free);
    const Cells holes = empty - covered(free);
    if (careful) {
      laid = empty - flanked(shifter_, own, enemy);
      look_around(empty - flanked(shifter_, enemy, own), free);
      find_clashes(own, enemy, clash);
    }

#pragma GCC unroll 8
    for (int i = 0; i < N; ++i)
      store((laid & free[i] & free[next(i)]) - clash[i], anchors.sets[whole_tile + i]);
    if (holes.none()) return;
    anchors.size = laying_count;

    std::array<Cells, N> held;
    std::array<Cells, N> hole;
    look_around(own, held);
    look_around(holes, hole);
    Cells covers;
    Cells alone;
    std::array<Cells, 3> pairs;
#pragma GCC unroll 8
    for (int i = 0; i < N; ++i) {
      const int before = next(i + N - 2);
      const int after = next(i);
      const Cells beside = held[before] | held[after];
      const Cells sound =
          N == 8 && i % 2 == 0 ? (held[before] - clash[before]) | (held[after] - clash[i]) : beside;
      store(laid & free[i] & sound & (holes | hole[i]), anchors.sets[one_of_each + i]);
      covers |= held[i] & held[after];
      // Seen from an old enemy stone: one new stone that way, or both.
      const Cells starts = enemy & free[i];
      alone |= shifter_.shift(starts & beside & hole[i], compass[i]);
      const bool rising = sides[i] < West;
      pairs[rising ? sides[i] : opposite(sides[i])] |= shifter_.shift(
          starts & free[after] & (hole[i] | hole[after]), compass[rising ? i : after]);
    }
    store(laid & holes & covers, anchors.sets[enemy_alone]);
    store(alone, anchors.sets[own_alone]);
    for (int axis = 0; axis < 3; ++axis) store(pairs[axis], anchors.sets[own_pair + axis]);
  }

  /// For each direction, the cells whose neighbour that way is in `set`.
  template <class Cells>
  PIERULE_INLINE void look_around(const Cells& set, std::array<Cells, N>& cells) const {
#pragma GCC unroll 8
    for (int i = 0; i < N; ++i) cells[i] = shifter_.shift(set, opposite(compass[i]));
  }

  /// The cells that make up a tile with their neighbours in some set.
  template <class Cells>
  PIERULE_INLINE static Cells covered(const std::array<Cells, N>& beside) {
    Cells cells;
#pragma GCC unroll 8
    for (int i = 0; i < N; ++i) cells |= beside[i] & beside[next(i)];
    // That finds the ends of an L. Its corner has two orthogonal neighbours.
    if constexpr (N == 8) cells |= (beside[0] | beside[4]) & (beside[2] | beside[6]);
    return cells;
  }

  /// For each L, where its corner and its enemy stone would make a crosscut with the two cells
  /// behind them. The even directions lead to corners.
  template <class Cells>
  PIERULE_INLINE void find_clashes(const Cells& own, const Cells& enemy,
                                   std::array<Cells, N>& cells) const {
#pragma GCC unroll 4
    for (int corner = 0; corner < N; corner += 2) {
      const int before = next(corner + N - 2);
      const Cells behind = own & shifter_.shift(enemy, opposite(compass[corner]));
      cells[corner] = shifter_.shift(behind, sides[corner]);
      cells[before] = shifter_.shift(behind, opposite(sides[before]));
    }
  }

  Shifter<W> shifter_{kit.board};
};

template <int W>
using Triangles = Tiles<W, 6>;

/// Lays an L. With so many tiles, the enemy stone is a move of its own, `@c3`, and the own stones
/// follow; if none is new, `pass` completes the tile.
template <int W>
class Corners final : public Tiles<W, 8> {
  using Base = Tiles<W, 8>;
  using Set = Bitboard<W>;
  using Base::kit;
  static constexpr int begin_tile = Base::laying_count;
  static constexpr int end_tile = begin_tile + 1;

 public:
  explicit Corners(const Kit<W>& owner) : Base(owner, 2) {}

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    const Cell begun = position.pending;
    typename Base::Anchors anchors;
    this->find_anchors(position.own(), without(position.enemy(), begun), anchors);
    const int with_enemy = std::min<int>(anchors.size, Base::own_alone);
    if (begun != no_cell) {
      unsigned fitting = 0;
      for (int kind = 0; kind < with_enemy; ++kind)
        fitting |= unsigned{anchors.sets[kind].has(begun)} << kind;
      for (; fitting != 0; fitting &= fitting - 1)
        offer_rest(this->layings[std::countr_zero(fitting)], begun, candidates);
      return;
    }
    Set beginnings;
    for (const Set& cells : anchors.kinds().first(with_enemy)) beginnings |= cells;
    candidates.add(beginnings, this->code(begin_tile));
    candidates.add_each(anchors.kinds().subspan(with_enemy), this->code(Base::own_alone),
                        kit.board.grid().span(), nullptr, std::identity());
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    const int kind = this->kind_of(move);
    if (kind == begin_tile) {
      position.pending = this->cell_of(move);
      position.enemy().add(position.pending);
      return;
    }
    const Cell begun = std::exchange(position.pending, no_cell);
    if (begun != no_cell) change.fresh[~position.to_move].add(begun);
    if (kind != end_tile) Base::apply(position, move, change);
  }

  std::string name(Move move) const override {
    const int kind = this->kind_of(move);
    if (kind == begin_tile) return '@' + kit.board.grid().name(this->cell_of(move));
    return kind == end_tile ? "pass" : Base::name(move);
  }

  MoveShape shape(Move move) const override {
    const int kind = this->kind_of(move);
    if (kind == begin_tile) return {.kind = "enemy stone", .target = this->cell_of(move)};
    if (kind == end_tile) return {this->cell_of(move) == 0 ? "end of tile" : ""};
    const bool offered = kind >= Base::own_alone && kind != Base::own_pair + int{SouthWest};
    return offered ? Base::shape(move) : MoveShape{};
  }

  void transform(Position<W>& position, const Symmetry& symmetry) const override {
    position.pending = symmetry(position.pending);
  }

  void features(const Position<W>& position, Features& features) const override {
    features.cell("half tile", position.pending);
  }

 private:
  void offer_rest(const Laying& laying, Cell begun, Candidates<W>& candidates) const {
    const std::vector<int>& own = laying.own;
    if (own.empty()) return candidates.add(Set::of(0), this->code(end_tile));
    const int pair = Base::own_pair + int{own.back() - own.front() == 1 ? East : South};
    candidates.add(Set::of(begun + own.front()),
                   this->code(own.size() == 1 ? Base::own_alone : pair));
  }
};

}  // namespace

void read_tile(Reader& reader) {
  const std::string tile =
      reader.choice("tile", {"none", "triangle", "corner"},
                    "in place of a drop, lay two own stones and one of the opponent's");
  const std::string overlap =
      " A tile may overlap stones of the right colours if it fills a cell that no whole tile could "
      "cover.";
  reader.declare(
      tile == "triangle",
      {.name = "tile=triangle",
       .kind = Kind::Action,
       .sentence = "A move lays a triangle of two own stones and one of the opponent's." + overlap,
       .gives = {Fact::Tiles, Fact::NewStones},
       .keeps = {Promise::StonesStay, Promise::OneWinner},
       .needs = {needs(
           Fact::Hexagons,
           "tile=triangle needs hexagons, of which three touch; squares take tile=corner")},
       .build = [](auto& kit) { add<Triangles>(kit); }});
  reader.declare(
      tile == "corner",
      {.name = "tile=corner",
       .kind = Kind::Action,
       .sentence =
           "A move lays an L of three stones, of which one end is the opponent's." + overlap,
       .gives = {Fact::Tiles, Fact::NewStones, Fact::Diagonals},
       .keeps = {Promise::StonesStay, Promise::OneWinner},
       .needs = {needs(Fact::Squares, "tile=corner needs squares; hexagons take tile=triangle")},
       .build = [](auto& kit) { kit.finisher = add<Corners>(kit); }});
}

}  // namespace pierule::stones
