#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pierule/core/game.hpp"

namespace pierule::learning {

/// Many games that advance in step. It throws the dice itself, and starts a finished game anew.
class Batch {
 public:
  /// How a step ended for one game.
  struct Ending {
    Outcome outcome = Outcome::Open;
    Player winner = Player::Nobody;
  };

  /// Throws `InputError` if a game can end before anyone has had a choice.
  Batch(const State& start, std::size_t size, std::uint64_t seed);

  std::size_t size() const { return states_.size(); }
  const State& state(std::size_t i) const { return *states_[i]; }
  /// A row of `move_space` flags for each game.
  std::span<const bool> masks() const { return {masks_.get(), size() * width_}; }

  /// Plays one move in each game. If any is illegal it throws `IllegalMoveError`, and plays none.
  void step(std::span<const std::int64_t> moves, std::span<Ending> endings);

 private:
  void begin(std::size_t i);
  void throw_dice(State& state);
  std::span<bool> mask(std::size_t i) { return {masks_.get() + i * width_, width_}; }

  std::unique_ptr<State> start_;
  std::vector<std::unique_ptr<State>> states_;
  std::size_t width_;
  std::unique_ptr<bool[]> masks_;
  MoveList moves_;
  Random random_;
};

}  // namespace pierule::learning
