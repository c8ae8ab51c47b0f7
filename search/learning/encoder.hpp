#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "pierule/core/game.hpp"

namespace pierule::learning {

/// Turns the states of one game into planes of numbers. It works from their scenes, so it suits any
/// game: a plane is a kind of thing that a fixed sample of random games has shown. The last plane
/// takes whatever the sample missed. Threads may share it.
class Encoder {
 public:
  explicit Encoder(const Game& game);

  const std::vector<std::string>& planes() const { return names_; }
  int height() const { return height_; }
  int width() const { return width_; }
  std::size_t size() const { return names_.size() * height_ * width_; }

  /// Fills `size()` numbers: plane by plane, and row by row.
  void encode(const State& state, std::span<float> numbers) const;

 private:
  std::vector<std::string> names_;
  std::map<std::string, int, std::less<>> plane_of_;
  int top_ = 0;
  int left_ = 0;
  int height_ = 1;
  int width_ = 1;
};

/// Sets `mask[move]` for the legal moves, and clears the rest. `moves` is scratch space.
void fill_mask(const State& state, MoveList& moves, std::span<bool> mask);

}  // namespace pierule::learning
