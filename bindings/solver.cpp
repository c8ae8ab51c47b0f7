#include "pierule/search/solver/solver.hpp"

#include "bindings/attend.hpp"
#include "bindings/handles.hpp"
#include "pierule/search/neural/model.hpp"

namespace pierule::python {
namespace {

/// The keywords of the package's `Solution`.
py::dict solve(const Position& position, bool each_move, std::optional<double> seconds,
               std::size_t memory, std::optional<std::uint64_t> nodes, int threads,
               const std::string& model) {
  solver::Request request{each_move, seconds, memory, nodes, threads};
  if (!model.empty()) {
    request.model = neural::evaluator_of(neural::find_model(model));
    request.model(
        *position.game);  // It refuses a game that it does not fit, even if it is not needed.
  }
  solver::Solution found;
  attend(*position.game, [&](const std::stop_token& stop) {
    found = solver::solve(*position.state, request, stop);
  });
  py::dict moves;
  for (const auto& [move, bounds] : found.moves) {
    moves[py::str(position.game->move_name(move))] = bounds.value();
  }
  return py::dict(
      "player"_a = index(found.player), "value"_a = found.bounds.value(),
      "low"_a = found.bounds.low, "high"_a = found.bounds.high, "moves"_a = moves,
      "win_probability"_a = found.win_probability, "method"_a = found.method,
      "nodes"_a = found.nodes, "seconds"_a = found.seconds,
      "ran_out"_a = found.ran_out.empty() ? std::nullopt : std::optional(found.ran_out));
}

}  // namespace

void bind_solver(py::module_& module) {
  module.def("solve", solve);
  module.def("node_cost",
             [](const Position& position) { return solver::node_cost(*position.state); });
}

}  // namespace pierule::python
