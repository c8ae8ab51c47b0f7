
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/parts/diagonals.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

template <int W>
class NoCrosscut final : public Restriction<W> {
 public:
  using Restriction<W>::Restriction;

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    landings.cells -=
        flanked(this->kit.board, position.enemy(), without(position.own(), landings.from));
  }
};

}  // namespace

void read_crosscuts(Reader& reader) {
  reader.declare(
      !reader.flag("crosscuts", "whether two diagonal pairs of stones may cross", true),
      {.name = "crosscuts=false",
       .kind = Kind::Restriction,
       .sentence = "No move may make a crosscut, in which a diagonal pair of each colour cross.",
       .gives = {Fact::NoCrosscuts, Fact::Diagonals},
       .keeps = decides_nothing,
       .needs = {needs(Fact::Squares,
                       "link, join and crosscuts concern the diagonals of squares, and hexagons "
                       "have none"),
                 excludes(Fact::Pushes,
                          "crosscuts=false judges one stone, but a push moves several"),
                 excludes(Fact::Converts, "stones that change their colour could make a crosscut")},
       .build = [](auto& kit) { add<NoCrosscut>(kit); }});
}

}  // namespace pierule::stones
