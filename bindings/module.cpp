#include "bindings/handles.hpp"
#include "pierule/core/error.hpp"
#include "pierule/core/simd.hpp"
#include "pierule/plugin/load.hpp"

using namespace pierule;
using namespace pierule::python;

namespace {

template <class Error>
py::handle bind_error(py::module_& module, const char* name, py::handle base, const char* doc) {
  const py::handle error = py::register_exception<Error>(module, name, base);
  error.attr("__module__") = "pierule";
  error.attr("__doc__") = doc;
  return error;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = PIERULE_VERSION;
  static const py::handle input =
      bind_error<InputError>(module, "InputError", PyExc_ValueError,
                             "Bad input. The message names the cause, and nothing was changed.");
  bind_error<SpecError>(module, "SpecError", input,
                        "A game or bot that is unknown, or whose options make no sense.");
  bind_error<IllegalMoveError>(module, "IllegalMoveError", input,
                               "A move that is not legal in the state that it was given to.");
  py::register_local_exception_translator([](std::exception_ptr error) {
    try {
      if (error) std::rethrow_exception(std::move(error));
    } catch (const std::bad_alloc&) {
      py::set_error(input,
                    "the machine has too little memory for this; lower `memory` or `threads`");
    }
  });

  module.def("suggest", [](const std::string& word, const std::vector<std::string>& names) {
    return suggest(word, names);
  });
  module.def("parse_spec", [](const std::string& text) {
    Spec spec = Spec::parse(text);
    return std::pair(std::move(spec.name), std::move(spec.options));
  });
  module.def("isa", [] { return simd::name(simd::active()); });
  module.def("derive_seed",
             [](std::uint64_t seed, std::uint64_t key) { return derive_seed(seed, key); });
  module.def("load_plugin", [](const std::string& path) {
    py::list added;
    for (const auto& [kind, name] : load_plugin(path)) added.append(py::make_tuple(kind, name));
    return added;
  });

  py::class_<Options>(module, "Options")
      .def_property_readonly("name", &Options::name)
      .def_property_readonly("full_spec", [](const Options& all) { return all.full_spec().text(); })
      .def_property_readonly("short_spec",
                             [](const Options& all) { return all.short_spec().text(); })
      .def_property_readonly("all", [](const Options& all) {
        py::list rows;
        for (const Option& one : all.all()) {
          rows.append(py::make_tuple(one.name, one.value, one.fallback, one.range, one.help));
        }
        return rows;
      });

  bind_attendance(module);
  bind_games(module);
  bind_hosted(module);
  bind_scripted(module);
  bind_bots(module);
  bind_learning(module);
  bind_arena(module);
  bind_solver(module);
  bind_training(module);
}
