#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace pierule {

/// The finaliser of SplitMix64: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

inline constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

/// The seed of an independent stream, such as `derive_seed(seed, game, player)`.
template <class... Keys>
constexpr std::uint64_t derive_seed(std::uint64_t seed, Keys... keys) {
  ((seed = scramble(scramble(seed + golden_ratio) + static_cast<std::uint64_t>(keys))), ...);
  return seed;
}

/// Blackman and Vigna's xoshiro256++. The `std::` distributions differ between libraries, so the
/// draws are spelled out here: a seed gives the same numbers everywhere.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) {
    for (std::uint64_t& word : s_) word = scramble(seed += golden_ratio);
  }

  constexpr std::uint64_t bits() {
    const std::uint64_t result = std::rotl(s_[0] + s_[3], 23) + s_[0];
    const std::uint64_t shifted = s_[1] << 17;
    s_[2] ^= s_[0];
    s_[3] ^= s_[1];
    s_[1] ^= s_[2];
    s_[0] ^= s_[3];
    s_[2] ^= shifted;
    s_[3] = std::rotl(s_[3], 45);
    return result;
  }

  /// Uniform in [0, bound). The bias is under bound / 2^64, which no run could ever show.
  constexpr int below(int bound) {
    return static_cast<int>((static_cast<__uint128_t>(bits()) * static_cast<unsigned>(bound)) >>
                            64);
  }

  /// Uniform in [0, 1).
  constexpr double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  std::array<std::uint64_t, 4> s_{};
};

}  // namespace pierule
