// Games of `pierule.board`. The package's `Host` declares them, runs them if they are not compiled,
// and puts their faults into words.

#include "bindings/handles.hpp"
#include "pierule/core/error.hpp"
#include "pierule/games/scripted/games.hpp"

namespace pierule::python {
namespace {

using namespace scripted;

py::bytes bytes_of(const Sheet& sheet) {
  return {reinterpret_cast<const char*>(&sheet), sizeof sheet};  // NOLINT: it is plain numbers.
}

template <class Plain>
Plain from_bytes(const py::handle& given) {
  const auto bytes = given.cast<std::string_view>();
  if (bytes.size() != sizeof(Plain)) throw std::logic_error("a buffer has the wrong size");
  Plain value{};
  std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  return value;
}

std::int32_t interpret(const py::object& host, Call& call, Entry entry) {
  check_signals();
  const py::tuple report = host.attr("run")(static_cast<int>(entry), bytes_of(call.sheet));
  call.sheet = from_bytes<Sheet>(report[1]);
  if (entry == Entry::Moves) {
    const auto moves = report[2].cast<std::vector<Move>>();
    call.move_count = static_cast<std::int32_t>(std::min<std::size_t>(moves.size(), most_moves));
    std::copy_n(moves.begin(), call.move_count, call.moves.begin());
  }
  return report[0].cast<std::int32_t>();
}

Grid grid_of(const py::object& given) {
  const auto width = given.attr("width").cast<int>();
  const auto height = given.attr("height").cast<int>();
  Grid grid = given.attr("hexagons").cast<bool>() ? Grid::rhombus(width, height)
                                                  : Grid::squares(width, height);
  for (const Cell cell : given.attr("missing").cast<std::vector<Cell>>()) grid.remove(cell);
  return grid;
}

std::shared_ptr<const Script> script_of(const py::object& given,
                                        std::optional<std::vector<int>> symmetries) {
  const auto script = std::make_shared<Script>();
  const std::shared_ptr<const py::object> host = share(given);
  script->host = host;
  if (const auto address = given.attr("address").cast<std::uintptr_t>()) {
    // NOLINTNEXTLINE: Numba gives its function as a number.
    const auto compiled = reinterpret_cast<std::int32_t (*)(Call*, std::int32_t)>(address);
    script->function = [compiled](Call& call, Entry entry) {
      return compiled(&call, static_cast<std::int32_t>(entry));
    };
  } else {
    script->interpreted = true;
    script->function = [host](Call& call, Entry entry) { return interpret(*host, call, entry); };
  }
  for (const int entry : given.attr("entries").cast<std::vector<int>>())
    script->entries.push_back(static_cast<Entry>(entry));

  const py::object grid = given.attr("grid");
  script->grid = grid_of(grid);
  const bool wide = grid.attr("hexagons").cast<bool>() || grid.attr("diagonal").cast<bool>();
  script->touch = wide ? script->grid.adjacency() : Adjacency::Orthogonal;
  script->spreader = Spreader::on(script->grid, script->touch);
  script->table = given.attr("table").cast<std::vector<std::int32_t>>();
  for (const py::handle set : given.attr("sets")) script->sets.push_back(from_bytes<Plane>(set));
  script->options = given.attr("options").cast<std::vector<double>>();
  for (const py::handle row : given.attr("counters")) {
    auto [name, by_colour, marks_cell] = row.cast<std::tuple<std::string, bool, bool>>();
    script->counters.push_back({std::move(name), by_colour, marks_cell});
  }
  script->start = from_bytes<Sheet>(given.attr("start"));
  script->rules_in_words = given.attr("rules_in_words").cast<std::string>();
  script->symmetries = std::move(symmetries);
  script->load_smaller = [host]() -> GamePtr {
    const py::gil_scoped_acquire acquired;
    const py::object smaller = host->attr("smaller")();
    return smaller.is_none() ? nullptr : smaller.cast<const GameHandle&>().game;
  };
  return script;
}

Equipment equipment_of(const py::object& given) {
  Equipment gear;
  for (const py::handle row : given.attr("actions")) {
    auto [name, words, unordered, first] =
        row.cast<std::tuple<std::string, std::vector<std::string>, bool, Move>>();
    gear.actions.push_back({std::move(name), std::move(words), unordered, first});
  }
  for (const py::handle row : given.attr("pieces")) {
    auto [name, label] = row.cast<std::pair<std::string, std::string>>();
    gear.pieces.push_back({std::move(name), std::move(label)});
  }
  gear.faces = given.attr("faces").cast<std::vector<int>>();
  gear.odds = given.attr("odds").cast<std::vector<double>>();
  gear.throws_each_turn = given.attr("throws_each_turn").cast<bool>();
  const py::tuple homes = given.attr("homes");
  gear.homes = {{from_bytes<Plane>(homes[0]), from_bytes<Plane>(homes[1])}};
  gear.default_limit = given.attr("limit").cast<std::uint32_t>();
  return gear;
}

/// In the order of the fields of the package's `Grid`; None if the game is not one of stones.
py::object stones_grid(const GameHandle& handle) {
  const Layout* layout = handle.game->layout();
  if (layout == nullptr || handle.game->traits().dice || handle.game->explain().empty() ||
      std::ranges::count(layout->fields.planes, "stones", &Field::name) != 2) {
    return py::none();
  }
  const Grid& grid = layout->grid;
  py::list missing;
  for (Cell cell = 0; cell < grid.span(); ++cell) {
    if (!grid.cells().has(cell)) missing.append(cell);
  }
  return py::make_tuple(grid.tiling() == Tiling::Hexagons, grid.width(), grid.height(),
                        py::tuple(missing));
}

/// A fault arises on any thread. It is explained here, on the caller's, by Python.
void translate(std::exception_ptr error) {
  try {
    if (error) std::rethrow_exception(std::move(error));
  } catch (const Fault& fault) {
    const auto& host = *static_cast<const py::object*>(fault.script->host.get());
    std::optional<int> entry;
    if (fault.entry) entry = static_cast<int>(*fault.entry);
    try {
      host.attr("complain")(entry, bytes_of(fault.sheet), fault.stopped_at, fault.moves);
    } catch (py::error_already_set& complaint) {
      complaint.restore();
    }
  }
}

/// Reading an option declares it, and gives its value.
void bind_reader(py::module_& module) {
  struct Reader : Options {
    using Options::Options;
  };
  py::class_<Reader, Options>(module, "OptionReader")
      .def(py::init([](const std::string& name, const Overrides& overrides) {
        return Reader(with(name, overrides));
      }))
      .def("integer", &Reader::integer)
      .def("number", &Reader::number)
      .def("flag", &Reader::flag)
      .def("choice", &Reader::choice)
      .def("text", &Reader::text)
      .def("respell", &Reader::respell)
      .def("refuse", &Reader::refuse);
}

}  // namespace

void bind_scripted(py::module_& module) {
  using Symmetries = std::optional<std::vector<int>>;
  py::register_local_exception_translator(translate);
  bind_reader(module);
  module.def("stones_grid", stones_grid);
  module.def("board_game", [](const py::object& host, const py::object& equipment, Options options,
                              Symmetries symmetries) {
    return GameHandle{
        make_board_game(script_of(host, std::move(symmetries)), equipment_of(equipment), options)};
  });
  module.def("amended_game", [](const py::object& host, const GameHandle& base, Options options,
                                Symmetries symmetries) {
    return GameHandle{
        make_amended_game(script_of(host, std::move(symmetries)), base.game, options)};
  });
  module.def("lawful_symmetries", [](const GameHandle& handle, int effort) {
    std::vector<int> found;
    attend(*handle.game, [&](const std::stop_token& stop) {
      found = lawful_symmetries(*handle.game, effort, stop);
    });
    return found;
  });

  // NOLINTBEGIN: compiled rules take addresses as numbers.
  module.attr("call_layout") =
      py::dict("numbers"_a = offsetof(Sheet, numbers), "cells"_a = offsetof(Sheet, cells),
               "table"_a = offsetof(Call, table), "sets"_a = offsetof(Call, sets),
               "options"_a = offsetof(Call, options), "move_count"_a = offsetof(Call, move_count),
               "moves"_a = offsetof(Call, moves), "most_moves"_a = most_moves,
               "may_go_on"_a = reinterpret_cast<std::uintptr_t>(&may_go_on),
               "spread"_a = reinterpret_cast<std::uintptr_t>(&spread));
  // NOLINTEND
}

}  // namespace pierule::python
