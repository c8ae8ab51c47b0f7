#pragma once

#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include "pierule/search/budget.hpp"
#include "pierule/search/solver/paged.hpp"
#include "pierule/search/solver/position.hpp"

namespace pierule::solver {

using Node = std::uint32_t;

/// Who chooses at a node. The hero is the player for whom values are reckoned.
enum class Chooser : std::uint8_t { Hero, Rival, Chance };

/// All positions that can follow from a state, with symmetric ones merged, as numbered nodes. A
/// node's edges are in the order of its moves. Growing it throws `std::bad_alloc` once the
/// allowance is spent.
class Graph {
 public:
  /// All finished games are one of the first three nodes.
  static constexpr Node lost = 0;
  static constexpr Node drawn = 1;
  static constexpr Node won = 2;
  static constexpr Node root = 3;

  /// The game must not be over.
  Graph(const State& state, Player hero, Allowance& allowance);

  /// Plays about `quota` more moves, adds them to `nodes`, and says whether the graph is complete.
  /// What follows needs a complete graph.
  bool explore(std::uint64_t quota, Deadline& deadline, std::uint64_t& nodes);

  Node size() const { return static_cast<Node>(choosers_.size()); }
  std::size_t edge_count() const { return targets_.size(); }
  Chooser chooser(Node node) const { return choosers_[node]; }
  auto edges(Node node) const { return std::views::iota(firsts_[node], firsts_[node + 1]); }
  Node target(std::uint32_t edge) const { return targets_[edge]; }
  double odds(std::uint32_t edge) const { return odds_[edge]; }
  bool has_draws() const { return has_draws_; }

 private:
  /// How a node was first reached. Its state is played again from there when it is needed.
  struct Origin {
    Key key;
    Node parent = root;
    Move move = no_move;
  };
  struct Step {
    Node node;
    std::unique_ptr<State> state;
  };

  const State& revisit(Node node);
  Node find_or_add(const State& state, Node parent, Move move);
  Node& slot_of(const Key& key);

  Player hero_;
  Identity identity_;
  Allowance& allowance_;
  Paged<Chooser> choosers_{allowance_};
  Paged<std::uint32_t> firsts_{allowance_};
  Paged<Node> targets_{allowance_};
  Paged<double> odds_{allowance_};
  bool has_draws_ = false;

  // For exploring only, which is breadth first.
  Paged<Origin> origins_{allowance_};
  Paged<Node> index_{allowance_};
  std::vector<Step> path_;  ///< From the root to the node last visited.
  std::vector<Step> soon_;  ///< The states of the next few nodes, each at its number's remainder.
  Node next_ = root;
  Node layer_end_ = root + 1;
};

}  // namespace pierule::solver
