// Goals that a path of stones reaches.

#include <numeric>

#include "pierule/games/stones/parts/connection.hpp"
#include "pierule/games/stones/parts/junctions.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

enum class Connect : std::uint8_t { TopBottom, LeftRight, Either, ThreeSides, Ring, Atoll };

/// One group must touch every side of its colour.
template <int W>
class AllSides final : public Connection<W> {
  using Set = Bitboard<W>;
  using Connection<W>::kit;
  using Connection<W>::add_side;

 public:
  AllSides(const Kit<W>& owner, Adjacency steps, Connect connect)
      : Connection<W>(owner, steps), connect_(connect) {
    const int width = kit.whole.width();
    const int height = kit.whole.height();
    const Shore top{0, 0, East, width};
    const Shore left{0, 0, South, height};
    if (connect_ == Connect::Ring) {
      add_arcs();
    } else if (connect_ == Connect::ThreeSides) {
      for (const Shore& side : {top, left, Shore{width - 1, 0, SouthWest, width}}) {
        add_side(side, std::nullopt);
        // Sides are told apart by the way they run, which a symmetry knows how to turn.
        for (const Direction way : {side.along, opposite(side.along)}) {
          this->add_terrain({.name = "side", .direction = way}, side.cells(kit.board));
        }
      }
    } else {
      const Colour upright = connect_ == Connect::TopBottom ? Colour::Zero : Colour::One;
      add_side(top, upright);
      add_side(Shore{0, height - 1, East, width}, upright);
      add_side(left, ~upright);
      add_side(Shore{width - 1, 0, South, height}, ~upright);
      this->add_owned_terrain("edges");
    }
    if (kit.has(Fact::Squares)) return;
    for (const auto& wanted : this->sides.values) junctions_.emplace_back(kit.board, wanted);
  }

  [[gnu::flatten]] bool reached(Colour colour, const Set& own, const Set& fresh,
                                const Links<W>& links) const override {
    const std::vector<Set>& wanted = this->sides[colour];
    const auto spans = [&](const Set& group) {
      for (const Set& side : wanted) {
        if (!group.meets(side)) return false;
      }
      return true;
    };
    const bool all_fresh = fresh == own;
    if (all_fresh && wanted.size() == 2) {
      const auto across = [&](const Set& group) { return group.meets(wanted[1]); };
      return across(this->reach(wanted[0], own, links, across));
    }
    if (all_fresh && connect_ == Connect::ThreeSides) {
      return holds_y(own, kit.whole.width());
    }
    if (junctions_.empty()) {
      if (this->joins_nothing(own, fresh)) return false;
    } else if (fresh.count() == 1 && !junctions_[index(colour)].joins(own, fresh.nth(0))) {
      return false;
    }
    Set rest = own;
    for (Set seeds = all_fresh ? own & wanted[0] : fresh; seeds.any() && spans(rest);
         seeds &= rest) {
      const Set group = this->reach(Set::of(seeds.first()), rest, links);
      if (spans(group)) return true;
      rest -= group;
    }
    return false;
  }

  void wire_up(const Position<W>& position, Colour colour, Network& network) const override {
    this->lay_wires(position, colour, network);
    network.goals.resize(1);
    network.goals[0].resize(network.sides.size());
    std::iota(network.goals[0].begin(), network.goals[0].end(), 0);
    network.sides_conduct = false;
  }

 private:
  /// A group reaches round more than half of the ring if it meets every arc of just over half.
  void add_arcs() {
    const Grid& grid = kit.whole;
    std::vector<Cell> ring;
    Cell cell = grid.cells().first();
    for (const Direction along : {East, South, SouthWest, West, North, NorthEast}) {
      for (; grid.step(cell, along) != no_cell; cell = grid.step(cell, along)) ring.push_back(cell);
    }
    // Arcs that follow each other lie opposite, so that most groups fail at the first few.
    const std::size_t length = ring.size() / 2 + 1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      Set arc;
      for (std::size_t k = 0; k < length; ++k) arc.add(ring[(i * length + k) % ring.size()]);
      add_side(arc & kit.board.cells(), std::nullopt);
    }
    Set border;
    for (const Cell member : ring) border.add(member);
    this->add_terrain({"ring"}, border & kit.board.cells());
  }

  Connect connect_;
  std::vector<Junctions<W>> junctions_;  // By colour, on hexagons.
};

/// Either colour may join either pair of opposite edges.
template <int W>
class EitherWay final : public Connection<W> {
  using Set = Bitboard<W>;

 public:
  EitherWay(const Kit<W>& owner, Adjacency steps) : Connection<W>(owner, steps) {
    const int width = owner.whole.width();
    const int height = owner.whole.height();
    for (const auto& [near, far] :
         {std::pair<Shore, Shore>{{0, 0, East, width}, {0, height - 1, East, width}},
          {{0, 0, South, height}, {width - 1, 0, South, height}}}) {
      this->add_side(near, std::nullopt);
      this->add_side(far, std::nullopt);
      for (const Direction way : {near.along, opposite(near.along)}) {
        this->add_terrain({.name = "edges", .direction = way},
                          near.cells(owner.board) | far.cells(owner.board));
      }
    }
  }

  [[gnu::flatten]] bool reached(Colour colour, const Set& own, const Set& fresh,
                                const Links<W>& links) const override {
    if (this->joins_nothing(own, fresh)) return false;
    const std::vector<Set>& edges = this->sides[colour];
    const auto spans = [&](const Set& group) {
      return (group.meets(edges[0]) && group.meets(edges[1])) ||
             (group.meets(edges[2]) && group.meets(edges[3]));
    };
    if (fresh.count() == 1) return spans(this->reach(fresh, own, links));
    return this->reach(edges[0], own, links).meets(edges[1]) ||
           this->reach(edges[2], own, links).meets(edges[3]);
  }

  void wire_up(const Position<W>& position, Colour colour, Network& network) const override {
    this->lay_wires(position, colour, network);
    network.goals = {{0, 1}, {2, 3}};
    network.sides_conduct = false;
  }
};

/// A path must join two opposite islands, and may run through the others of its colour.
template <int W>
class Atoll final : public Connection<W> {
  using Set = Bitboard<W>;

 public:
  Atoll(const Kit<W>& owner, Adjacency steps) : Connection<W>(owner, steps) {
    for (const Colour colour : both_colours) {
      for (const Shore& shore : atoll_shores(owner.whole, colour)) this->add_side(shore, colour);
    }
    this->add_owned_terrain("islands");
  }

  bool reached(Colour colour, const Set& own, const Set& fresh,
               const Links<W>& links) const override {
    if (this->joins_nothing(own, fresh)) return false;
    const std::vector<Set>& shores = this->sides[colour];
    for (const int start : {0, 2}) {
      if (!own.meets(shores[start + 1])) continue;
      Set joined;
      for (Set seeds = own & shores[start]; seeds != joined;) {
        seeds = joined = this->reach(seeds, own, links);
        if (joined.meets(shores[start + 1])) return true;
        for (const Set& shore : shores) {
          if (joined.meets(shore)) seeds |= own & shore;
        }
      }
    }
    return false;
  }

  void wire_up(const Position<W>& position, Colour colour, Network& network) const override {
    this->lay_wires(position, colour, network);
    network.goals = {{0, 1}, {2, 3}};
    network.sides_conduct = true;
  }
};

struct Target {
  std::string_view name;
  Connect connect;
  Need board;
  std::string_view sentence;
};

constexpr Need opposite_edges =
    needs(Fact::Parallelogram,
          "opposite edges need a square or a rhombus; choose another board or connect=");

constexpr std::array<Target, 6> targets{{
    {"top-bottom", Connect::TopBottom, opposite_edges,
     "Colour 0 {wins} by joining the top and bottom edges, and colour 1 by joining the left and "
     "right."},
    {"left-right", Connect::LeftRight, opposite_edges,
     "Colour 0 {wins} by joining the left and right edges, and colour 1 by joining the top and "
     "bottom."},
    {"either", Connect::Either, opposite_edges,
     "A colour {wins} by joining the top and bottom edges, or the left and right."},
    {"three-sides", Connect::ThreeSides,
     needs(Fact::Triangle, "connect=three-sides needs board=triangle"),
     "A colour {wins} with a group that touches all three sides."},
    {"ring", Connect::Ring,
     needs(Fact::NearHexagon,
           "connect=ring needs board=near-hexagon, whose border has an odd length"),
     "A colour {wins} with a group that reaches round more than half of the border."},
    {"atoll", Connect::Atoll,
     needs(Fact::EqualHalves, "the islands of an atoll need a square or a rhombus of even size"),
     "Eight islands of alternating colours surround the board. A colour {wins} by joining two "
     "opposite islands of its own, and the path may run through its others."},
}};

template <int W>
void add_connection(Kit<W>& kit, Connect connect, bool diagonals) {
  const Adjacency steps = diagonals ? Adjacency::King : kit.touch;
  if (connect == Connect::Atoll) {
    add<Atoll>(kit, steps);
    return;
  }
  if (connect == Connect::Either) {
    add<EitherWay>(kit, steps);
    return;
  }
  add<AllSides>(kit, steps, connect);
  if (connect == Connect::Ring || !kit.keeps(Promise::NoDraw)) return;
  kit.wide_fill = connect == Connect::ThreeSides
                      ? WideFill::three_sides(kit.whole)
                      : WideFill::two_edges(kit.whole, connect == Connect::TopBottom);
}

}  // namespace

void read_connect(Reader& reader) {
  Reader::Names names{"none"};
  for (const Target& target : targets) names.emplace_back(target.name);
  const std::string chosen = reader.choice(
      "connect", names, "what a group of colour 0 must join to win; colour 1 has the counterpart");
  const bool squares = reader.has(Fact::Squares);
  const bool diagonals =
      reader.applies(squares && chosen != "none", {"paths"},
                     "a connection goal on a square board") &&
      reader.choice("paths", {"4", "8"}, "whether a path steps diagonally too (8)") == "8";
  const std::string_view steps = diagonals ? " A path steps orthogonally or diagonally."
                                 : squares ? " A path steps orthogonally."
                                           : "";
  const bool holes = reader.design.grid.cells() != reader.design.whole.cells();

  for (const Target& target : targets) {
    const Connect connect = target.connect;
    const bool atoll = connect == Connect::Atoll;
    const bool exclusive = !diagonals && connect != Connect::Either;
    reader.declare(
        chosen == target.name,
        {.name = std::string("connect=").append(target.name),
         .kind = Kind::Goal,
         .sentence = std::string(target.sentence).append(steps),
         .gives = Facts{Fact::WayToWin, Fact::Pattern, Fact::Connection,
                        diagonals ? Fact::Diagonals : Fact::OrthogonalPaths}
                      .with(Fact::Atoll, atoll),
         // Paths that step diagonally can cross, and those that do not can block each other.
         .keeps = touches_no_stone.with(Promise::ExtraStoneNeverHurts)
                      .with(Promise::AnyOrder)
                      .with(Promise::OneWinner, exclusive)
                      .with(Promise::PlainJoins, exclusive)
                      .with(Promise::PlainPushes)
                      .with(Promise::NoDraw, !squares && !atoll && !holes),
         .needs = {target.board},
         .build = [connect, diagonals](auto& kit) { add_connection(kit, connect, diagonals); },
         .shrinks_by_twos = atoll});
  }
}

}  // namespace pierule::stones
