#include "bindings/handles.hpp"
#include "pierule/search/alphabeta/searcher.hpp"

namespace pierule::python {
namespace {

/// Behind this is the package's `Judge`, which knows the root and is told the moves from there.
class GuestEvaluator final : public Evaluator {
 public:
  explicit GuestEvaluator(py::object judge) : judge_(std::move(judge)) {}

  float evaluate(const State& state) override { return evaluate_after({}, state); }

  float evaluate_after(std::span<const Move> line, const State& state) override {
    check_signals();
    py::list names;
    for (const Move move : line) names.append(state.game().move_name(move));
    return judge_(names).cast<float>();
  }

  double cost() const override { return 100; }

 private:
  py::object judge_;
};

/// An alpha-beta searcher with the recipe's budget, for one search on the calling thread.
BotHandle make_with_judge(const BotRecipe& recipe, const py::object& judge) {
  Options options(recipe.options.full_spec());
  alphabeta::Limits limits = alphabeta::read_limits(options);
  limits.threads = 1;
  // Nothing bounds what a function costs, so the clock has to back the reckoning up.
  if (limits.effort) {
    limits.seconds = std::min(*limits.effort, limits.seconds.value_or(*limits.effort));
  }
  const auto evaluator = [judge](const Game&) { return std::make_unique<GuestEvaluator>(judge); };
  return {std::make_unique<alphabeta::Searcher>(limits, evaluator), true};
}

/// The fields of the package's `Clock`.
Clocks clock_of(const std::array<double, 4>& fields) {
  const auto [own, other, increment, initial] = fields;
  return {own, other, {initial, increment}};
}

void hear_clock(BotHandle& self, const std::array<double, 4>& clock) {
  if (auto* listener = dynamic_cast<ClockListener*>(self.bot.get())) {
    listener->hear_clock(clock_of(clock));
  }
}

/// The move, its score, whether that is proven, the nodes and the seconds.
py::tuple decide(BotHandle& self, const Position& position, std::uint64_t seed) {
  const State& state = *position.state;
  if (state.over()) throw InputError("there is no move to choose: the game is over");
  Decision found;
  if (state.to_move() == Colour::Chance) {
    Random random(seed);
    found.move = state.random_move(random);
  } else {
    self.think(state.game(),
               [&](const std::stop_token& stop) { found = self.bot->decide(state, seed, stop); });
  }
  return py::make_tuple(position.game->move_name(found.move), found.score, found.proven,
                        found.nodes, found.seconds);
}

/// The spec with its options as they are resolved, and why each idle option is so.
py::tuple describe(const BotHandle& self, const Options& options, const GameHandle& game) {
  const Description description = self.bot->describe(*game.game);
  Spec spec =
      description.played_by.empty() ? options.full_spec() : Spec::parse(description.played_by);
  for (const auto& [option, value] : description.resolved) spec.set(option, value);
  py::dict reasons;
  for (const auto& [option, reason] : description.idle) reasons[py::str(option)] = reason;
  return py::make_tuple(spec.text(), reasons);
}

py::tuple analyse(BotHandle& self, const Position& position, std::uint64_t seed) {
  const State& state = *position.state;
  if (state.over()) throw InputError("there is nothing to analyse: the game is over");
  if (state.to_move() == Colour::Chance) {
    throw InputError("there is nothing to analyse: chance is to move, so play a throw first");
  }
  Analysis found;
  self.think(state.game(),
             [&](const std::stop_token& stop) { found = self.bot->analyse(state, seed, stop); });
  py::list rows;
  for (const auto& [move, visits, score, proven] : found.moves) {
    rows.append(py::make_tuple(position.game->move_name(move), visits, score, proven));
  }
  py::list line;
  for (const Move move : found.line) line.append(position.game->move_name(move));
  return py::make_tuple(rows, line, found.nodes, found.depth);
}

}  // namespace

void bind_bots(py::module_& module) {
  py::class_<BotHandle>(module, "Bot")
      .def("decide", decide)
      .def("hear_clock", hear_clock)
      .def("describe", describe)
      .def("cost", [](const BotHandle& self,
                      const Position& start) { return self.bot->cost(*start.state); })
      .def("analyse", analyse)
      .def("reset", [](BotHandle& self) { self.bot->reset(); });
  py::class_<BotRecipe>(module, "Recipe")
      .def_readonly("options", &BotRecipe::options)
      .def("options_with_evaluator",
           [](const BotRecipe& self, const std::string& name) {
             Options options = self.options;
             options.respell("evaluator", name);
             return options;
           })
      .def_property_readonly("count_option",
                             [](const BotRecipe& self) {
                               const Option* option = count_option(self);
                               return option != nullptr ? py::cast(option->name) : py::none();
                             })
      .def("given",
           [](const BotRecipe& self, const std::string& name) { return self.options.given(name); })
      .def("scaled", scaled)
      .def("make_with_judge", make_with_judge)
      .def("make", [](const BotRecipe& self) { return BotHandle{self.make()}; });

  module.def("allotted", [](const std::array<double, 4>& clock, const Position& position) {
    return allotted(clock_of(clock), *position.state);
  });
  module.def("load_bot", [](const std::string& spec, const Overrides& overrides) {
    return load_bot(with(spec, overrides).text());
  });
}

}  // namespace pierule::python
