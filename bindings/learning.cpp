// Arrays for learners: observations, masks, batches of games, and the leaves of PUCT.

#include <pybind11/numpy.h>

#include "bindings/handles.hpp"
#include "pierule/search/learning/batch.hpp"
#include "pierule/search/learning/encoder.hpp"
#include "pierule/search/learning/puct.hpp"

namespace pierule::python {
namespace {

using learning::Batch;
using learning::Encoder;
using States = std::span<const State* const>;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

Array<float> observe(const Encoder& encoder, States states) {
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

const Encoder& encoder_of(const GameHandle& handle) {
  if (!handle.encoder) {
    // A game in Python may let another thread in here, whose encoder is then in use.
    auto made = std::make_shared<const Encoder>(*handle.game);
    if (!handle.encoder) handle.encoder = std::move(made);
  }
  return *handle.encoder;
}

/// `model` is the package's checked one, so its arrays have the right shapes.
BotHandle make_puct(const BotRecipe& recipe, const GameHandle& handle, const py::object& model) {
  Options options(recipe.options.full_spec());
  constexpr int most = std::numeric_limits<int>::max();
  const learning::Puct::Limits limits{
      .sims = options.optional_integer("sims", {}, 1, most, ""),
      .seconds = options.optional_number("time", {}, 0, most, ""),
      .c = options.optional_number("c", {}, 0, most, "").value_or(1.5),
      .batch = options.integer("batch", 1, 1, most, ""),
      .megabytes = options.integer("memory", 1, 1, most, "")};
  encoder_of(handle);
  const auto judge = [=](States leaves, std::span<float> priors, std::span<float> values) {
    check_signals();
    const auto [given_priors, given_values] =
        model(observe(*handle.encoder, leaves), masks_of(*handle.game, leaves))
            .cast<std::pair<Array<float>, Array<float>>>();
    std::copy_n(given_priors.data(), priors.size(), priors.begin());
    std::copy_n(given_values.data(), values.size(), values.begin());
  };
  return {std::make_unique<learning::Puct>(limits, judge), true};
}

}  // namespace

void bind_learning(py::module_& module) {
  module.def("make_puct", make_puct);
  module.def("action_count", [](const GameHandle& self) { return self.game->traits().move_space; });
  module.def("planes", [](const GameHandle& self) { return encoder_of(self).planes(); });
  module.def("observe", [](const GameHandle& game, const Position& position) {
    return observe(encoder_of(game), std::array{position.state.get()});
  });
  module.def("actions", [](const Position& self) {
    MoveList moves = self.game->move_list();
    self.state->moves(moves);
    return std::vector<Move>(moves.begin(), moves.end());
  });

  py::class_<BatchHandle>(module, "Batch")
      .def(py::init([](const Position& start, std::size_t size, std::uint64_t seed) {
        return BatchHandle{start.game, Batch(*start.state, size, seed)};
      }))
      .def("situation", situation)
      .def("step", step)
      .def("observe", [](const BatchHandle& self, const GameHandle& game) {
        std::vector<const State*> states(self.batch.size());
        for (std::size_t i = 0; i < states.size(); ++i) states[i] = &self.batch.state(i);
        return observe(encoder_of(game), states);
      });
}

}  // namespace pierule::python
