// Go that goes on after two passes, as when the players disagree about dead stones.

#include <algorithm>

#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

/// Forgets the passes that are made before a certain turn.
template <int W>
class Resumption final : public Restriction<W> {
 public:
  Resumption(const Kit<W>& owner, std::uint32_t turn) : Restriction<W>(owner), turn_(turn) {}

  void narrow(const Position<W>& /*position*/, Landings<W>& /*landings*/) const override {}
  bool binds_moves() const override { return false; }
  bool can_strand() const override { return false; }

  void turn_began(Position<W>& position, History& /*history*/) const override {
    if (position.turn <= turn_) position.progress.passes = 0;
  }

 private:
  std::uint32_t turn_;
};

}  // namespace

void read_resume(Reader& reader) {
  const bool applies = reader.applies(reader.has(Fact::Liberties), {"resume"}, "capture=go");
  const auto turn = static_cast<std::uint32_t>(
      applies
          ? reader.count({"resume", 1, 1'000'000}, "passes before this turn do not end the game")
          : 0);
  // As a goal it is built after the ko, which so sees a pass before it is forgotten.
  reader.declare(
      turn > 0,
      {.name = "resume",
       .kind = Kind::Goal,
       .sentence = "Passes before turn " + std::to_string(turn) +
                   " do not count towards the end of the game.",
       .keeps = touches_no_stone,
       .needs = {needs(Fact::FreePass, "resume is about free passes, so it needs pass=true")},
       .build = [turn](auto& kit) {
         add<Resumption>(kit, turn);
         kit.horizon = std::max(kit.horizon, turn);
       }});
}

}  // namespace pierule::stones
