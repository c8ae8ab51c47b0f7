// Ways to join diagonal neighbours on squares: links, and the stones that fill a gap.

#include "pierule/games/common/packed.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/parts/diagonals.hpp"
#include "pierule/games/stones/parts/fill_playout.hpp"
#include "pierule/games/stones/parts/shores.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// Looks after the links of a position, whichever part makes them.
template <int W>
class LinkKeeper final : public Part<W> {
  using Part<W>::kit;

 public:
  using Part<W>::Part;

  void features(const Position<W>& position, Features& features) const override {
    for (const Colour colour : both_colours) {
      for (const Direction down : {SouthEast, SouthWest}) {
        const Bitboard<W> upper = position.stones[colour] & leading(position.links, down);
        features.plane("link", upper, colour, down);
        features.plane("link", kit.board.shift(upper, down), colour, opposite(down));
      }
    }
  }

  void transform(Position<W>& position, const Symmetry& symmetry) const override {
    Links<W> image;
    each_link(position, [&](Cell from, Cell to) {
      const auto [upper, lower] = std::minmax(symmetry.cells[from], symmetry.cells[to]);
      const bool east = lower - upper == kit.board.offset(SouthEast);
      (east ? image.south_east : image.south_west).add(upper);
    });
    position.links = image;
  }

  /// Links are drawn first, beneath the other lines.
  void draw(const Position<W>& position, Scene& scene) const override {
    const Grid& grid = kit.board.grid();
    auto place = scene.lines.begin();
    each_link(position, [&](Cell from, Cell to) {
      const Colour colour = position.stones[Colour::Zero].has(from) ? Colour::Zero : Colour::One;
      const Scene::Line line{Scene::Line::Kind::Link, grid.point(from), grid.point(to), colour};
      place = scene.lines.insert(place, line) + 1;
    });
  }

 private:
  static const Bitboard<W>& leading(const Links<W>& links, Direction down) {
    return down == SouthEast ? links.south_east : links.south_west;
  }

  template <class Visit>
  void each_link(const Position<W>& position, Visit visit) const {
    for (const Direction down : {SouthEast, SouthWest}) {
      for (const Cell cell : leading(position.links, down)) visit(cell, kit.board.step(cell, down));
    }
  }
};

/// Joins two diagonal neighbours. The move's cell is the upper one.
template <int W>
class Link final : public Action<W> {
  using Action<W>::kit;
  static constexpr int south_east = 0;
  static constexpr int south_west = 1;

 public:
  explicit Link(const Kit<W>& owner) : Action<W>(owner, ActionKind::Place, 2, 2) {}

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    const Links<W> open = open_links(kit.board, position.own(), position.links);
    candidates.add(open.south_east, this->code(south_east));
    candidates.add(open.south_west, this->code(south_west));
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    Links<W>& links = position.links;
    (this->kind_of(move) == south_east ? links.south_east : links.south_west) |=
        change.fresh[position.to_move] = Bitboard<W>::of(this->cell_of(move));
  }

  std::string name(Move move) const override {
    const Cell upper = this->cell_of(move);
    return this->kind_of(move) == south_east
               ? kit.board.grid().name(upper, upper + kit.board.offset(SouthEast))
               : kit.board.grid().name(upper + kit.board.offset(SouthWest), upper);
  }

  MoveShape shape(Move move) const override {
    const Cell upper = this->cell_of(move);
    const Direction down = this->kind_of(move) == south_east ? SouthEast : SouthWest;
    return between("link", upper, kit.board.grid().step(upper, down));
  }
};

/// Links every pair that can be linked, the mover's first.
template <int W>
class LinkAtOnce final : public Effect<W> {
 public:
  using Effect<W>::Effect;

  void apply(Position<W>& position, Change<W>& change) const override {
    simd::run([&]<int>() {
      for (const Colour colour : {position.to_move, ~position.to_move}) {
        if (change.fresh[colour].none()) continue;
        const Links<W> open = open_links(shifter_, position.stones[colour], position.links);
        position.links.south_east |= open.south_east;
        position.links.south_west |= open.south_west;
      }
    });
  }

 private:
  Shifter<W> shifter_{this->kit.board};
};

/// Random play where a turn is a drop or a link, until neither colour has one. Only one colour can
/// connect, so it asks once, at the end.
template <int W>
class LinkPlayout final : public Playout<W> {
  using Set = Bitboard<W>;
  using Playout<W>::kit;

 public:
  using Playout<W>::Playout;

  Outcome play(const Position<W>& start, Random& stream, std::uint32_t moves_left,
               Trace* trace) const override {
    const int span = kit.board.grid().span();
    if (std::cmp_less(moves_left, 5 * span)) return Outcome::Open;  // Drops, links and passes.
    Random random = stream;
    ByColour<Set> stones = start.stones;
    Links<W> links = start.links;
    simd::run([&]<int>() {
      Set own = start.own();
      Set enemy = start.enemy();
      Colour mover = start.to_move;
      for (int passes = 0; passes < 2; mover = ~mover, std::swap(own, enemy)) {
        const Links<W> open = open_links(shifter_, own, links);
        const std::array<Set, 3> kinds{kit.board.cells() - own - enemy, open.south_east,
                                       open.south_west};
        const std::array<int, 3> before{0, kinds[0].count(), kinds[0].count() + kinds[1].count()};
        const int count = before[2] + kinds[2].count();
        passes = count == 0 ? passes + 1 : 0;
        if (count == 0) continue;
        const int drawn = random.below(count);
        const int kind = int{drawn >= before[1]} + int{drawn >= before[2]};
        const Cell cell = kinds[kind].nth(drawn - before[kind]);
        if (trace != nullptr) trace->add(mover, static_cast<Move>(kind * span + cell));
        const Set mark = Set::of(cell);
        const auto if_kind = [&](int wanted) {
          return Set::generate(
              [&](int i) { return mark.words[i] & -std::uint64_t{kind == wanted}; });
        };
        own |= if_kind(0);
        links = {links.south_east | if_kind(1), links.south_west | if_kind(2)};
      }
      stones[mover] = own;
      stones[~mover] = enemy;
    });
    stream = random;
    return kit.verdict(stones, links, Outcome::Draw);
  }

 private:
  Shifter<W> shifter_{kit.board};
};

/// The fills of Quadrex. A colour is owed each empty cell on which the other colour would complete
/// a crosscut, and gets a stone there. The colours take what they are owed by turns, the mover
/// first.
template <int W>
class Fill final : public Effect<W> {
  using Set = Bitboard<W>;

 public:
  Fill(const Kit<W>& owner, std::vector<Debt> debts) : Effect<W>(owner), debts_(std::move(debts)) {}

  void apply(Position<W>& position, Change<W>& change) const override {
    Colour colour = position.to_move;
    for (int idle = 0; idle < 2;) {
      const Set cells = owed(colour, position.stones) & this->kit.empty(position);
      if (cells.any()) {
        position.stones[colour] |= cells;
        change.fresh[colour] |= cells;
        idle = 0;
      } else {
        colour = ~colour;
        ++idle;
      }
    }
  }

 private:
  Set owed(Colour colour, const ByColour<Set>& stones) const {
    Set cells =
        simd::run([&]<int>() { return flanked(shifter_, stones[colour], stones[~colour]); });
    for (const Debt& debt : debts_) {
      if (debt.colour == colour && stones[colour].has(debt.held)) cells |= Set::of(debt.owed);
    }
    return cells;
  }

  Shifter<W> shifter_{this->kit.board};
  std::vector<Debt> debts_;
};

/// Islands count as stones. That matters only where two meet: the last cell of a shore is owed to
/// its colour once that colour holds the next cell, which lies before the other's island.
std::vector<Debt> debts_of_islands(const Grid& grid) {
  std::vector<Debt> debts;
  for (const Colour colour : both_colours) {
    for (const Shore& shore : atoll_shores(grid, colour))
      debts.push_back({colour, shore.cell(grid, shore.length), shore.cell(grid, shore.length - 1)});
  }
  return debts;
}

template <int W>
void add_fills(Kit<W>& kit) {
  const auto debts = kit.has(Fact::Atoll) ? debts_of_islands(kit.whole) : std::vector<Debt>();
  add<Fill>(kit, debts);
  if (kit.keeps(Promise::PlainJoins) && !kit.has(Fact::Links)) add<FillPlayout>(kit, debts);
}

constexpr Need squares =
    needs(Fact::Squares,
          "link, join and crosscuts concern the diagonals of squares, and hexagons have none");
constexpr Need paths =
    needs(Fact::OrthogonalPaths,
          "links serve only a connection goal whose paths are orthogonal (paths=4)");
constexpr Need staying = needs(
    Promise::StonesStay, "links stay for ever, so their stones may neither move nor be captured");

}  // namespace

void read_link(Reader& reader) {
  reader.declare(
      reader.flag("link", "a move may link two stones that touch diagonally"),
      {.name = "link",
       .kind = Kind::Action,
       .sentence = "A move may also link two own stones that touch diagonally. A path may follow "
                   "links, which may not cross.",
       .gives = {Fact::Links, Fact::LinkMoves, Fact::Diagonals},
       .keeps = decides_nothing.with(Promise::PlainJoins),
       .needs = {squares, excludes(Fact::Links, "join=link leaves no link for link=true to make"),
                 paths, staying},
       .build = [](auto& kit) {
         add<Link>(kit);
         add<LinkKeeper>(kit);
         if (kit.keeps(Promise::PlainJoins) && !kit.has(Fact::Fills)) add<LinkPlayout>(kit);
       }});
}

void read_join(Reader& reader) {
  const std::string join =
      reader.choice("join", {"none", "link", "fill"},
                    "diagonal neighbours are joined at once, by a link or by a stone between them");
  reader.declare(join == "link",
                 {.name = "join=link",
                  .kind = Kind::Effect,
                  .sentence = "Stones of one colour that touch diagonally are linked at once, "
                              "unless that would cross a link. A path may follow links.",
                  .gives = {Fact::Links, Fact::Diagonals},
                  .keeps = decides_nothing,
                  .needs = {squares, paths, staying},
                  .build = [](auto& kit) {
                    add<LinkAtOnce>(kit);
                    add<LinkKeeper>(kit);
                  }});
  reader.declare(join == "fill",
                 {.name = "join=fill",
                  .kind = Kind::Effect,
                  .sentence = "When two stones that touch diagonally have an enemy stone on one "
                              "side, the empty cell on the other is filled with their colour.",
                  .gives = {Fact::Fills, Fact::Diagonals},
                  .keeps = {Promise::StonesStay, Promise::OneWinner, Promise::PlainJoins},
                  .needs = {squares},
                  .build = [](auto& kit) { add_fills(kit); }});
}

}  // namespace pierule::stones
