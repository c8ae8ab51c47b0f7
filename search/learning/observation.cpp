#include "pierule/search/learning/observation.hpp"

#include <algorithm>

#include "pierule/core/error.hpp"
#include "pierule/search/learning/version0/encoder.hpp"

namespace pierule::learning {
namespace {

/// The state's planes, the cells, the terrain, and then a full plane for each counter.
class FeatureEncoder final : public Observer {
 public:
  explicit FeatureEncoder(const Layout& layout) : layout_(layout) {
    height_ = layout.grid.height();
    width_ = layout.grid.width();
    for (const Field& field : layout.fields.planes) names_.push_back(field.label());
    names_.emplace_back("cell");
    for (const Layout::Terrain& terrain : layout.terrain) names_.push_back(terrain.field.label());
    for (const Field& field : layout.fields.counters) {
      // A game may count what it also shows, under the same name.
      const bool taken = std::ranges::count(names_, field.label()) > 0;
      names_.push_back(field.label() + (taken ? " (counter)" : ""));
    }
  }

  void encode(const State& state, std::span<float> numbers) const override {
    thread_local Features features;
    state.features(features);
    std::ranges::fill(numbers, 0);
    const int area = layout_.grid.span();
    float* next = numbers.data();
    const auto mark = [&](const Plane& cells) {
      for (const Cell cell : cells) next[cell] = 1;
      next += area;
    };
    for (const Plane& plane : features.planes()) mark(plane);
    mark(layout_.grid.cells());
    for (const Layout::Terrain& terrain : layout_.terrain) mark(terrain.cells);
    for (const float counter : features.counters()) next = std::fill_n(next, area, counter);
  }

 private:
  const Layout& layout_;
};

}  // namespace

std::unique_ptr<Observer> make_observer(const Game& game, int version) {
  if (version == 0) return std::make_unique<SceneEncoder>(game);
  if (version == 1) return std::make_unique<FeatureEncoder>(layout_for("version 1", game));
  throw InputError("the version of an observation is 0 or 1, not " + std::to_string(version));
}

const Layout& layout_for(std::string_view purpose, const Game& game) {
  if (const Layout* layout = game.layout()) return *layout;
  throw SpecError(std::string(purpose) + " needs typed features, and " + game.options().name() +
                  " has none: " +
                  (game.traits().hosted ? "write it as a `pierule.board.BoardGame`, or in C++ with"
                                        : "give its rules") +
                  " the functions `layout`, `features` and `shape`, as docs/add-a-game.md shows");
}

void fill_mask(const State& state, MoveList& moves, std::span<bool> mask) {
  state.moves(moves);
  std::ranges::fill(mask, false);
  for (const Move move : moves) mask[move] = true;
}

}  // namespace pierule::learning
