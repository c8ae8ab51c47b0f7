
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// Keeps the drops of one turn apart.
template <int W>
class Separation : public Restriction<W> {
 public:
  Separation(const Kit<W>& owner, SetSlot slot) : Restriction<W>(owner), dropped(slot) {}

  void turn_began(Position<W>& position, History& /*history*/) const override {
    position[dropped] = {};
  }

  bool moved(Position<W>& position, const Change<W>& change, History& /*history*/) const override {
    position[dropped] |= change.dropped;
    return true;
  }

  void features(const Position<W>& position, Features& features) const override {
    Landings<W> landings{this->kit.board.cells()};
    this->narrow(position, landings);
    features.plane("barred this turn", this->kit.board.cells() - landings.cells);
  }

 protected:
  const SetSlot dropped;
};

template <int W>
class DifferentGroups final : public Separation<W> {
 public:
  using Separation<W>::Separation;

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    if (position[this->dropped].none()) return;
    const Board<W>& board = this->kit.board;
    const Adjacency touch = this->kit.touch;
    landings.cells -=
        board.grow(board.flood(position[this->dropped], position.own(), touch), touch);
  }
};

template <int W>
class DifferentQuadrants final : public Separation<W> {
 public:
  DifferentQuadrants(const Kit<W>& owner, SetSlot slot) : Separation<W>(owner, slot) {
    const Grid& grid = owner.board.grid();
    for (const Cell cell : owner.board.cells()) {
      const int right = 2 * grid.column(cell) / grid.width();
      const int lower = 2 * grid.row(cell) / grid.height();
      quadrants_[2 * lower + right].add(cell);
    }
  }

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    Bitboard<W> open = landings.cells;
    for (const Bitboard<W>& quadrant : quadrants_) {
      // Which are used is unpredictable, so there is no branch.
      const auto used = -std::uint64_t{quadrant.meets(position[this->dropped])};
      open -= Bitboard<W>::generate([&](int i) { return quadrant.words[i] & used; });
    }
    landings.cells = open;
  }

  bool symmetric(const Symmetry& symmetry) const override {
    return maps_onto(symmetry, quadrants_, quadrants_);
  }

  void terrain(std::vector<Layout::Terrain>& planes) const override {
    Bitboard<W> borders;
    for (const Bitboard<W>& quadrant : quadrants_) {
      borders |= this->kit.board.grow(quadrant, this->kit.touch) - quadrant;
    }
    planes.push_back({{"quadrant borders"}, widened(borders)});
  }

  void draw(const Position<W>& /*position*/, Scene& scene) const override {
    const Grid& grid = this->kit.board.grid();
    const double width = grid.width();
    const double height = grid.height();
    const auto divide = [&](Scene::Point from, Scene::Point to) {
      scene.lines.push_back({Scene::Line::Kind::Wall, from, to});
    };
    divide({width / 2 - 0.5, -0.5}, {width / 2 - 0.5, height - 0.5});
    divide({-0.5, height / 2 - 0.5}, {width - 0.5, height / 2 - 0.5});
  }

 private:
  std::array<Bitboard<W>, 4> quadrants_;
};

}  // namespace

void read_apart(Reader& reader) {
  const std::string apart = reader.choice("apart", {"none", "groups", "quadrants"},
                                          "what the drops of one turn may not share");
  constexpr std::string_view dropped = "dropped this turn";
  constexpr Need staying =
      excludes(Fact::MovingStones,
               "apart keeps the drops of a turn apart, so the stones must stay where they fall");
  const Need long_turns =
      idle_without(Fact::LongTurns, reader.inherited("apart"),
                   "apart, finish and quiet need turns of several moves, such as turns=12*");
  reader.declare(apart == "groups",
                 {.name = "apart=groups",
                  .kind = Kind::Restriction,
                  .sentence = "The stones dropped in one turn must stay in different groups.",
                  .keeps = decides_nothing,
                  .needs = {needs_drops, staying, long_turns},
                  .build = [dropped](auto& kit) {
                    add<DifferentGroups>(kit, kit.memory.sparse_set(dropped));
                  }});
  reader.declare(
      apart == "quadrants",
      {.name = "apart=quadrants",
       .kind = Kind::Restriction,
       .sentence = "The stones dropped in one turn must be in different quadrants.",
       .keeps = decides_nothing,
       .needs = {needs(Fact::EqualHalves,
                       "equal quadrants need a square or a rhombus of even size"),
                 needs_drops, staying, long_turns},
       .build =
           [dropped](auto& kit) { add<DifferentQuadrants>(kit, kit.memory.sparse_set(dropped)); },
       .shrinks_by_twos = true});
}

}  // namespace pierule::stones
