#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings/attend.hpp"
#include "pierule/search/bot.hpp"
#include "pierule/search/learning/observation.hpp"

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

/// Shares something that holds Python objects. A searcher may let go of it on any thread.
template <class T>
std::shared_ptr<const T> share(T value) {
  return {new T(std::move(value)), [](const T* last) {
            if (Py_IsInitialized() == 0) return;  // The GIL can no longer be had.
            const py::gil_scoped_acquire acquired;
            delete last;
          }};
}

struct GameHandle {
  GamePtr game;
  /// By version, each made when first needed.
  mutable std::map<int, std::shared_ptr<const learning::Observer>> observers = {};
};

/// A state that never changes, so a search may read it while Python's other threads play on.
struct Position {
  GamePtr game;
  std::shared_ptr<const State> state;
};

/// One bot with its tree or table. The package lends it to one thread at a time.
struct BotHandle {
  std::shared_ptr<Bot> bot;
  bool calls_python = false;  ///< On the calling thread, which must keep the GIL for that.

  void think(const Game& game, const Work& work) const {
    calls_python ? attend_here(work) : attend(game, work);
  }
};

void bind_attendance(py::module_& module);
void bind_games(py::module_& module);
void bind_hosted(py::module_& module);
void bind_scripted(py::module_& module);
void bind_learning(py::module_& module);
void bind_bots(py::module_& module);
void bind_arena(py::module_& module);
void bind_training(py::module_& module);
void bind_solver(py::module_& module);

}  // namespace pierule::python
