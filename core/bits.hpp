#pragma once

#include <bit>
#include <cstdint>

// For small functions on bitboards. A call would send the words through memory, which costs more
// than the work does.
#define PIERULE_INLINE [[gnu::always_inline]]

namespace pierule {

namespace detail {
/// Whether the processor has a fast PDEP. False until start-up has asked it, which is safe.
extern const bool has_fast_deposit;

constexpr int nth_bit_portable(std::uint64_t word, int n) {
  int bit = 0;
  for (int half = 32; half > 0; half /= 2) {
    const int below = std::popcount((word >> bit) & ((std::uint64_t{1} << half) - 1));
    const int past = n >= below ? -1 : 0;
    bit += half & past;
    n -= below & past;
  }
  return bit;
}
}  // namespace detail

/// The position of the set bit of `word` that has `n` set bits below it.
inline int nth_bit(std::uint64_t word, int n) {
#if defined(__x86_64__)
  // Assembly, since the intrinsic cannot be inlined into code that is built for every processor.
  if (detail::has_fast_deposit) [[likely]] {
    std::uint64_t bit = 0;
    asm volatile("pdep %2, %1, %0" : "=r"(bit) : "r"(std::uint64_t{1} << n), "r"(word));
    return __builtin_ctzll(bit);
  }
#endif
  return detail::nth_bit_portable(word, n);
}

}  // namespace pierule
