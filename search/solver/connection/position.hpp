#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/network.hpp"

namespace pierule::connection {

/// A bit for each side of a colour's goal.
using Sides = std::uint64_t;

/// A position reduced to its free cells. Each colour has a graph of them, in which its own stones
/// have become wires and the opponent's are gone.
///
/// A cell is *dead* if its colour cannot matter, however the board is filled. Since exactly one
/// colour wins a full board, it is enough that either colour has no use for it. A cell's *killers*
/// are the moves that would leave it dead. Two cells that a colour's moves kill mutually are
/// *captured*: it answers one with the other, so it may as well have both. More stones never undo
/// any of this.
template <int W>
class Position {
 public:
  using Set = Bitboard<W>;

  /// An empty board, whose cell `i` is node `nodes[i]` of the networks.
  Position(const ByColour<Network>& networks, const std::vector<int>& nodes) {
    std::vector<Cell> cell_of(networks[Colour::Zero].owners.size(), no_cell);
    for (Cell cell = 0; const int node : nodes) {
      free_.add(cell);
      cell_of[node] = cell++;
    }
    for (const Colour colour : both_colours) wire_up(graphs_[colour], networks[colour], cell_of);
  }

  const Set& free() const { return free_; }
  /// Dead cells count as colour 1's.
  const Set& zeros_stones() const { return zeros_stones_; }
  int side_count(Colour colour) const { return std::popcount(graphs_[colour].goal); }
  Sides sides(Colour colour, Cell cell) const { return graphs_[colour].nodes[cell].sides; }
  /// One stone of each group, which has the whole group's `sides` and `near`.
  const Set& groups(Colour colour) const { return graphs_[colour].groups; }
  /// A cell and its neighbours.
  Set near(Colour colour, Cell cell) const { return graphs_[colour].nodes[cell].near & free_; }
  Set killers(Colour colour, Cell cell) const {
    return graphs_[colour].nodes[cell].killers & free_;
  }
  /// The cells that win at once.
  Set threats(Colour colour) const { return graphs_[colour].threats & free_; }

  /// Plays a cell that is not among the colour's `threats`.
  void take(Colour colour, Cell cell) {
    Graph& graph = graphs_[colour];
    const Node taken = graph.nodes[cell];
    discard(cell);
    for (const Cell group : graph.groups) {
      if (graph.nodes[group].near.has(cell)) graph.groups.remove(group);
    }
    graph.groups.add(cell);
    if (colour == Colour::Zero) zeros_stones_.add(cell);
    for (const Cell other : taken.near& free_) {
      Node& node = graph.nodes[other];
      node.near |= taken.near;
      node.sides |= taken.sides;
      if (node.sides == graph.goal) graph.threats.add(other);
      graph.stale |= node.near;
    }
  }

  /// Fills dead and captured cells until none is left or a colour has a threat, and gives the cells
  /// that each colour captured.
  ByColour<Set> fill_in() {
    ByColour<Set> captured;
    while ((threats(Colour::Zero) | threats(Colour::One)).none()) {
      const Colour colour = graphs_[Colour::Zero].stale.meets(free_) ? Colour::Zero : Colour::One;
      const Set stale = graphs_[colour].stale & free_;
      if (stale.none()) break;
      const Cell cell = stale.first();
      graphs_[colour].stale.remove(cell);
      if (examine(colour, cell)) {
        discard(cell);
      } else {
        capture(cell, captured);
      }
    }
    return captured;
  }

 private:
  struct Node {
    Set near;
    Set killers;
    Sides sides = 0;
  };

  struct Graph {
    std::array<Node, 64 * W> nodes;
    Sides goal = 0;
    Set groups;
    Set threats;
    Set stale;  ///< The cells whose surroundings have changed since they were examined.
  };

  void wire_up(Graph& graph, const Network& network, const std::vector<Cell>& cell_of) const {
    for (const Network::Wire& wire : network.wires) {
      const Cell from = cell_of[wire.from];
      const Cell to = cell_of[wire.to];
      if (from == no_cell || to == no_cell) continue;
      graph.nodes[from].near.add(to);
      graph.nodes[to].near.add(from);
    }
    const std::vector<int>& goal = network.goals[0];
    for (std::size_t side = 0; side < goal.size(); ++side) {
      Set shore;
      for (const int node : network.sides[goal[side]]) {
        if (cell_of[node] != no_cell) shore.add(cell_of[node]);
      }
      graph.goal |= Sides{1} << side;
      for (const Cell cell : shore) {
        graph.nodes[cell].sides |= Sides{1} << side;
        // A path between two sides gains nothing by running along one, so they may conduct.
        if (goal.size() == 2) graph.nodes[cell].near |= shore;
      }
    }
    for (const Cell cell : free_) {
      graph.nodes[cell].near.add(cell);
      if (graph.nodes[cell].sides == graph.goal) graph.threats.add(cell);
    }
    graph.stale = free_;
  }

  void discard(Cell cell) {
    free_.remove(cell);
    for (Graph& graph : graphs_.values) graph.stale |= graph.nodes[cell].near;
  }

  /// Says whether a colour has no use for a cell, and notes the moves after which it would have
  /// none. It has none if every neighbour *covers* the cell: touches all that the cell touches.
  bool examine(Colour colour, Cell cell) {
    Graph& graph = graphs_[colour];
    Node& node = graph.nodes[cell];
    const Set around = near(colour, cell) - Set::of(cell);
    Set covering;
    Set blocks = around;  // The neighbours without which all the rest would cover the cell.
    for (const Cell other : around) {
      const Set missed = around - graph.nodes[other].near;
      const bool shares_sides = (node.sides & ~graph.nodes[other].sides) == 0;
      if (shares_sides && missed.none()) {
        covering.add(other);
      } else {
        blocks &= Set::of(other) | (shares_sides && missed.count() == 1 ? missed : Set{});
      }
    }
    node.killers |= covering;
    graphs_[~colour].nodes[cell].killers |= blocks;
    return covering == around;
  }

  void capture(Cell cell, ByColour<Set>& captured) {
    for (const Colour colour : both_colours) {
      for (const Cell partner : killers(colour, cell)) {
        if (!killers(colour, partner).has(cell)) continue;
        take(colour, cell);
        discard(partner);
        captured[colour] |= Set::of(cell) | Set::of(partner);
        return;
      }
    }
  }

  ByColour<Graph> graphs_;
  Set free_;
  Set zeros_stones_;
};

}  // namespace pierule::connection
