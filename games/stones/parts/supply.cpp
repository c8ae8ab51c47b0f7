
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

template <int W>
class Supply final : public Restriction<W> {
 public:
  Supply(const Kit<W>& owner, int stones) : Restriction<W>(owner), stones_(stones) {}

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    if (landings.drops() && left(position.own()) == 0) landings.cells = {};
  }

  void features(const Position<W>& position, Features& features) const override {
    for (const Colour colour : both_colours) {
      features.counter("stones left", squashed(left(position.stones[colour])), colour);
    }
  }

  void draw(const Position<W>& position, Scene& scene) const override {
    scene.notes.push_back("stones left: " + std::to_string(left(position.stones[Colour::Zero])) +
                          " and " + std::to_string(left(position.stones[Colour::One])));
  }

 private:
  int left(const Bitboard<W>& own) const { return std::max(stones_ - own.count(), 0); }

  int stones_;
};

}  // namespace

void read_supply(Reader& reader) {
  const int width = reader.design.whole.width();
  const int height = reader.design.whole.height();
  const int cells = reader.design.whole.cells().count();
  // A recipe's `stones=scarce` asks for Sesqui's supply, which depends on the board.
  const bool scarce = reader.recipe_text("stones", "none") == "scarce";
  const int fewest = scarce ? std::min(width, height) : 1;
  const int stones =
      reader.count({"stones", fewest, cells},
                   scarce ? std::max(cells / 2 - 2, fewest) : reader.recipe_count("stones"),
                   "each colour's supply");
  const auto shrink = [=, inherited = reader.inherited("stones")](int less) -> OptionValues {
    if (scarce && inherited) return {};
    const int scaled = stones * (width - less) * (height - less) / (width * height);
    const int least = std::min({stones, width - less, height - less});
    return {{"stones", std::to_string(std::max(scaled, least))}};
  };
  reader.declare(stones > 0, {.name = "stones",
                              .kind = Kind::Restriction,
                              .sentence = "A colour with " + std::to_string(stones) +
                                          " stones on the board may drop no more.",
                              .keeps = decides_nothing,
                              .needs = {needs_drops},
                              .build = [stones](auto& kit) { add<Supply>(kit, stones); },
                              .shrink = shrink});
}

}  // namespace pierule::stones
