
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// Colour 1 wins when colour 0's turns are used up, or if the game ends sooner without a winner.
template <int W>
class Deadline final : public Goal<W> {
 public:
  Deadline(const Kit<W>& owner, int turns)
      : Goal<W>(owner, "deadline"), last_turn_(2 * static_cast<std::uint32_t>(turns) - 1) {}

  Outcome turn_ended(const Position<W>& position) const override {
    return position.turn == last_turn_ ? Outcome::OneWins : Outcome::Open;
  }

  Outcome settle(const Position<W>& /*position*/) const override { return Outcome::OneWins; }

  bool symmetric(const Symmetry& symmetry) const override { return !symmetry.exchanges_colours; }

  void features(const Position<W>& position, Features& features) const override {
    features.held("has a deadline", Colour::Zero);
    features.counter("turns left", squashed(turns_left(position)));
  }

  void draw(const Position<W>& position, Scene& scene) const override {
    scene.notes.push_back("turns left to colour 0: " + std::to_string(turns_left(position)));
  }

 private:
  std::uint32_t turns_left(const Status& status) const {
    return (last_turn_ + 2 - status.turn) / 2;
  }

  std::uint32_t last_turn_;
};

}  // namespace

void read_deadline(Reader& reader) {
  const int turns = reader.count({"deadline", 1, 1'000'000'000},
                                 "colour 0 loses unless it wins within this many of its turns");
  reader.declare(
      turns > 0,
      {.name = "deadline",
       .kind = Kind::Goal,
       .sentence =
           "Colour 0 {loses} if the game is undecided after " + std::to_string(turns) +
           (reader.has(Fact::Score) ? " of its turns." : " of its turns, or ends so before."),
       .gives = {Fact::Deadline},
       .keeps = decides_nothing,
       .build = [turns](auto& kit) {
         add<Deadline>(kit, turns);
         kit.horizon = no_limit;
       }});
}

}  // namespace pierule::stones
