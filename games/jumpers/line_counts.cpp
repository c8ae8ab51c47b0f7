#include "pierule/games/jumpers/line_counts.hpp"

#include <bit>

namespace pierule::jumpers {
namespace {

constexpr std::uint64_t first_column = 0x0101010101010101;

/// Lays the rows over each other, which gathers a diagonal into a byte.
constexpr std::uint64_t fold(std::uint64_t cells) { return cells * first_column >> 56; }

constexpr std::uint64_t gather_column(std::uint64_t cells, int column) {
  return (cells >> column & first_column) * 0x0102040810204080 >> 56;
}

/// Those of two cells or more.
constexpr auto diagonals = [] {
  std::array<std::uint64_t, 26> lines{};
  for (int cell = 0; cell < 64; ++cell) {
    const int rising = cell % 8 - cell / 8 + 6;
    const int falling = cell % 8 + cell / 8 - 1;
    if (rising >= 0 && rising < 13) lines[rising] |= std::uint64_t{1} << cell;
    if (falling >= 0 && falling < 13) lines[13 + falling] |= std::uint64_t{1} << cell;
  }
  return lines;
}();

int moves_along(unsigned line, unsigned own, unsigned enemy) {
  const int length = std::popcount(own | enemy);
  const unsigned open = line & ~own;
  unsigned up = own;
  unsigned down = own;
  for (int step = 1; step < length; ++step) {
    up = up << 1 & ~enemy;
    down = down >> 1 & ~enemy;
  }
  return std::popcount(up << 1 & open) + std::popcount(down >> 1 & open);
}

}  // namespace

LineCounts::LineCounts() {
  for (const std::uint64_t diagonal : diagonals) {
    const auto line = static_cast<unsigned>(fold(diagonal));
    const unsigned off = 255 - line;
    for (unsigned own = line; own != 0; own = (own - 1) & line) {
      const unsigned rest = line - own;
      for (unsigned enemy = rest;; enemy = (enemy - 1) & rest) {
        moves_[own | off][enemy | off] = static_cast<std::uint8_t>(moves_along(line, own, enemy));
        if (enemy == 0) break;
      }
    }
  }
}

const LineCounts& LineCounts::get() {
  static const LineCounts counts;
  return counts;
}

int LineCounts::count(std::uint64_t own, std::uint64_t enemy) const {
  int total = 0;
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) {
    total += moves_[own >> 8 * i & 255][enemy >> 8 * i & 255];
    total += moves_[gather_column(own, i)][gather_column(enemy, i)];
  }
#pragma GCC unroll 26
  for (const std::uint64_t diagonal : diagonals) {
    const std::uint64_t off = 255 - fold(diagonal);
    total += moves_[fold(own & diagonal) + off][fold(enemy & diagonal) + off];
  }
  return total;
}

}  // namespace pierule::jumpers
