#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "pierule/search/bot.hpp"

namespace pierule::learning {

/// Judges some leaves. For each it writes a row of `move_space` priors, which need no scaling, and
/// a value for the player to move, from -1 to 1.
using Model = std::function<void(std::span<const State* const> leaves, std::span<float> priors,
                                 std::span<float> values)>;

/// The search of AlphaZero. Virtual losses spread its descents, so that a model sees many at once.
class Puct final : public Bot {
 public:
  struct Limits {
    std::optional<std::int64_t> sims;
    std::optional<double> seconds;
    double c;
    int batch;
    int megabytes;  ///< Once the tree fills them, leaves are judged but not expanded.
  };

  Puct(const Limits& limits, Model model) : limits_(limits), model_(std::move(model)) {}

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& stop) override;
  Analysis analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) override;

 private:
  struct Node {
    Move move = no_move;
    float prior = 1;
    std::int32_t visits = 0;
    std::int32_t pending = 0;  ///< Descents that wait for the model.
    double total = 0;          ///< Of the first player's values.
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
  };

  struct Descent {
    std::vector<std::uint32_t> path;
    std::unique_ptr<State> state;
  };

  /// Says false if it ended at a leaf that is already waiting.
  bool descend(const State& root, Descent& descent, Random& random);
  std::uint32_t select(const Node& parent, Player player) const;
  void expand(std::uint32_t node, const State& state, std::span<const float> priors,
              Random& random);
  void back_up(const Descent& descent, double first_players_value);
  std::uint32_t favourite(const Node& parent) const;

  Limits limits_;
  Model model_;
  std::vector<Node> nodes_;
  MoveList moves_{0};
};

}  // namespace pierule::learning
