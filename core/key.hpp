#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "pierule/core/random.hpp"

namespace pierule {

/// A position's hash. Either half is a good 64-bit hash; both together are wide enough for proofs.
struct Key {
  std::uint64_t low = 0x243F6A8885A308D3;
  std::uint64_t high = 0x13198A2E03707344;

  constexpr auto operator<=>(const Key&) const = default;

  /// Each half takes the word through a bijection of its own, so that two inputs that differ in one
  /// word never collide, and a collision in one half says nothing of the other.
  constexpr void add_word(std::uint64_t word) {
    low = scramble(low ^ word) + golden_ratio;
    high = (high + word) * 0xD6E8FEB86659FD93;
    high = (high ^ (high >> 32)) * 0xCA5A826395121157;
    high ^= high >> 29;
  }

  template <class T>
  void add(const T& value) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would enter the hash");
    std::array<std::uint64_t, (sizeof(T) + 7) / 8> words{};
    std::memcpy(words.data(), &value, sizeof(T));
    for (const std::uint64_t word : words) add_word(word);
  }
};

/// The key of some fields of a state. States are a few words long, so hashing them when asked is
/// cheaper than keeping a Zobrist key up to date through playouts that never read it.
template <class... Fields>
Key key_of(const Fields&... fields) {
  Key key;
  (key.add(fields), ...);
  return key;
}

}  // namespace pierule
