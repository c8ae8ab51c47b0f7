#include "bindings/attend.hpp"
#include "bindings/handles.hpp"

namespace pierule::python {
namespace {

/// One bot with its tree or table. The package lends it to one thread at a time.
struct BotHandle {
  std::unique_ptr<Bot> bot;
};

std::string choose(BotHandle& self, const Position& position, std::uint64_t seed) {
  const State& state = *position.state;
  if (state.over()) throw InputError("there is no move to choose: the game is over");
  Move move = no_move;
  if (state.to_move() == Colour::Chance) {
    Random random(seed);
    move = state.random_move(random);
  } else {
    attend(state.game(),
           [&](const std::stop_token& stop) { move = self.bot->choose(state, seed, stop); });
  }
  return position.game->move_name(move);
}

}  // namespace

void bind_bots(py::module_& module) {
  py::class_<BotHandle>(module, "Bot").def("choose", choose).def("reset", [](BotHandle& self) {
    self.bot->reset();
  });
  py::class_<BotRecipe>(module, "Recipe")
      .def_readonly("options", &BotRecipe::options)
      .def("make", [](const BotRecipe& self) { return BotHandle{self.make()}; });

  module.def("load_bot", [](const std::string& spec, const Overrides& overrides) {
    return load_bot(with(spec, overrides).text());
  });
}

}  // namespace pierule::python
