#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "pierule/search/alphabeta/ordering.hpp"
#include "pierule/search/budget.hpp"

namespace pierule::alphabeta {

/// What a search found. If it was cut short, the move, the score and the variation may come from
/// the unfinished iteration after `depth`.
struct Result {
  Move move = no_move;
  Score score = 0;      ///< For the player to move.
  int depth = 0;        ///< Of the last finished iteration. Throws use up none.
  bool proven = false;  ///< Whether the score is that of perfect play.
  std::int64_t nodes = 0;
  std::vector<Move> variation = {};  ///< Best play from `move` on, as far as the first throw.
};

/// What the threads of one search share.
struct Job {
  const State& root;
  Table& table;
  Deadline deadline;
  int depth;
  std::atomic<std::int64_t> nodes_left;
  std::atomic<int> deepest = 0;  ///< The deepest iteration that any thread has finished.
  std::atomic<bool> done = false;
};

/// One thread's share of a search, with the memory that it needs for one game. No two share a cache
/// line.
class alignas(64) Worker {
 public:
  explicit Worker(const Game& game);

  /// Deepens until the job is done or its budget spent. With `lead`, it keeps that many iterations
  /// ahead of the others, and so fills the table for them.
  void run(Job& job, std::uint64_t seed, int lead);
  const Result& result() const { return result_; }

 private:
  /// What a score rests on.
  struct Basis {
    int reach = 0;          ///< As in `Entry`.
    bool guessed = false;   ///< An evaluation.
    bool historic = false;  ///< The history or the move limit.

    void add(const Basis& child) {
      reach = std::max(reach, child.reach + 1);
      guessed |= child.guessed;
      historic |= child.historic;
    }
  };

  /// The score is exact inside the window of the search, and a bound outside it. It is for whoever
  /// holds the colour to move, or colour 0 where chance moves, so the table need not know of swap.
  struct Value {
    Score score = 0;
    Basis basis = {};
    Move move = no_move;
  };

  /// The node that is being searched at one ply.
  struct Frame {
    std::unique_ptr<State> state;
    MoveList moves;
    MoveQueue queue;
    std::vector<Move> variation = {};
    bool principal = true;  ///< Whether its variation may become the root's.
    int throws = 0;         ///< How many in a row led to it.
  };

  // worker.cpp: the root, the budget and the frames.
  void prepare(Job& job, std::uint64_t seed);
  bool iterate(int depth);
  bool count_node();
  void add_frame();
  void extend_variation(int ply, Move move);

  // nodes.cpp: the tree below the root.
  Value try_move(int ply, Move move, int depth, Score alpha, Score beta, bool scout);
  Value descend(int ply, Move move, int depth, Score alpha, Score beta);
  Value search(int ply, int depth, Score alpha, Score beta);
  Value search_with_table(int ply, int depth, Score alpha, Score beta);
  Value maximise(int ply, int depth, Score alpha, Score beta, Hint hint);
  Value average(int ply, int depth, Score alpha, Score beta);
  void queue_moves(int ply, Hint hint, bool only_noisy);
  Value evaluate(const State& state) const;

  bool has_evaluation_;
  bool has_noise_;
  Ordering ordering_;
  std::vector<Frame> frames_;  ///< Added as plies are first reached. They never move.

  Job* job_ = nullptr;
  Deadline deadline_{std::nullopt, {}};
  std::int64_t allowance_ = 0;  ///< Nodes taken from the job and not yet spent.
  bool halted_ = false;         ///< Once set, the values that come back mean nothing.
  Result result_;
};

}  // namespace pierule::alphabeta
