// Effects that join diagonal neighbours on squares.

#include "pierule/games/stones/diagonals.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/shores.hpp"

namespace pierule::stones {
namespace {

/// Links every pair that can be linked, the mover's first.
template <int W>
class LinkAtOnce final : public Effect<W> {
 public:
  using Effect<W>::Effect;

  void apply(Position<W>& position, Change<W>& change) const override {
    for (const Colour colour : {position.to_move, ~position.to_move}) {
      if (change.fresh[colour].none()) continue;
      const Links<W> open = open_links(this->kit.board, position.stones[colour], position.links);
      position.links.south_east |= open.south_east;
      position.links.south_west |= open.south_west;
    }
  }
};

/// The fills of Quadrex: a cell on which the other colour would complete a crosscut is owed to a
/// colour, and gets its stone. The colours take what they are owed by turns, the mover first.
template <int W>
class Fill : public Effect<W> {
  using Set = Bitboard<W>;

 public:
  using Effect<W>::Effect;

  void apply(Position<W>& position, Change<W>& change) const override {
    Colour colour = position.to_move;
    for (int idle = 0; idle < 2;) {
      const Set cells = owed(colour, position.stones) & this->kit.empty(position.stones);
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

 protected:
  virtual Set owed(Colour colour, const ByColour<Set>& stones) const {
    return flanked(this->kit.board, stones[colour], stones[~colour]);
  }
};

/// Islands count as stones. That matters only where two meet: the last cell of a shore is owed to
/// its colour once that colour holds the next cell, which lies before the other's island.
template <int W>
class AtollFill final : public Fill<W> {
  using Set = Bitboard<W>;

 public:
  explicit AtollFill(const Kit<W>& owner) : Fill<W>(owner) {
    for (const Colour colour : both_colours) {
      for (const Shore& shore : atoll_shores(owner.whole, colour)) {
        const Cell last = shore.cell(owner.whole, shore.length - 1);
        straits_[colour].emplace_back(last, shore.cell(owner.whole, shore.length));
      }
    }
  }

 private:
  Set owed(Colour colour, const ByColour<Set>& stones) const override {
    Set cells = Fill<W>::owed(colour, stones);
    for (const auto& [last, next] : straits_[colour]) {
      if (stones[colour].has(next)) cells |= Set::of(last);
    }
    return cells;
  }

  ByColour<std::vector<std::pair<Cell, Cell>>> straits_;
};

template <int W>
void add_to(Kit<W>& kit) {
  if (kit.recipe.join == Join::Link) kit.template add<LinkAtOnce>();
  if (kit.recipe.join != Join::Fill) return;
  if (kit.recipe.connect == Connect::Atoll) {
    kit.template add<AtollFill>();
  } else {
    kit.template add<Fill>();
  }
}

}  // namespace

void add_joins(AnyKit any) {
  std::visit([](auto* kit) { add_to(*kit); }, any);
}

}  // namespace pierule::stones
