#include "pierule/search/solver/retrograde.hpp"

namespace pierule::solver {
namespace {

/// The graph's edges, reversed.
class Parents {
 public:
  Parents(const Graph& graph, Allowance& allowance, Deadline& deadline)
      : firsts_(allowance, graph.size() + 1), parents_(allowance, graph.edge_count()) {
    for (std::uint32_t edge = 0; edge < graph.edge_count() && !deadline.expired(); ++edge) {
      ++firsts_[graph.target(edge)];
    }
    for (Node node = 0; node < graph.size(); ++node) firsts_[node + 1] += firsts_[node];
    for (Node node = Graph::root; node < graph.size() && !deadline.expired(); ++node) {
      for (const auto edge : graph.edges(node)) parents_[--firsts_[graph.target(edge)]] = node;
    }
  }

  auto edges(Node node) const { return std::views::iota(firsts_[node], firsts_[node + 1]); }
  Node source(std::uint32_t edge) const { return parents_[edge]; }

 private:
  Paged<std::uint32_t> firsts_;
  Paged<Node> parents_;
};

}  // namespace

std::vector<Bounds> retrograde(const Graph& graph, const std::vector<Node>& wanted,
                               Allowance& allowance, Deadline& deadline) {
  const Parents parents(graph, allowance, deadline);
  Paged<std::int8_t> values(allowance, graph.size());
  Paged<std::uint32_t> refuted(allowance, graph.size());  // How many of a node's moves lose.
  Paged<Node> decided(allowance);
  values[Graph::won] = 1;
  values[Graph::lost] = -1;
  decided.push_back(Graph::won);
  decided.push_back(Graph::lost);

  for (std::size_t i = 0; i < decided.size(); ++i) {
    if (deadline.expired()) return std::vector<Bounds>(wanted.size());
    const Node node = decided[i];
    const Chooser winner = values[node] > 0 ? Chooser::Hero : Chooser::Rival;
    for (const auto edge : parents.edges(node)) {
      const Node parent = parents.source(edge);
      if (values[parent] != 0) continue;
      if (graph.chooser(parent) == winner || ++refuted[parent] == graph.edges(parent).size()) {
        values[parent] = values[node];
        decided.push_back(parent);
      }
    }
  }

  std::vector<Bounds> found;
  found.reserve(wanted.size());
  for (const Node node : wanted) {
    const double value = values[node];
    found.push_back({value, value});
  }
  return found;
}

}  // namespace pierule::solver
