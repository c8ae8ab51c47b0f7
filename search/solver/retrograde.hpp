#pragma once

#include <vector>

#include "pierule/search/solver/graph.hpp"
#include "pierule/search/solver/solver.hpp"

namespace pierule::solver {

/// The hero's values of some nodes of a graph without dice. Results spread backward from the
/// finished games, and what they never reach is a draw.
std::vector<Bounds> retrograde(const Graph& graph, const std::vector<Node>& wanted,
                               Allowance& allowance, Deadline& deadline);

}  // namespace pierule::solver
