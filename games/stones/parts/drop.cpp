
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

template <int W>
class Drop final : public Action<W> {
  using Action<W>::kit;

 public:
  explicit Drop(const Kit<W>& owner) : Action<W>(owner, ActionKind::Place, 1, 1) {}

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    Landings<W> landings{kit.empty(position)};
    kit.narrow(position, landings);
    candidates.add(landings.cells - landings.doubtful, 0);
    candidates.add(landings.cells & landings.doubtful, 0, this);
  }

  bool surely_has_move(const Position<W>& position) const override {
    Landings<W> landings{kit.empty(position)};
    kit.narrow(position, landings);
    return (landings.cells - landings.doubtful).any();
  }

  Move confirm(const Position<W>& position, Move move, const History& history) const override {
    return kit.allows(position, no_cell, static_cast<Cell>(move), history) ? move : no_move;
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    // A copy would read in one load what was just stored word by word, and stall.
    const auto stone = Bitboard<W>::of(static_cast<Cell>(move));
    position.own() |= stone;
    change.fresh[position.to_move] |= stone;
    change.dropped |= stone;
    change.landed = static_cast<Cell>(move);
  }

  std::string name(Move move) const override {
    return kit.board.grid().name(static_cast<Cell>(move));
  }

  MoveShape shape(Move move) const override {
    return {.kind = "drop", .target = static_cast<Cell>(move)};
  }
};

template <int W>
class Growth final : public Restriction<W> {
 public:
  using Restriction<W>::Restriction;

  void narrow(const Position<W>& position, Landings<W>& landings) const override {
    const Board<W>& board = this->kit.board;
    if (landings.drops()) landings.cells &= board.grow(position.own(), board.grid().adjacency());
  }

  bool binds_moves() const override { return false; }
};

}  // namespace

void read_drop(Reader& reader) {
  const std::string drop =
      reader.applies(!reader.has(Fact::Tiles), {"drop"}, "tile=none, since a tile takes its place")
          ? reader.choice("drop", {"anywhere", "grow", "none"},
                          "whether a new stone goes on any empty cell, beside a friend, or nowhere")
          : "";
  reader.declare(drop == "anywhere",
                 {.name = "drop",
                  .kind = Kind::Action,
                  .sentence = "A move drops a stone on an empty cell.",
                  .gives = {Fact::Drops, Fact::NewStones},
                  .keeps = every_promise.without({Promise::PlainSteps, Promise::PlainArrows}),
                  .build = [](auto& kit) { add<Drop>(kit); }});
  reader.declare(
      drop == "grow",
      {.name = "drop=grow",
       .kind = Kind::Action,
       .sentence =
           std::string("A move grows a new stone on an empty cell that touches an own one") +
           (reader.has(Fact::Squares) ? ", diagonally too." : "."),
       .gives = {Fact::Drops, Fact::NewStones, Fact::Diagonals},
       .keeps = touches_no_stone,
       .needs = {needs_armies},
       .build = [](auto& kit) {
         add<Drop>(kit);
         add<Growth>(kit);
       }});
  reader.declare(
      drop == "none",
      {.name = "drop=none",
       .kind = Kind::Action,
       .sentence = {},
       .keeps = every_promise.without({Promise::AnyOrder, Promise::NoDraw, Promise::PlainPushes}),
       .needs = {
           needs(Fact::MovingStones, "without drops there is no move: give move= or push=true"),
           needs_armies}});
}

}  // namespace pierule::stones
