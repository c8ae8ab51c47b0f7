#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pierule/search/budget.hpp"
#include "pierule/search/mcts/method.hpp"
#include "pierule/search/mcts/minimax.hpp"
#include "pierule/search/mcts/tree.hpp"

namespace pierule::mcts {

/// Equal for states of one game from which the same tree grows, if its rules keep no history.
Key signature_of(const State& state);

/// The results of some simulations through one node, on their way to the root.
struct Backup {
  int sims = 0;
  double reward = 0;               ///< The first player's, summed.
  Player proven = Player::Nobody;  ///< Who wins the node by force, if that is known now.
  Bounds value = {};               ///< If the tree keeps minimax values.
};

/// One thread's part in the search of one game.
///
/// Threads that met at the root in every simulation would spend their time passing its cache lines
/// to and fro. So a thread takes a much visited child for a batch of simulations, small beside the
/// visits that the child has, and books them all as virtual losses until it returns.
class alignas(64) Simulator {
 public:
  Simulator(const Game& game, Method method, Tree& tree, bool shared);

  const Method& method() const { return method_; }
  /// Begins a search.
  void seed(std::uint64_t seed);

  /// The room in the arena that a simulation may need.
  std::size_t most_bytes() const {
    return Children{
        .count = moves_.capacity(), .rave = rave_, .minimax = minimax_, .guided = guided_}
        .bytes();
  }

  /// Makes the root of an empty tree, for a state in which a colour is to move.
  void plant(const State& state);

  /// Up to `quota` simulations from the root, whose state is given: fewer if the time runs out or
  /// the root is proven, but at least one.
  Backup simulate(const State& root, int quota, Deadline& deadline);

 private:
  /// A child that is booked for some simulations, as it was found.
  struct Booking {
    int child;
    int sims;
    Link link;
    Player proven;
    bool expands;  ///< Whether this thread is to make its children.
    bool waits;    ///< Whether another simulation is making them.
  };

  /// A simulation on its way to a leaf that an evaluator with priors will judge.
  struct Descent {
    std::vector<std::pair<Children*, Booking>> steps;
    std::unique_ptr<State> state;
    Link link = no_link;  ///< The leaf's children, which are linked once they have their priors.
  };

  enum class Arrival : std::uint8_t {
    Leaf,
    End,       ///< The game is over, or proven.
    Thrown,    ///< Dice beyond the tree ended the game.
    Collision  ///< The leaf is waiting already.
  };

  /// Adds the children of a state that is not over, if there is room.
  std::optional<Link> expand(const State& state);
  std::optional<Link> add_children(const State& state, int count);
  /// Gives a bud's node all its children, if there is room.
  std::optional<Link> grow(Children& bud, const State& state);

  // guided.cpp: simulations whose leaves are judged together.
  Backup simulate_guided(const State& root, int quota);
  Arrival descend(const State& root, Descent& descent);
  /// Takes back the bookings of a descent that came to nothing.
  void cancel(const Descent& descent);
  void judge_leaves(std::span<Descent> descents);
  /// Backs a result up along the steps of a descent, and adds it to `total`.
  void climb(const Descent& descent, Backup backup, Backup& total);

  // simulator.cpp: simulations that are finished one by one.
  Backup visit_many(Children& children, const State& state, int quota);
  /// Uses `state` up.
  Backup visit_once(Children& children, State& state);
  Backup follow(Children& children, const Booking& booking, State& state);
  Booking book(Children& children, const State& state, int quota);
  /// Whether the path has been through this position, and is to end here.
  bool closes_cycle(const State& state) const;
  Backup finish(State& state, Player proven);
  /// Plays in slices where a playout could be long, and gives up once the deadline has passed.
  void play_out(State& state);
  float judge(const State& state);
  void back_up(Children& children, const Booking& booking, Backup& backup);
  void inherit(Children& children);

  Method method_;
  Tree* tree_;
  bool shared_;
  bool rave_;
  bool minimax_;
  bool guided_;
  bool buds_;
  Deadline* deadline_ = nullptr;  ///< That of the running `simulate`.
  Random random_{0};
  MoveList moves_;
  std::vector<Children*> path_;
  std::vector<std::unique_ptr<State>> states_;  ///< One for each depth at which a batch is split.
  std::vector<float> inherited_;                ///< By move.
  Killers killers_;
  std::vector<Descent> descents_;
  std::vector<Leaf> leaves_;

  // Of the latest simulation. RAVE hears of that one alone from each batch.
  Trace trace_;
  float zeros_reward_ = 0;
};

}  // namespace pierule::mcts
