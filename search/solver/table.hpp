#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include "pierule/core/key.hpp"
#include "pierule/search/solver/paged.hpp"
#include "pierule/search/spin_lock.hpp"

namespace pierule::solver {

/// What a search knows of a state, for the player to move in it. Only `low` and `high` are facts.
/// The rest steers the search for an answer to one question.
struct Knowledge {
  std::uint32_t proof = 1;          ///< The estimated effort to show that the mover succeeds.
  std::uint32_t disproof = 1;       ///< And that the mover fails.
  std::uint16_t reach : 15 = 0;     ///< How many moves ahead the search could look.
  std::uint16_t attacking : 1 = 0;  ///< Whether the mover had to win, or only not to lose.
  std::int8_t low = -1;
  std::int8_t high = 1;
};

/// Knowledge by full key. The table starts small and doubles in place; at its greatest size, what
/// took the least work makes room.
class ProofTable {
 public:
  explicit ProofTable(std::size_t bytes);

  /// From now on several threads use it, or one. It grows only for one, so first it makes room for
  /// `entries` more.
  void share(bool shared, std::size_t entries);

  std::optional<Knowledge> find(const Key& key) const;
  void prefetch(const Key& key) const;
  void store(const Key& key, const Knowledge& knowledge, std::uint64_t work);

 private:
  struct Entry {
    Key key;
    Knowledge knowledge;
    float work = 0;  ///< 0 in a free entry.
  };
  using Bucket = std::array<Entry, 4>;

  void grow();
  std::unique_lock<SpinLock> hold(std::size_t bucket) const;

  Allowance allowance_;
  Paged<Bucket> buckets_{allowance_};
  int doublings_left_ = 0;
  std::size_t added_ = 0;
  bool shared_ = false;
  mutable std::array<SpinLock, 1 << 14> locks_;
};

}  // namespace pierule::solver
