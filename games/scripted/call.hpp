#pragma once

// The memory through which C++ and a designer's rules speak. Compiled rules read it by offsets.

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>

#include "pierule/core/features.hpp"

namespace pierule::scripted {

/// A piece is its owner plus four times its kind. The owners are the two colours and `neutral`.
using Content = std::int8_t;
inline constexpr Content empty = -1;
inline constexpr int neutral = 2;

/// What the rules have for `no_cell`. It is far from any index that a slip might compute.
inline constexpr int nowhere = -1000;

/// Places in `Sheet::numbers`.
enum Number : std::uint8_t {
  Mover,
  Made,    ///< Moves so far in the game's own turn, of which `turns` may allow several.
  Passes,  ///< Turns in a row that were passed, up to two.
  Face,    ///< Of this turn's throw.
  Kind,    ///< Of the move in question,
  Source,
  Target,
  GoesOn,  ///< These three are set by the rules.
  Rolls,   ///< It is -1 if there are no dice.
  Written,
  FirstCounter,
  NumberCount = 32,
};

/// A position, as the rules see it.
struct Sheet {
  std::array<std::int32_t, NumberCount> numbers;
  std::array<Content, max_cells> cells;
};

/// The functions of the rules.
enum class Entry : std::uint8_t { Moves, Play, Result, Stuck, Evaluate, Allows };

/// What they answer, other than a colour, a truth or a value in millionths.
enum Answer : std::int32_t { Failed = INT32_MIN, Drawn = 100, Undecided, MustPass };

/// Operations on sets of cells, in the narrowest bitboard that holds the grid.
class Spreader {
 public:
  /// The numbers below these are directions, in which the cells are shifted.
  enum Operation : std::uint8_t { Around = 8, Flood };

  static std::unique_ptr<const Spreader> on(const Grid& grid, Adjacency touch);
  virtual ~Spreader() = default;
  virtual void apply(int operation, Plane& cells, const Plane& within) const = 0;
};

inline constexpr int most_moves = 4096;

/// One call of the rules, which work on a copy of the position. Each thread has its own.
struct alignas(64) Call {
  static Call& of_this_thread();

  Sheet sheet;
  const std::int32_t* table;  ///< The rules laid these three out themselves.
  const Plane* sets;
  const double* options;
  const Spreader* spreader;
  std::int32_t move_count;
  std::array<Move, most_moves> moves;

  std::uint64_t listed;  ///< The stamp of the state whose moves those are.

  // Kept by `may_go_on`.
  std::int64_t rounds;
  std::int32_t stopped_at;  ///< The place in the rules at which they were stopped, or 0.
  const char* stack;
  std::chrono::steady_clock::time_point last_heard;
  std::chrono::steady_clock::duration spent;
};

/// Compiled rules call this every so many `rounds` of a loop or a recursion. It says 0 once one
/// call of the rules has run too long or too deep to be anything but a mistake.
std::int32_t may_go_on(std::int32_t place, std::int32_t rounds) noexcept;

/// For compiled rules, which cannot make a virtual call.
void spread(const Call* call, std::int32_t operation, Plane* cells, const Plane* within) noexcept;

}  // namespace pierule::scripted
