#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "pierule/core/adapter.hpp"

// Artificial games, which test a searcher on nothing but the shape of a tree. A move is the number
// of a node's child, from 0, and is named so.

namespace pierule::trees {

struct Edge {
  int to = 0;
  double odds = 0;  ///< Of a throw.
  bool noisy = false;
};

struct Node {
  Colour to_move = Colour::Zero;
  Outcome outcome = Outcome::Open;
  std::vector<Edge> edges = {};
  float evaluation = 0;
};

/// Node 0 is the start. Edges may meet, and under a move limit they may lead in circles.
using Tree = std::vector<Node>;

// Trees written out: `zero({draw(), dice({{0.75, wins(Colour::Zero)}, {0.25, draw()}})})`.

inline Tree wins(Colour colour) { return {{.outcome = win_for(colour)}}; }
inline Tree draw() { return {{.outcome = Outcome::Draw}}; }

inline void graft(Tree& tree, const Tree& child, double odds = 0) {
  const int offset = static_cast<int>(tree.size());
  tree[0].edges.push_back({offset, odds});
  for (Node node : child) {
    for (Edge& edge : node.edges) edge.to += offset;
    tree.push_back(std::move(node));
  }
}

inline Tree choice(Colour colour, const std::vector<Tree>& children, float evaluation) {
  Tree tree{{.to_move = colour, .evaluation = evaluation}};
  for (const Tree& child : children) graft(tree, child);
  return tree;
}
inline Tree zero(const std::vector<Tree>& children, float evaluation = 0) {
  return choice(Colour::Zero, children, evaluation);
}
inline Tree one(const std::vector<Tree>& children, float evaluation = 0) {
  return choice(Colour::One, children, evaluation);
}

inline Tree dice(const std::vector<std::pair<double, Tree>>& throws) {
  Tree tree{{.to_move = Colour::Chance}};
  for (const auto& [odds, child] : throws) graft(tree, child, odds);
  return tree;
}

/// What a random tree is like. Colours move in no order, so they often move twice.
struct Shape {
  int depth = 6;        ///< Layers below the start.
  int width = 12;       ///< Nodes to a layer. The fewer, the more transpositions.
  int branching = 3;    ///< The most moves of a node.
  double dice = 0;      ///< The share of nodes at which chance moves, with unequal odds.
  double ends = 0.1;    ///< The share of nodes above the last layer that end the game.
  double draws = 0.2;   ///< The share of ends that are draws.
  double leaps = 0.15;  ///< The share of moves that skip a layer, so that paths differ in length.
  double returns = 0;   ///< The share of moves that lead to any node at all. Needs `max_moves`.
  double noise = 0;     ///< The share of moves that are noisy.
  bool evaluated = false;
};

/// Colour 0 starts, and has a choice.
inline Tree random_tree(std::uint64_t seed, const Shape& shape = {}) {
  Random random(seed);
  const auto happens = [&](double share) { return random.fraction() < share; };
  const auto any_colour = [&] { return both_colours[random.below(2)]; };

  Tree tree(1 + shape.depth * shape.width);
  const int size = static_cast<int>(tree.size());
  for (int i = 0; i < size; ++i) {
    Node& node = tree[i];
    const int layer = (i + shape.width - 1) / shape.width;
    if (i > 0 && (layer == shape.depth || happens(shape.ends))) {
      node.outcome = happens(shape.draws) ? Outcome::Draw : win_for(any_colour());
      continue;
    }
    if (i > 0) node.to_move = happens(shape.dice) ? Colour::Chance : any_colour();
    if (shape.evaluated) node.evaluation = static_cast<float>(1.8 * random.fraction() - 0.9);

    node.edges.resize(i == 0 ? shape.branching : 1 + random.below(shape.branching));
    double total = 0;
    for (Edge& edge : node.edges) {
      const int above = std::min(layer + int{happens(shape.leaps)}, shape.depth - 1);
      edge.to = happens(shape.returns) ? random.below(size)
                                       : 1 + above * shape.width + random.below(shape.width);
      edge.noisy = node.to_move != Colour::Chance && happens(shape.noise);
      total += edge.odds = 1 + random.below(6);
    }
    for (Edge& edge : node.edges) edge.odds /= total;
  }
  return tree;
}

class TreeRules {
 public:
  struct State : Status {
    int node = 0;
  };

  explicit TreeRules(Tree tree) : tree_(std::move(tree)) {}

  Traits traits() const {
    Traits traits;
    for (const Node& node : tree_) {
      traits.max_branching = std::max(traits.max_branching, static_cast<int>(node.edges.size()));
      traits.dice |= node.to_move == Colour::Chance;
    }
    traits.move_space = traits.max_branching;
    return traits;
  }

  State start() const { return {{tree_[0].to_move, tree_[0].outcome}, 0}; }

  void moves(const State& state, MoveList& list) const {
    for (Move move = 0; move < node(state).edges.size(); ++move) list.add(move);
  }

  void play(State& state, Move move) const {
    state.node = node(state).edges[move].to;
    if (node(state).to_move != state.to_move) ++state.turn;
    state.to_move = node(state).to_move;
    state.outcome = node(state).outcome;
  }

  double chance(const State& state, Move move) const { return node(state).edges[move].odds; }
  bool noisy(const State& state, Move move) const { return node(state).edges[move].noisy; }

  static Key key(const State& state) { return key_of(state.node); }
  static std::string move_name(Move move) { return std::to_string(move); }
  static Scene scene(const State& /*state*/) { return {}; }

 protected:
  const Node& node(const State& state) const { return tree_[state.node]; }

 private:
  Tree tree_;
};

struct EvaluatedTreeRules : TreeRules {
  using TreeRules::TreeRules;
  float evaluate(const State& state) const { return node(state).evaluation; }
};

/// `conventions` is as in a spec: "swap=true, max_moves=4". The game has an evaluation if any node
/// has one.
inline GamePtr tree_game(Tree tree, const std::string& conventions = "") {
  Options options(Spec::parse(conventions.empty() ? "tree" : "tree(" + conventions + ")"));
  if (std::ranges::any_of(tree, [](const Node& node) { return node.evaluation != 0; })) {
    return make_game(EvaluatedTreeRules(std::move(tree)), options);
  }
  return make_game(TreeRules(std::move(tree)), options);
}

// The oracle prunes nothing and remembers nothing. It reckons by player where searchers reckon by
// colour, so it cannot share a mistake of theirs about swap.

inline constexpr int to_the_end = 1 << 30;

inline std::unique_ptr<State> after(const State& state, Move move) {
  std::unique_ptr<State> child = state.clone();
  child->play(move);
  return child;
}

/// What a state is worth to a player with best play, from -1 to 1. Every move but a throw uses up
/// one of `depth`. With none left the mover may take the evaluation or make a noisy move.
inline double expectimax(const State& state, Player player, int depth = to_the_end) {
  if (state.over()) return state.winner() == Player::Nobody ? 0 : state.winner() == player ? 1 : -1;

  MoveList moves = state.game().move_list();
  state.moves(moves);
  if (state.to_move() == Colour::Chance && depth > 0) {
    double sum = 0;
    for (const Move move : moves) {
      sum += state.chance(move) * expectimax(*after(state, move), player, depth);
    }
    return sum;
  }

  std::vector<double> values;
  if (depth <= 0) {
    values.push_back(state.holder(Colour::Zero) == player ? state.evaluate() : -state.evaluate());
  }
  for (const Move move : moves) {
    if (depth > 0 || state.noisy(move)) {
      values.push_back(expectimax(*after(state, move), player, depth - 1));
    }
  }
  return state.player() == player ? std::ranges::max(values) : std::ranges::min(values);
}

/// How much worse a move is for its player than the best one: 0 if it is as good.
inline double regret(const State& state, Move move, int depth = to_the_end) {
  return expectimax(state, state.player(), depth) -
         expectimax(*after(state, move), state.player(), depth - 1);
}

}  // namespace pierule::trees
