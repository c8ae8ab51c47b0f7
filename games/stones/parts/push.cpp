// A line of stones advances, with a shorter enemy line before it.

#include "pierule/games/common/packed.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/parts/journey.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// The move's cell is the tail.
template <int W>
class Push final : public Journey<W> {
  using Set = Bitboard<W>;
  using Journey<W>::kit;

 public:
  explicit Push(const Kit<W>& owner) : Push(owner, directions(owner.whole.adjacency())) {}

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    for (int way = 0; way < this->way_count; ++way) {
      const Set tails = position.own() & kit.board.shift(position.own(), opposite(ways_[way]));
      candidates.add(tails, this->code(way, 1), this);
    }
  }

  Move confirm(const Position<W>& position, Move move, const History& /*history*/) const override {
    const int way = this->way_of(move);
    const Cell cell = this->cell_of(move);
    const int distance = reach(position, cell, ways_[way]);
    return distance > 0 ? this->code(way, distance, cell) : no_move;
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    advance(position, this->cell_of(move), ways_[this->way_of(move)], this->distance_of(move),
            change);
  }

  /// How far the line that begins on `cell` goes. It cannot if that is not positive.
  int reach(const Position<W>& position, Cell cell, Direction direction) const {
    const int own = run(cell, direction, position.own()).count();
    const int enemy = run(cell, direction, position.enemy()).count();
    const Set empty = kit.empty(position);
    int room = 0;
    for (; room < own - enemy && cell != no_cell && empty.has(cell); ++room)
      cell = kit.board.step(cell, direction);
    return std::min(own - enemy, cell == no_cell ? room + enemy : room);
  }

  void advance(Position<W>& position, Cell cell, Direction direction, int distance,
               Change<W>& change) const {
    for (const Colour colour : {position.to_move, ~position.to_move}) {
      change.fresh[colour] = run(cell, direction, position.stones[colour]);
    }
    const int enemies = position.enemy().count();
    for (const Colour colour : both_colours) {
      Set& line = change.fresh[colour];
      position.stones[colour] -= line;
      for (int i = distance; i > 0; --i) line = kit.board.shift(line, direction);
      position.stones[colour] |= line;
    }
    kit.count_prisoners(position, enemies - position.enemy().count());
  }

  std::string name(Move move) const override {
    const Cell tail = this->cell_of(move);
    const int offset = kit.board.offset(ways_[this->way_of(move)]);
    return kit.board.grid().name(tail, tail + this->distance_of(move) * offset);
  }

  MoveShape shape(Move move) const override {
    const Cell tail = this->cell_of(move);
    return between("push", tail,
                   kit.board.grid().step(tail, ways_[this->way_of(move)], this->distance_of(move)));
  }

  Move move_of(Cell tail, Direction direction, int distance) const {
    return this->code(static_cast<int>(std::ranges::find(ways_, direction) - ways_.begin()),
                      distance, tail);
  }

 private:
  Push(const Kit<W>& owner, std::span<const Direction> ways)
      : Journey<W>(owner, static_cast<int>(ways.size()), longest_line(owner.whole) / 2),
        ways_(ways) {}

  /// The unbroken cells of `set` from `cell` on. Leaves `cell` at the one after them.
  Set run(Cell& cell, Direction direction, const Set& set) const {
    Set cells;
    for (; cell != no_cell && set.has(cell); cell = kit.board.step(cell, direction)) {
      cells |= Set::of(cell);
    }
    return cells;
  }

  std::span<const Direction> ways_;
};

/// Random play where a turn is a drop or a push, and only a connection ends the game.
template <int W>
class PushPlayout final : public Playout<W> {
  using Set = Bitboard<W>;
  using Playout<W>::kit;

 public:
  PushPlayout(const Kit<W>& owner, const Push<W>* push) : Playout<W>(owner), push_(push) {}

  Outcome play(const Position<W>& start, Random& random, std::uint32_t moves_left,
               Trace* trace) const override {
    return simd::run([&]<int>() {
      Position<W> position = start;
      for (;; position.end_turn()) {
        Change<W> change;
        const Move move = make_move(position, random, change, trace != nullptr);
        if (move == no_move) return kit.settle(position);
        if (moves_left-- == 0) return Outcome::Capped;
        if (trace != nullptr) trace->add(position.to_move, move);
        for (const Colour colour : {position.to_move, ~position.to_move}) {
          const Set& fresh = change.fresh[colour];
          if (fresh.any() && kit.reached(colour, position.stones[colour], fresh, position.links))
            return win_for(colour);
        }
      }
    });
  }

 private:
  /// Two friends side by side are the tails of two pushes, so it draws among such pairs, and again
  /// if the push is barred. A push's number is found only if it is `named`.
  Move make_move(Position<W>& position, Random& random, Change<W>& change, bool named) const {
    const Set empty = kit.empty(position);
    const int drops = empty.count();
    std::array<Set, 4> pairs;
    std::array<int, 5> before{};
#pragma GCC unroll 4
    for (int axis = 0; axis < 4; ++axis) {
      pairs[axis] = position.own() & shifter_.shift(position.own(), opposite(Direction(axis)));
      before[axis + 1] = before[axis] + pairs[axis].count();
    }
    if (drops == 0 && !can_push(position, pairs)) return no_move;
    for (;;) {
      const int drawn = random.below(drops + 2 * before[4]) - drops;
      if (drawn < 0) {
        const Cell cell = empty.nth(drawn + drops);
        position.own() |= change.fresh[position.to_move] = Set::of(cell);
        return cell;
      }
      const int pair = drawn / 2;
      const auto axis = static_cast<Direction>(int{pair >= before[1]} + int{pair >= before[2]} +
                                               int{pair >= before[3]});
      const Cell tail = pairs[axis].nth(pair - before[axis]) + drawn % 2 * kit.board.offset(axis);
      const auto way = static_cast<Direction>(axis + drawn % 2 * West);
      if (const int distance = push_->reach(position, tail, way); distance > 0) {
        push_->advance(position, tail, way, distance, change);
        return named ? push_->move_of(tail, way, distance) : 0;
      }
    }
  }

  bool can_push(const Position<W>& position, const std::array<Set, 4>& pairs) const {
    for (const Direction axis : {East, South, SouthWest, SouthEast}) {
      for (const Cell cell : pairs[axis]) {
        if (push_->reach(position, cell, axis) > 0 ||
            push_->reach(position, cell + kit.board.offset(axis), opposite(axis)) > 0)
          return true;
      }
    }
    return false;
  }

  const Push<W>* push_;
  Shifter<W> shifter_{kit.board};
};

template <int W>
void add_push(Kit<W>& kit) {
  const Push<W>* push = add<Push>(kit);
  if (kit.keeps(Promise::PlainPushes)) add<PushPlayout>(kit, push);
}

}  // namespace

void read_push(Reader& reader) {
  reader.declare(reader.flag("push", "a line of stones may advance, and push a shorter enemy line"),
                 {.name = "push",
                  .kind = Kind::Action,
                  .sentence = "A move may also advance a line of two or more own stones by its "
                              "length, less that of the enemy line that it pushes, as far as there "
                              "is room. Stones pushed off the board are gone.",
                  .gives = {Fact::MovingStones, Fact::Pushes, Fact::Captures, Fact::Diagonals},
                  .keeps = {Promise::PlainPushes},
                  .needs = {excludes(Fact::MovingStones, "a name such as a1-b1 could mean either")},
                  .build = [](auto& kit) { add_push(kit); }});
}

}  // namespace pierule::stones
