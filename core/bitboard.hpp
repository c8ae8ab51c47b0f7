#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "pierule/core/bits.hpp"
#include "pierule/core/random.hpp"

namespace pierule {

/// A cell's bit in a bitboard: `row * width + column`.
using Cell = int;
inline constexpr Cell no_cell = -1;
inline constexpr int max_words = 8;
inline constexpr int max_cells = 64 * max_words;

/// A set of cells in `W` words. Iterating over it gives the cells in rising order.
template <int W>
struct Bitboard {
  std::array<std::uint64_t, W> words{};

  static constexpr Bitboard of(Cell cell) {
    // Comparing every word keeps a narrow board in registers, where indexing would spill it.
    return generate([=](int i) { return std::uint64_t{word_of(cell) == i} << (cell & 63); });
  }

  /// Unrolled from the start, since the compiler leaves words that a loop indexes in memory.
  template <class WordAt>
  PIERULE_INLINE static constexpr Bitboard generate(WordAt word_at) {
    return generate(word_at, std::make_integer_sequence<int, W>{});
  }

  constexpr bool has(Cell cell) const { return (words[word_of(cell)] >> (cell & 63) & 1) != 0; }
  constexpr void add(Cell cell) { words[word_of(cell)] |= std::uint64_t{1} << (cell & 63); }
  constexpr void remove(Cell cell) { words[word_of(cell)] &= ~(std::uint64_t{1} << (cell & 63)); }

  constexpr bool any() const { return any(std::make_integer_sequence<int, W>{}); }
  constexpr bool none() const { return !any(); }
  constexpr bool meets(const Bitboard& other) const { return (*this & other).any(); }

  constexpr int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }

  /// The lowest cell of a set that is not empty.
  constexpr Cell first() const {
    assert(any());
    int i = 0;
    while (i + 1 < W && words[i] == 0) ++i;
    return 64 * i + __builtin_ctzll(words[i]);
  }

  /// The cell that has `n` cells of the set below it. Branch-free, since `n` is mostly random.
  Cell nth(int n) const {
    assert(n >= 0 && n < count());
    int word = 0;
    int skipped = 0;
    for (int i = 0, below = 0; i + 1 < W; ++i) {
      const int here = std::popcount(words[i]);
      below += here;
      const int past = -static_cast<int>(n >= below);
      word -= past;
      skipped += here & past;
    }
    return 64 * word + nth_bit(words[word], n - skipped);
  }

  /// A uniformly drawn cell of a set that is not empty.
  Cell pick(Random& random) const { return nth(random.below(count())); }

  PIERULE_INLINE friend constexpr Bitboard operator&(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words[i] & b.words[i]; });
  }
  PIERULE_INLINE friend constexpr Bitboard operator|(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words[i] | b.words[i]; });
  }
  PIERULE_INLINE friend constexpr Bitboard operator^(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words[i] ^ b.words[i]; });
  }
  /// Set difference. There is no complement, which would hold cells that are off the board.
  PIERULE_INLINE friend constexpr Bitboard operator-(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words[i] & ~b.words[i]; });
  }
  PIERULE_INLINE friend constexpr bool operator==(const Bitboard& a, const Bitboard& b) {
    return (a ^ b).none();
  }

  PIERULE_INLINE constexpr Bitboard& operator&=(const Bitboard& other) {
    return *this = *this & other;
  }
  PIERULE_INLINE constexpr Bitboard& operator|=(const Bitboard& other) {
    return *this = *this | other;
  }
  PIERULE_INLINE constexpr Bitboard& operator^=(const Bitboard& other) {
    return *this = *this ^ other;
  }
  PIERULE_INLINE constexpr Bitboard& operator-=(const Bitboard& other) {
    return *this = *this - other;
  }

  /// Shifts go by 1 to 63 cells, which covers a step in any direction on any grid.
  PIERULE_INLINE constexpr Bitboard operator<<(int cells) const {
    assert(cells > 0 && cells < 64);
    return generate(
        [&](int i) { return words[i] << cells | (i > 0 ? words[i - 1] >> (64 - cells) : 0); });
  }
  PIERULE_INLINE constexpr Bitboard operator>>(int cells) const {
    assert(cells > 0 && cells < 64);
    return generate(
        [&](int i) { return words[i] >> cells | (i + 1 < W ? words[i + 1] << (64 - cells) : 0); });
  }

  class Iterator {
   public:
    explicit constexpr Iterator(const Bitboard& set) : set_(set), rest_(set.words[0]) { settle(); }
    constexpr Cell operator*() const { return 64 * word_ + __builtin_ctzll(rest_); }
    constexpr bool operator!=(std::nullptr_t) const { return rest_ != 0; }
    constexpr void operator++() {
      rest_ &= rest_ - 1;
      settle();
    }

   private:
    constexpr void settle() {
      while (rest_ == 0 && word_ + 1 < W) rest_ = set_.words[++word_];
    }

    Bitboard set_;
    std::uint64_t rest_;
    int word_ = 0;
  };

  constexpr Iterator begin() const { return Iterator(*this); }
  constexpr std::nullptr_t end() const { return nullptr; }

 private:
  template <class WordAt, int... I>
  PIERULE_INLINE static constexpr Bitboard generate(WordAt word_at,
                                                    std::integer_sequence<int, I...>) {
    return {{word_at(I)...}};
  }

  template <int... I>
  PIERULE_INLINE constexpr bool any(std::integer_sequence<int, I...>) const {
    return (words[I] | ...) != 0;
  }

  static constexpr int word_of(Cell cell) {
    assert(cell >= 0 && cell < 64 * W);
    return W == 1 ? 0 : cell >> 6;
  }
};

/// Calls `make.operator()<W>()` with the narrowest of the `Widths` that holds `cells` bits. A
/// family lists only the widths that its boards need, since each costs compile time.
template <int Width, int... Wider, class Make>
auto with_width(int cells, Make&& make) {
  if constexpr (sizeof...(Wider) > 0) {
    if (cells > 64 * Width) return with_width<Wider...>(cells, make);
  }
  assert(cells <= 64 * Width);
  return make.template operator()<Width>();
}

}  // namespace pierule
