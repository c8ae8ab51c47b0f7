#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pierule/search/alphabeta/worker.hpp"
#include "pierule/search/bot.hpp"
#include "pierule/search/clock.hpp"

namespace pierule::alphabeta {

/// A search ends with the first budget that is spent, or when its result is proven.
struct Limits {
  std::optional<std::int64_t> depth = {};  ///< At most `most_depth`.
  std::optional<std::int64_t> nodes = {};  ///< Of all threads together.
  std::optional<double> seconds = {};
  /// As many nodes as take half a second at most, by the evaluator's `cost`, times this.
  std::optional<double> effort = {};
  int threads = 1;  ///< 0 is all cores.
  int megabytes = 16;
  bool clocked = false;  ///< Whether it needs a clock.
};

Limits read_limits(Options& options);

/// Alpha-beta search as a bot. Several threads search the same root and help each other through the
/// table alone (Lazy SMP). A single thread is the calling one.
class Searcher final : public Bot, public ClockListener {
 public:
  /// Without an evaluator, it takes the best for each game.
  explicit Searcher(const Limits& limits, EvaluatorMaker make_evaluator = {});

  /// Like `search`, but it spends only one iteration on a forced move.
  Move choose(const State& state, std::uint64_t seed, const std::stop_token& stop) override;
  /// Searches every move with a full window, so it gets less deep on the same budget.
  Analysis analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) override;
  Description describe(const Game& game) const override;
  std::optional<double> cost(const State& start) const override;
  void reset() override;
  void hear_clock(const Clocks& clock) override { heard_ = clock; }

  /// A colour must be to move. The table is kept for as long as each state is further into the game
  /// than the last, so asking the same question twice gets the same answer.
  const Result& search(const State& state, std::uint64_t seed, const std::stop_token& stop = {});
  /// Of the last `choose` or `search`.
  const Result& result() const { return result_; }

 private:
  void report(Decision& decision) const override;
  void take_up(const State& state);
  void run(const State& state, std::uint64_t seed, const std::stop_token& stop, int depth,
           bool each_move = false);
  std::int64_t node_budget(const Evaluator& evaluator) const;
  std::unique_ptr<Evaluator> evaluator_for(const Game& game) const {
    return make_evaluator_ ? make_evaluator_(game) : best_evaluator(game);
  }
  int full_depth() const { return static_cast<int>(limits_.depth.value_or(most_depth)); }

  Limits limits_;
  std::optional<Clocks> heard_;
  EvaluatorMaker make_evaluator_;
  TranspositionTable table_;
  Result result_;
  std::uint32_t last_root_ = no_limit;  ///< Its `moves_played`.
  std::uint64_t game_serial_ = 0;       ///< Of the game that the two below were made for.
  std::vector<Worker> workers_;
  MoveList moves_{0};
};

BotEntry alphabeta_entry();

}  // namespace pierule::alphabeta
