// Limits on which moves of a turn may reach a goal.

#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// Only the first move of a turn may reach the goal.
template <int W>
class FirstMoveWins : public Restriction<W> {
 public:
  using Restriction<W>::Restriction;

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    if (position.progress.made == 0) return;
    if (landings.sampled) {
      landings.doubtful = landings.cells;
      return;
    }
    landings.cells -= this->kit.completing(position.to_move, without(position.own(), landings.from),
                                           landings.cells, position.links);
  }

  bool allows(const Position<W>& position, Cell from, Cell to,
              const History& /*history*/) const override {
    const auto stone = Bitboard<W>::of(to);
    return position.progress.made == 0 ||
           !this->kit.reached(position.to_move, without(position.own(), from) | stone, stone,
                              position.links);
  }
};

/// The dagger's move may not reach a goal. A colour may use the dagger in two turns running only if
/// the opponent threatens to reach one.
template <int W>
class Stiletto final : public FirstMoveWins<W> {
 public:
  using FirstMoveWins<W>::FirstMoveWins;

  void turn_began(Position<W>& position, History& /*history*/) const override {
    if (position.progress.passes > 0) position.progress.used_dagger &= bit(position.to_move);
  }

  bool moved(Position<W>& position, const Change<W>& /*change*/,
             History& /*history*/) const override {
    Progress& progress = position.progress;
    const bool used_last_turn = (progress.used_dagger & bit(position.to_move)) != 0;
    progress.used_dagger &= bit(~position.to_move);
    if (progress.made == 2) progress.used_dagger |= bit(position.to_move);
    return !used_last_turn || this->kit
                                  .completing(~position.to_move, position.enemy(),
                                              this->kit.empty(position), position.links)
                                  .any();
  }

  void transform(Position<W>& position, const Symmetry& symmetry) const override {
    std::uint8_t& bits = position.progress.used_dagger;
    if (symmetry.exchanges_colours) bits = (bits >> 1 | bits << 1) & 3;
  }

  void features(const Position<W>& position, Features& features) const override {
    for (const Colour colour : both_colours) {
      features.counter("used the dagger", (position.progress.used_dagger & bit(colour)) != 0,
                       colour);
    }
  }

 private:
  static std::uint8_t bit(Colour colour) { return 1 << index(colour); }
};

}  // namespace

void read_finish(Reader& reader) {
  const bool first = reader.choice("finish", {"any", "first"},
                                   "which moves of a turn may reach the goal") == "first";
  const bool stiletto =
      reader.applies(reader.has(Fact::Dagger), {"stiletto"}, "turns=dagger") &&
      reader.flag("stiletto",
                  "the dagger may not win, nor be used twice running except in defence");

  constexpr std::string_view reason =
      "finish=first and stiletto judge one stone, and not a tile, a push, a link or a fill";
  constexpr Need one_stone = needs(Promise::OneStoneAMove, reason);
  constexpr Need no_links = excludes(Fact::Links, reason);
  constexpr Need pattern = needs(
      Fact::Pattern, "finish=first, stiletto and suicide=winning need a line or a connection goal");
  // The stiletto includes `finish=first`.
  reader.declare(
      first && !stiletto,
      {.name = "finish=first",
       .kind = Kind::Restriction,
       .sentence = "Only a turn's first move may reach a goal.",
       .gives = {Fact::FirstMoveWins},
       .keeps = touches_no_stone,
       .needs = {one_stone, no_links, pattern,
                 idle_without(
                     Fact::LongTurns, reader.inherited("finish"),
                     "apart, finish and quiet need turns of several moves, such as turns=12*")},
       .build = [](auto& kit) { add<FirstMoveWins>(kit); }});
  reader.declare(
      stiletto,
      {.name = "stiletto",
       .kind = Kind::Restriction,
       .sentence = "The dagger's move may not reach a goal, and a colour may use the dagger in two "
                   "turns running only if the opponent threatens to reach one.",
       .keeps = touches_no_stone,
       .needs = {one_stone, no_links, pattern},
       .build = [](auto& kit) { add<Stiletto>(kit); }});
}

}  // namespace pierule::stones
