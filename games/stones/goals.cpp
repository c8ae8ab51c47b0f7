// The goals that are not connections.

#include "pierule/core/text.hpp"
#include "pierule/games/lines.hpp"
#include "pierule/games/stones/kit.hpp"

namespace pierule::stones {
namespace {

template <int W>
class Line final : public Goal<W> {
  using Set = Bitboard<W>;

 public:
  explicit Line(const Kit<W>& owner)
      : Goal<W>(owner), lines_(owner.board, owner.recipe.line.value) {}

  bool reached(Colour /*colour*/, const Set& own, const Set& /*fresh*/,
               const Links<W>& /*links*/) const override {
    return lines_.in(own);
  }

  Set completing(Colour /*colour*/, const Set& own, const Set& cells,
                 const Links<W>& /*links*/) const override {
    return lines_.gaps(own, cells);
  }

 private:
  Lines<W> lines_;
};

/// A colour scores its stones, and the empty regions that touch no others.
template <int W>
class Area final : public Goal<W> {
  using Set = Bitboard<W>;
  using Goal<W>::kit;

 public:
  using Goal<W>::Goal;

  Outcome settle(const Position<W>& position) const override {
    return higher_wins(lead(position), 0.0);
  }

  void draw(const Position<W>& position, Scene& scene) const override {
    scene.notes.push_back("komi " + number_text(kit.recipe.komi));
    const double points = lead(position);
    if (position.progress.passes < 2 || points == 0) return;
    scene.notes.push_back(std::string("colour ") + (points > 0 ? '0' : '1') + " leads by " +
                          number_text(std::abs(points)));
  }

 private:
  /// Colour 0's. A region that both colours reach counts for both, which comes to the same.
  double lead(const Position<W>& position) const {
    const Set empty = kit.empty(position.stones);
    const auto reach = [&](Colour colour) {
      const Set& own = position.stones[colour];
      return kit.board.flood(own, own | empty, kit.recipe.group_adjacency()).count();
    };
    return reach(Colour::Zero) - reach(Colour::One) - kit.recipe.komi;
  }
};

/// Colour 1 wins if colour 0 has not, when its turns or the moves run out.
template <int W>
class Deadline final : public Goal<W> {
 public:
  explicit Deadline(const Kit<W>& owner)
      : Goal<W>(owner), last_turn_(2 * static_cast<std::uint32_t>(owner.recipe.deadline) - 1) {}

  Outcome turn_ended(const Position<W>& position) const override {
    return position.turn == last_turn_ ? Outcome::OneWins : Outcome::Open;
  }

  Outcome settle(const Position<W>& /*position*/) const override { return Outcome::OneWins; }

  void draw(const Position<W>& position, Scene& scene) const override {
    scene.notes.push_back("turns left to colour 0: " +
                          std::to_string((last_turn_ + 2 - position.turn) / 2));
  }

 private:
  std::uint32_t last_turn_;
};

template <int W>
void add_to(Kit<W>& kit) {
  if (kit.recipe.line.value > 0) kit.template add<Line>();
  if (kit.recipe.area) kit.template add<Area>();
  if (kit.recipe.deadline > 0) {
    kit.template add<Deadline>();
    kit.horizon = no_limit;
  }
}

}  // namespace

void add_goals(AnyKit any) {
  std::visit([](auto* kit) { add_to(*kit); }, any);
}

}  // namespace pierule::stones
