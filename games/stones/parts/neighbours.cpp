
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

constexpr std::uint32_t first_bound_turn = 3;

/// A drop must touch a friend, except in a colour's first turn and when it has no stones.
template <int W>
class BesideFriend final : public Restriction<W> {
 public:
  BesideFriend(const Kit<W>& owner, Adjacency beside) : Restriction<W>(owner), beside_(beside) {}

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    if (!landings.drops() || position.turn < first_bound_turn || position.own().none()) return;
    landings.cells &= this->kit.board.grow(position.own(), beside_);
  }

 private:
  Adjacency beside_;
};

}  // namespace

void read_neighbours(Reader& reader) {
  using Names = Reader::Names;
  const bool squares = reader.has(Fact::Squares);
  const std::string base = reader.recipe_text("neighbours", "none");
  const std::string count = reader.options.choice(
      "neighbours", base == "none" || squares ? base : "6",
      squares ? Names{"none", "4", "8"} : Names{"none", "6"},
      "after its colour's first turn, a drop needs a friend among this many neighbours");
  const bool diagonals = count == "8";
  reader.declare(
      count != "none",
      {.name = "neighbours",
       .kind = Kind::Restriction,
       .sentence = "After its first turn, a colour that has stones must drop where one of the " +
                   count + " neighbouring cells holds one of them.",
       .gives = Facts{}.with(Fact::Diagonals, diagonals),
       .keeps = decides_nothing,
       .needs = {needs_drops},
       .build = [diagonals](auto& kit) {
         add<BesideFriend>(kit, diagonals ? Adjacency::King : kit.touch);
         kit.horizon = std::max(kit.horizon, first_bound_turn);
       }});
}

}  // namespace pierule::stones
