#include "pierule/games/stones/protocols.hpp"

#include <utility>

#include "pierule/games/stones/recipe.hpp"

namespace pierule::stones {
namespace {

constexpr May either{.place = true, .move = true};

/// Each turn has a set number of moves.
class Counted final : public Protocol {
 public:
  explicit Counted(Schedule schedule) : schedule_(std::move(schedule)) {}

  May begin(const Status& /*status*/) const override { return either; }
  May after(Deed /*deed*/, const Status& status, Progress& progress) const override {
    return progress.made < schedule_.quota(status.turn) ? either : May{};
  }
  std::uint32_t horizon() const override { return schedule_.horizon(); }
  std::string note(const Status& status, const Progress& progress) const override {
    if (schedule_.single()) return {};
    return "move " + std::to_string(progress.made + 1) + " of " +
           std::to_string(schedule_.quota(status.turn)) + " in this turn";
  }

 private:
  Schedule schedule_;
};

/// The holder of the dagger may make a second move, and hands the dagger over if he does.
class Dagger final : public Protocol {
 public:
  May begin(const Status& /*status*/) const override { return either; }
  May after(Deed /*deed*/, const Status& status, Progress& progress) const override {
    if (progress.dagger != status.to_move) return {};
    if (progress.made == 1) return {.place = true, .move = true, .pass = true};
    progress.dagger = ~status.to_move;
    return {};
  }
  std::string note(const Status& /*status*/, const Progress& progress) const override {
    return "colour " + std::to_string(index(progress.dagger)) + " holds the dagger";
  }
};

std::string next_deed(const May& may) {
  if (may.place == may.move) return {};
  return may.place ? "to place a stone" : "to move a stone";
}

/// The Sesqui mutator: at most one of each deed, in either order.
class PlaceAndMove final : public Protocol {
 public:
  May begin(const Status& /*status*/) const override { return either; }
  May after(Deed deed, const Status& /*status*/, Progress& progress) const override {
    if (progress.made == 2) return {};
    return {.place = deed == Deed::Move, .move = deed == Deed::Place};
  }
  std::string note(const Status& /*status*/, const Progress& progress) const override {
    return next_deed(progress.may);
  }
};

/// Sesqui's own turns: one stone is placed, then two, and from then on one is placed and one moved.
class PlaceThenMove final : public Protocol {
 public:
  May begin(const Status& /*status*/) const override { return {.place = true}; }
  May after(Deed deed, const Status& status, Progress& progress) const override {
    if (status.turn < horizon()) return {.place = progress.made < status.turn};
    return {.move = deed == Deed::Place};
  }
  May instead(const Status& status, const Progress& progress) const override {
    return {.move = status.turn >= horizon() && progress.may.place};
  }
  std::uint32_t horizon() const override { return 3; }
  std::string note(const Status& /*status*/, const Progress& progress) const override {
    return next_deed(progress.may);
  }
};

}  // namespace

std::unique_ptr<const Protocol> make_protocol(const Recipe& recipe) {
  if (const auto schedule = recipe.schedule()) return std::make_unique<Counted>(*schedule);
  if (recipe.turns == dagger_turns) return std::make_unique<Dagger>();
  if (recipe.turns == sesqui_turns) return std::make_unique<PlaceAndMove>();
  return std::make_unique<PlaceThenMove>();
}

}  // namespace pierule::stones
