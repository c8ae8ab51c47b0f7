#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "pierule/search/bot.hpp"
#include "pierule/search/clock.hpp"
#include "pierule/search/mcts/simulator.hpp"

namespace pierule::mcts {

struct Limits {
  std::optional<std::int64_t> sims = {};
  std::optional<double> seconds = {};
  int threads = 1;       ///< 0 for all cores.
  int megabytes = 256;   ///< At most `most_megabytes`.
  bool clocked = false;  ///< Whether it needs a clock.
};

/// Compaction numbers the arena's 4-byte words in 32 bits.
inline constexpr int most_megabytes = 16384;

using MethodMaker = std::function<Method(const Game&)>;

/// Monte Carlo tree search as a bot.
class Searcher final : public Bot, public ClockListener {
 public:
  Searcher(const Limits& limits, MethodMaker make_method);

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& stop) override;
  Analysis analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) override;
  Description describe(const Game& game) const override;
  std::optional<double> cost(const State& start) const override;
  void reset() override;
  void hear_clock(const Clocks& clock) override { heard_ = clock; }

  /// The root's children after a search, until the next call of `choose`. Null if there was none.
  const Children* root() { return tree_.empty() ? nullptr : &tree_.root(); }
  const Tree& tree() const { return tree_; }

 private:
  void report(Decision& decision) const override;
  void take_up(const Game& game);
  /// Says how many simulations it ran.
  std::int64_t search(const State& state, std::uint64_t seed, const std::stop_token& stop);
  int best_child(const Children& children) const;
  int child_to_play(std::uint64_t seed) const;

  Limits limits_;
  std::optional<Clocks> heard_;
  MethodMaker make_method_;
  Tree tree_;
  bool reusable_ = false;
  std::int64_t sims_ = 0;              ///< Of the latest `choose`.
  int chosen_ = -1;                    ///< Its child of the root, or -1 if the move was forced.
  std::uint64_t game_serial_ = 0;      ///< Of the game that the two below were made for.
  std::vector<Simulator> simulators_;  ///< One for each thread.
  MoveList moves_{0};
};

}  // namespace pierule::mcts
