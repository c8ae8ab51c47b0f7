#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "pierule/core/bits.hpp"

// A network's floats are only ever combined lane by lane, or in a fixed order, and its products are
// sums of integers. So it gives the same bits on every processor.

namespace pierule::neural {

inline constexpr int channels = 32;

/// A number for each channel. Weights, activations and gradients are all arrays of these.
struct alignas(64) Row {
  std::array<float, channels> at{};

  PIERULE_INLINE float& operator[](int channel) { return at[channel]; }
  PIERULE_INLINE float operator[](int channel) const { return at[channel]; }

  template <class Value>
  PIERULE_INLINE static Row of(Value value) {
    Row row;
#pragma GCC unroll 1  // Unrolled first, it would no longer be vectorised.
    for (int c = 0; c < channels; ++c) row[c] = value(c);
    return row;
  }

  PIERULE_INLINE void add(const Row& other, float factor = 1) {
    *this = of([&](int c) { return at[c] + factor * other[c]; });
  }
};

template <int Bytes>
struct Floats {
  using Type [[gnu::vector_size(Bytes), gnu::may_alias]] = float;
};

/// A running sum of rows. Unlike a `Row`, it stays in registers, if `N` is that of `simd::run`: a
/// wider vector than the processor's would go through memory at every step.
template <int N>
class Sum {
 public:
  PIERULE_INLINE explicit Sum(const Row& start = {}) { add(start); }

  PIERULE_INLINE void add(const Row& row, float factor = 1) {
    const auto* pieces = reinterpret_cast<const Piece*>(row.at.data());
#pragma GCC unroll 8
    for (int i = 0; i < count; ++i) pieces_[i] += factor * pieces[i];
  }

  PIERULE_INLINE Row row() const {
    Row row;
    auto* pieces = reinterpret_cast<Piece*>(row.at.data());
#pragma GCC unroll 8
    for (int i = 0; i < count; ++i) pieces[i] = pieces_[i];
    return row;
  }

 private:
  static constexpr int bytes = std::max(8 * N, 16);
  static constexpr int count = sizeof(Row) / bytes;
  using Piece = typename Floats<bytes>::Type;

  Piece pieces_[count] = {};
};

/// Floats that are not negative are ordered like their bits, and compilers vectorise the maximum of
/// integers where they would not that of floats. At least one of the two must not be negative.
PIERULE_INLINE inline float larger(float a, float b) {
  return std::bit_cast<float>(
      std::max(std::bit_cast<std::int32_t>(a), std::bit_cast<std::int32_t>(b)));
}

PIERULE_INLINE inline float relu(float x) { return larger(x, 0); }

/// `value` where `open`, and otherwise 0, without a branch.
PIERULE_INLINE inline float gated(bool open, float value) {
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(value) & -std::int32_t{open});
}

/// Adds by halves, which is the same order at any vector width.
template <std::size_t N>
PIERULE_INLINE inline float sum_of(const std::array<float, N>& terms) {
  if constexpr (N == 1) {
    return terms[0];
  } else {
    std::array<float, N / 2> halves{};
#pragma GCC unroll 1
    for (std::size_t i = 0; i < N / 2; ++i) halves[i] = terms[i] + terms[i + N / 2];
    return sum_of(halves);
  }
}

PIERULE_INLINE inline float dot(const Row& a, const Row& b) {
  return sum_of(Row::of([&](int c) { return a[c] * b[c]; }).at);
}

}  // namespace pierule::neural
