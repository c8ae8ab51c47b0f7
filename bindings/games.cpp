#include "bindings/attend.hpp"
#include "bindings/handles.hpp"
#include "pierule/core/conformance.hpp"
#include "pierule/core/conformance_features.hpp"
#include "pierule/games/argument.hpp"
#include "pierule/games/catalogue.hpp"
#include "pierule/games/stones/option_kinds.hpp"

namespace pierule::python {
namespace {

MoveList moves_of(const State& state) {
  MoveList list = state.game().move_list();
  state.moves(list);
  return list;
}

py::object number_of(std::optional<Colour> colour) {
  return colour ? py::object(py::int_(static_cast<int>(*colour))) : py::none();
}

py::tuple pair_of(Scene::Point point) { return py::make_tuple(point.column, point.row); }

/// In the order of the fields of the package's `Scene`.
py::tuple scene_of(const Position& position) {
  constexpr std::array kinds{"wall", "link", "edge"};
  const Scene scene = position.state->scene();
  py::list cells;
  py::list pieces;
  py::list lines;
  for (const Scene::Space& cell : scene.cells) {
    cells.append(py::make_tuple(cell.name, pair_of(cell.at), cell.label, number_of(cell.owner),
                                cell.special));
  }
  for (const Scene::Piece& piece : scene.pieces) {
    pieces.append(py::make_tuple(pair_of(piece.at), number_of(piece.colour), piece.label));
  }
  for (const Scene::Line& line : scene.lines) {
    lines.append(py::make_tuple(kinds.at(static_cast<std::size_t>(line.kind)), pair_of(line.from),
                                pair_of(line.to), number_of(line.colour)));
  }
  return py::make_tuple(scene.tiling == Tiling::Hexagons, cells, pieces, lines, scene.notes);
}

std::vector<std::string> find_faults(const GameHandle& self, int games, std::uint64_t seed) {
  std::vector<std::string> faults;
  attend(*self.game, [&](const std::stop_token& stop) {
    faults = check_conformance(*self.game, games, seed, stop);
    if (const GamePtr smaller = faults.empty() ? load_smaller(*self.game) : nullptr) {
      faults = check_smaller_board(*self.game, *smaller);
    }
  });
  return faults;
}

/// In the order of the fields of the package's `Argument`.
py::object argument_of(const GameHandle& self) {
  const std::optional<Argument> argument = argument_for(self.game);
  if (!argument) return py::none();
  return py::make_tuple(argument->name, index(argument->colour), argument->wins);
}

void bind_position(py::module_& module) {
  py::class_<Position> position(module, "Position");
  const auto number = [&](const char* name, auto (State::*read)() const) {
    position.def_property_readonly(name, [=](const Position& self) {
      return static_cast<std::int64_t>((*self.state.*read)());
    });
  };
  number("to_move", &State::to_move);
  number("player", &State::player);
  number("outcome", &State::outcome);
  number("winner", &State::winner);
  number("turn", &State::turn);
  number("swapped", &State::swapped);
  number("may_swap", &State::may_swap);

  position.def("scene", scene_of);
  position.def("evaluate", [](const Position& self) { return self.state->evaluate(); });
  position.def("key", [](const Position& self) {
    const Key key = self.state->key();
    return std::pair(key.low, key.high);
  });
  position.def("ending", [](const Position& self) { return self.state->ending(); });
  position.def("moves", [](const Position& self) {
    py::list names;
    for (const Move move : moves_of(*self.state)) names.append(self.game->move_name(move));
    return names;
  });
  position.def("chances", [](const Position& self) {
    py::dict odds;
    if (self.state->to_move() != Colour::Chance) return odds;
    for (const Move move : moves_of(*self.state)) {
      odds[py::str(self.game->move_name(move))] = self.state->chance(move);
    }
    return odds;
  });
  position.def("after", [](const Position& self, const std::string& name) {
    const Move move = self.state->parse_move(name);
    std::unique_ptr<State> next = self.state->clone();
    next->play(move);
    return Position{self.game, std::move(next)};
  });
}

}  // namespace

void bind_games(py::module_& module) {
  bind_position(module);
  py::class_<GameHandle>(module, "Game")
      .def_property_readonly("options", [](const GameHandle& self) { return self.game->options(); })
      .def_property_readonly("dice",
                             [](const GameHandle& self) { return self.game->traits().dice; })
      .def_property_readonly("hosted",
                             [](const GameHandle& self) { return self.game->traits().hosted; })
      .def_property_readonly("evaluated",
                             [](const GameHandle& self) { return self.game->has_evaluation(); })
      .def_property_readonly("trusted",
                             [](const GameHandle& self) { return self.game->traits().trusted; })
      .def("goals", [](const GameHandle& self) { return self.game->goals(); })
      .def("explain", [](const GameHandle& self) { return self.game->explain(); })
      .def("argument", argument_of)
      .def("faults", find_faults)
      .def("start", [](const GameHandle& self) { return Position{self.game, self.game->start()}; });

  module.def("game_names", [] { return catalogue().names(); });
  module.def("describe_game", [](const std::string& name) {
    const GameEntry& entry = find_game(name);
    return py::make_tuple(entry.title, entry.credit, entry.rules);
  });
  module.def("option_kinds", [] {
    py::dict kinds;
    for (const auto& [name, kind] : stones::option_kinds())
      kinds[py::str(name)] = static_cast<int>(kind);
    return kinds;
  });
  module.def("load_game", [](const std::string& spec, const Overrides& overrides) {
    return GameHandle{load_game(with(spec, overrides))};
  });
}

}  // namespace pierule::python
