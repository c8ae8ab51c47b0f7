// Arrays for learners: observations, masks, batches of games, and the leaves of a search.

#include <pybind11/numpy.h>

#include <mutex>

#include "bindings/handles.hpp"
#include "pierule/games/catalogue.hpp"
#include "pierule/search/learning/batch.hpp"
#include "pierule/search/mcts/bots.hpp"

namespace pierule::python {
namespace {

using learning::Batch;
using learning::Observer;
using States = std::span<const State* const>;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

Array<float> observe(const Observer& encoder, States states) {
  Array<float> planes({std::ssize(states), std::ssize(encoder.planes()),
                       py::ssize_t{encoder.height()}, py::ssize_t{encoder.width()}});
  for (std::size_t i = 0; i < states.size(); ++i) {
    encoder.encode(*states[i], {planes.mutable_data() + i * encoder.size(), encoder.size()});
  }
  return planes;
}

Array<bool> masks_of(const Game& game, States states) {
  const std::size_t width = game.traits().move_space;
  Array<bool> masks({states.size(), width});
  MoveList moves = game.move_list();
  for (std::size_t i = 0; i < states.size(); ++i) {
    learning::fill_mask(*states[i], moves, {masks.mutable_data() + i * width, width});
  }
  return masks;
}

/// In the order of the fields of the package's `Layout`.
py::tuple layout_of(const GameHandle& handle) {
  const Layout& layout = learning::layout_for("a layout", *handle.game);
  const Grid& grid = layout.grid;
  std::vector<std::pair<int, int>> steps;
  for (const Direction way : directions(layout.adjacency)) {
    steps.emplace_back(row_step[way], column_step[way]);
  }
  py::list moves;
  for (const auto& [kind, source, target] : layout.moves) {
    moves.append(py::make_tuple(kind, source, target));
  }
  py::list symmetries;
  const std::size_t own = layout.fields.planes.size();
  for (const Symmetry& symmetry : layout.symmetries) {
    // The planes of an observation are the state's, the cells, the terrain and the counters.
    std::vector<std::size_t> planes(symmetry.planes.begin(), symmetry.planes.end());
    planes.push_back(own);
    for (const Layout::Terrain& terrain : layout.terrain) {
      const std::optional<Colour> owner = terrain.field.owner;
      // Two planes of terrain may be alike, so an image that is taken is passed over.
      for (std::size_t i = 0; i < layout.terrain.size(); ++i) {
        const auto& [field, cells] = layout.terrain[i];
        if (cells == symmetry(terrain.cells) && field.owner == (owner ? symmetry(*owner) : owner) &&
            std::ranges::count(planes, own + 1 + i) == 0) {
          planes.push_back(own + 1 + i);
          break;
        }
      }
    }
    for (const int counter : symmetry.counters)
      planes.push_back(own + 1 + layout.terrain.size() + counter);
    symmetries.append(
        py::make_tuple(symmetry.exchanges_colours, symmetry.cells, planes, symmetry.moves));
  }
  const GamePtr smaller = load_smaller(*handle.game);
  return py::make_tuple(py::make_tuple(grid.height(), grid.width()), steps, moves, symmetries,
                        smaller ? py::cast(smaller->options().short_spec().text()) : py::none());
}

struct BatchHandle {
  GamePtr game;
  Batch batch;
};

/// The masks, and the player and the colour to move.
py::tuple situation(const BatchHandle& self) {
  const std::size_t size = self.batch.size();
  Array<bool> masks({size, std::size_t{self.game->traits().move_space}});
  std::ranges::copy(self.batch.masks(), masks.mutable_data());
  Array<std::int8_t> players(size);
  Array<std::int8_t> colours(size);
  for (std::size_t i = 0; i < size; ++i) {
    players.mutable_data()[i] = static_cast<std::int8_t>(self.batch.state(i).player());
    colours.mutable_data()[i] = static_cast<std::int8_t>(self.batch.state(i).to_move());
  }
  return py::make_tuple(masks, players, colours);
}

/// Each game's outcome and winner.
Array<std::int8_t> step(BatchHandle& self, const Array<std::int64_t>& actions) {
  const std::size_t size = self.batch.size();
  if (actions.ndim() != 1 || static_cast<std::size_t>(actions.size()) != size) {
    throw InputError("actions must hold one number for each of the " + std::to_string(size) +
                     " games");
  }
  std::vector<Batch::Ending> endings(size);
  self.batch.step({actions.data(), size}, endings);
  Array<std::int8_t> table({std::size_t{2}, size});
  for (std::size_t i = 0; i < size; ++i) {
    table.mutable_data()[i] = static_cast<std::int8_t>(endings[i].outcome);
    table.mutable_data()[size + i] = static_cast<std::int8_t>(endings[i].winner);
  }
  return table;
}

const Observer& observer_of(const GameHandle& handle, int version) {
  if (!handle.observers.contains(version)) {
    // A game in Python may let another thread in here, whose observer then stays.
    handle.observers.emplace(version, learning::make_observer(*handle.game, version));
  }
  return *handle.observers.at(version);
}

/// A model in Python, which is the package's checked one, so its arrays have the right shapes. The
/// threads of a search take turns to call it.
class GuestModel final : public Evaluator {
 public:
  struct Shared {
    py::object model;
    GameHandle game;
    const Observer& observer;
    std::mutex turn = {};
  };

  explicit GuestModel(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  float evaluate(const State& state) override {
    Leaf leaf{&state, {}, {}};
    Random unused(0);
    judge({&leaf, 1}, unused);
    return state.to_move() == Colour::Zero ? leaf.value : -leaf.value;
  }

  double cost() const override { return 100; }
  std::optional<Guidance> guidance() const override { return Guidance{.batches = true}; }

  void judge(std::span<Leaf> leaves, Random& /*random*/) override {
    const std::scoped_lock lock(shared_->turn);
    const py::gil_scoped_acquire acquired;
    check_signals();
    std::vector<const State*> states;
    for (const Leaf& leaf : leaves) states.push_back(leaf.state);
    const Game& game = *shared_->game.game;
    const auto [priors, values] =
        shared_->model(observe(shared_->observer, states), masks_of(game, states))
            .cast<std::pair<Array<float>, Array<float>>>();
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      leaves[i].value = values.data()[i];
      share_out(priors.data() + i * game.traits().move_space, leaves[i]);
    }
  }

 private:
  static void share_out(const float* weights, const Leaf& leaf) {
    double sum = 0;
    for (const Move move : leaf.moves) sum += weights[move];
    const double even = 1 / static_cast<double>(std::max<std::size_t>(leaf.moves.size(), 1));
    for (std::size_t i = 0; i < leaf.moves.size(); ++i) {
      leaf.priors[i] = static_cast<float>(sum > 0 ? weights[leaf.moves[i]] / sum : even);
    }
  }

  std::shared_ptr<Shared> shared_;
};

/// The recipe's `mcts` with a model in Python, for this game alone.
BotHandle make_with_model(const BotRecipe& recipe, const GameHandle& handle,
                          const py::object& model, int version) {
  const Observer& observer = observer_of(handle, version);
  const std::shared_ptr<GuestModel::Shared> shared(new GuestModel::Shared{model, handle, observer});
  Options options(recipe.options.full_spec());
  const bool alone = Options(options).text("threads", "", "", "") == "1";
  const auto make = [shared](const Game&) { return std::make_unique<GuestModel>(shared); };
  return {mcts::configure(options, make)(), alone};
}

}  // namespace

void bind_learning(py::module_& module) {
  module.def("make_with_model", make_with_model);
  module.def("action_count", [](const GameHandle& self) { return self.game->traits().move_space; });
  module.def("planes", [](const GameHandle& self, int version) {
    return observer_of(self, version).planes();
  });
  module.def("observe", [](const GameHandle& game, const Position& position, int version) {
    return observe(observer_of(game, version), std::array{position.state.get()});
  });
  module.def("actions", [](const Position& self) {
    MoveList moves = self.game->move_list();
    self.state->moves(moves);
    return std::vector<Move>(moves.begin(), moves.end());
  });

  module.def("smaller_board", [](const GameHandle& handle) -> std::optional<GameHandle> {
    if (GamePtr smaller = load_smaller(*handle.game)) return GameHandle{std::move(smaller)};
    return std::nullopt;
  });
  module.def("layout", layout_of);

  py::class_<BatchHandle>(module, "Batch")
      .def(py::init([](const Position& start, std::size_t size, std::uint64_t seed) {
        return BatchHandle{start.game, Batch(*start.state, size, seed)};
      }))
      .def("situation", situation)
      .def("step", step)
      .def("observe", [](const BatchHandle& self, const GameHandle& game, int version) {
        std::vector<const State*> states(self.batch.size());
        for (std::size_t i = 0; i < states.size(); ++i) states[i] = &self.batch.state(i);
        return observe(observer_of(game, version), states);
      });
}

}  // namespace pierule::python
