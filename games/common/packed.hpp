#pragma once

#include <algorithm>

#include "pierule/core/board.hpp"
#include "pierule/core/simd.hpp"

namespace pierule {

/// One bitboard in vectors, for long chains of operations on a wide board. It belongs inside
/// `simd::run`. A narrow board is better off in plain words: see `Quick`.
template <int W>
struct Packed {
  using Words = simd::Words<4>;
  using Loose [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = std::uint64_t;
  static constexpr int count = (W + 3) / 4;

  Words vectors[count] = {};

  Packed() = default;
  // No `memcpy`, which would move halves of vectors, and stall the load of the whole.
  PIERULE_INLINE explicit Packed(const Bitboard<W>& set) {
    static_assert(W == 4 || W == 6 || W == 8);
    vectors[0] = *reinterpret_cast<const Loose*>(set.words.data());
    if constexpr (W == 6) vectors[1] = Words{set.words[4], set.words[5]};
    if constexpr (W == 8) vectors[1] = *reinterpret_cast<const Loose*>(&set.words[4]);
  }
  PIERULE_INLINE void store(Bitboard<W>& set) const {
    *reinterpret_cast<Loose*>(set.words.data()) = vectors[0];
    for (int i = 4; i < W; ++i) set.words[i] = vectors[count - 1][i - 4];
  }

  PIERULE_INLINE bool none() const {
    const Words any = vectors[0] | vectors[count - 1];
    return (any[0] | any[1] | any[2] | any[3]) == 0;
  }

  PIERULE_INLINE friend Packed operator&(const Packed& a, const Packed& b) {
    Packed both;
    for (int i = 0; i < count; ++i) both.vectors[i] = a.vectors[i] & b.vectors[i];
    return both;
  }
  PIERULE_INLINE friend Packed operator|(const Packed& a, const Packed& b) {
    Packed either;
    for (int i = 0; i < count; ++i) either.vectors[i] = a.vectors[i] | b.vectors[i];
    return either;
  }
  PIERULE_INLINE friend Packed operator-(const Packed& a, const Packed& b) {
    Packed rest;
    for (int i = 0; i < count; ++i) rest.vectors[i] = a.vectors[i] & ~b.vectors[i];
    return rest;
  }
  PIERULE_INLINE Packed& operator|=(const Packed& other) { return *this = *this | other; }

  PIERULE_INLINE Packed operator<<(int cells) const {
    Packed moved;
    for (int i = 0; i < count; ++i) {
      const Words before = i > 0 ? vectors[std::max(i - 1, 0)] : Words{};
      const Words lower = __builtin_shufflevector(before, vectors[i], 3, 4, 5, 6);
      moved.vectors[i] = vectors[i] << cells | lower >> (64 - cells);
    }
    return moved;
  }
  PIERULE_INLINE Packed operator>>(int cells) const {
    Packed moved;
    for (int i = 0; i < count; ++i) {
      const Words after = i + 1 < count ? vectors[std::min(i + 1, count - 1)] : Words{};
      const Words higher = __builtin_shufflevector(vectors[i], after, 1, 2, 3, 4);
      moved.vectors[i] = vectors[i] >> cells | higher << (64 - cells);
    }
    return moved;
  }
};

/// The quicker form of a set, where vectors hold N words.
template <int W, int N>
using Quick = std::conditional_t<(W > 2 && N >= 4), Packed<W>, Bitboard<W>>;

template <int W>
PIERULE_INLINE inline void store(const Packed<W>& cells, Bitboard<W>& set) {
  cells.store(set);
}
template <int W>
PIERULE_INLINE inline void store(const Bitboard<W>& cells, Bitboard<W>& set) {
  set = cells;
}

/// `Board::shift` for sets in either form.
template <int W>
class Shifter {
 public:
  explicit Shifter(const Board<W>& board) {
    lengths_.fill(1);
    for (const Direction way : directions(board.grid().adjacency())) {
      movable_[way] = board.shift(board.cells(), opposite(way));
      lengths_[way] = std::max(std::abs(board.offset(way)), 1);
    }
  }

  template <class Set>
  PIERULE_INLINE Set shift(const Set& set, Direction way) const {
    const Set moving = set & Set(movable_[way]);
    return way < West ? moving << lengths_[way] : moving >> lengths_[way];
  }

 private:
  std::array<Bitboard<W>, 8> movable_;
  std::array<int, 8> lengths_{};
};

}  // namespace pierule
