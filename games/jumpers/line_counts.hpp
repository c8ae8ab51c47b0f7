#pragma once

#include <array>
#include <cstdint>

namespace pierule::jumpers {

/// Counts the moves of the usual Lines of Action, on 8 by 8, with one look-up for each line. That
/// works because nothing off a line bears on the moves along it.
class LineCounts {
 public:
  /// The table is made on the first call.
  static const LineCounts& get();

  int count(std::uint64_t own, std::uint64_t enemy) const;

 private:
  LineCounts();

  /// By a byte of own stones and a byte of enemies. A place that is in both is off the board.
  std::array<std::array<std::uint8_t, 256>, 256> moves_{};
};

}  // namespace pierule::jumpers
