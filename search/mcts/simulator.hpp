#pragma once

#include <memory>
#include <vector>

#include "pierule/search/mcts/parts.hpp"
#include "pierule/search/mcts/tree.hpp"

namespace pierule::mcts {

/// What kind of search it is. With the defaults it is the textbook's.
struct Method {
  std::unique_ptr<Selection> selection;
  std::unique_ptr<Playout> playout = random_playout();
  std::unique_ptr<FinalChoice> final_choice = most_visited();
  int expand_after = 1;  ///< The visits that a node has before it gets children.
  bool rave = false;     ///< Whether to gather RAVE statistics.
  bool prove = false;    ///< Whether to prove wins and losses.
  bool reuse = false;    ///< Whether to keep the tree for later moves. Needs `Children::signature`.
};

/// Equal for states of one game from which the same tree grows, if its rules keep no history.
Key signature_of(const State& state);

/// All that one thread needs to run simulations in one game. It keeps no reference to the game.
class Simulator {
 public:
  Simulator(const Game& game, Method method);

  const Method& method() const { return method_; }

  /// The room in the arena that a simulation may need.
  std::size_t most_bytes() const { return Children::bytes(moves_.capacity(), method_.rave); }

  /// Adds the children of a state that is not over.
  Link expand(Tree& tree, const State& state, Random& random);

  /// One descent from the root, whose state is given and is used up. Returns whether the root is
  /// now proven.
  bool simulate(Tree& tree, State& state, Random& random);

 private:
  struct Step {
    Children* children;
    int child;
  };

  /// Returns the proven winner of the node at which it stops, if there is one.
  Player descend(Tree& tree, State& state, Random& random);
  void back_up(float first_players_reward);
  void back_up_rave(float colour_zeros_reward);
  bool back_up_proof(Player winner);

  Method method_;
  MoveList moves_;
  Trace trace_;
  std::vector<Step> path_;
};

}  // namespace pierule::mcts
