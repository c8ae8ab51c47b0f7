#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "pierule/search/bot.hpp"

// What Python holds of the C++ objects. The package wraps these; users never see them.

namespace pierule::python {

namespace py = pybind11;
using namespace py::literals;

/// Options given as keywords, which override those of a spec.
using Overrides = std::vector<std::pair<std::string, std::string>>;

inline Spec with(std::string_view text, const Overrides& overrides) {
  Spec spec = Spec::parse(text);
  for (const auto& [key, value] : overrides) spec.set(key, value);
  return spec;
}

struct GameHandle {
  GamePtr game;
};

/// A state that never changes, so a search may read it while Python's other threads play on.
struct Position {
  GamePtr game;
  std::shared_ptr<const State> state;
};

void bind_games(py::module_& module);
void bind_hosted(py::module_& module);
void bind_bots(py::module_& module);
void bind_arena(py::module_& module);
void bind_solver(py::module_& module);

}  // namespace pierule::python
