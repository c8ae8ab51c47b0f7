#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "pierule/search/solver/crew.hpp"
#include "pierule/search/solver/solver.hpp"
#include "pierule/search/solver/table.hpp"

namespace pierule::solver {

/// Depth-first proof-number search, for games without dice.
///
/// It asks whether one player, the attacker, can force a win within a horizon. Proof numbers only
/// choose where to look: what it reports are minimax bounds, which rest on finished games alone.
/// So neither a horizon, nor a cycle, nor a lost table entry can make a bound wrong.
class Prover {
 public:
  /// The longest line that it follows.
  static constexpr int farthest = 2000;

  struct Answer {
    Bounds bounds;  ///< For the attacker.
    bool finished;  ///< If not, asking again takes up the search where it stopped.
  };

  Prover(const Game& game, std::size_t memory, Crew& crew, EvaluatorMaker model);
  ~Prover();

  /// Searches about `quota` nodes at most. The game must not be over.
  Answer attack(const State& state, const Key& key, Player attacker, int horizon,
                std::uint64_t quota);

  /// Changes between following the proof numbers, and settling one move before trying the next as
  /// alpha-beta does. The first finds short wins among long lines; the second is quicker where all
  /// lines are alike. Each uses the bounds that the other has proven.
  void change_style() { depth_first_ = !depth_first_; }

 private:
  class Search;

  const Game& game_;
  ProofTable table_;
  Crew& crew_;
  EvaluatorMaker model_;
  std::vector<std::unique_ptr<Search>> searches_;  ///< One for each thread.
  bool depth_first_ = false;
};

}  // namespace pierule::solver
