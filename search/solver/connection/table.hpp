#pragma once

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/types.hpp"
#include "pierule/search/spin_lock.hpp"

namespace pierule::connection {

inline constexpr std::uint32_t infinite = 1 << 30;

/// What is known of a position.
template <int W>
struct Status {
  /// The winner wins even if the loser is given every other free cell. Until there is one, these
  /// are the cells by which the opponent refutes all but `moves`.
  Bitboard<W> cells;
  Bitboard<W> moves;
  std::uint32_t proof = 1;     ///< The estimated effort to show that the mover wins,
  std::uint32_t disproof = 1;  ///< and loses.
  std::uint32_t work = 0;
  Colour winner = Colour::Chance;

  bool solved() const { return winner != Colour::Chance; }
};

template <int W>
struct Place {
  Bitboard<W> free;
  Bitboard<W> zeros_stones;
  Colour mover = Colour::Chance;

  bool operator==(const Place&) const = default;

  std::uint64_t hash() const {
    std::uint64_t mixed = index(mover);
    for (int i = 0; i < W; ++i)
      mixed = scramble(scramble(mixed + free.words[i]) + zeros_stones.words[i]);
    return mixed;
  }
};

/// Each position is stored whole, so one is never taken for another. A node takes so long that one
/// lock serves all threads.
template <int W>
class ConnectionTable {
 public:
  // While it grows, the table holds its old entries too, which take a quarter as much again.
  explicit ConnectionTable(std::size_t bytes)
      : limit_(std::max<std::size_t>(bytes / sizeof(Bucket) * 4 / 5, 1)) {
    std::size_t size = limit_;
    for (; size > 1024; size /= 4) ++growths_;
    buckets_.resize(size);
  }

  std::optional<Status<W>> find(const Place<W>& place) const {
    const std::scoped_lock lock(latch_);
    for (const Entry& entry : buckets_[index_of(place)]) {
      if (entry.place == place) return entry.status;
    }
    return std::nullopt;
  }

  /// A proof that another thread has stored stays.
  void store(const Place<W>& place, const Status<W>& status) {
    const std::scoped_lock lock(latch_);
    for (Entry& entry : buckets_[index_of(place)]) {
      if (entry.place != place) continue;
      if (!entry.status.solved()) entry.status = status;
      return;
    }
    if (growths_ > 0 && ++stored_ > buckets_.size()) grow();
    insert({place, status});
  }

 private:
  struct Entry {
    Place<W> place;
    Status<W> status;
  };
  using Bucket = std::array<Entry, 4>;

  std::size_t index_of(const Place<W>& place) const {
    return static_cast<std::size_t>(static_cast<__uint128_t>(place.hash()) * buckets_.size() >> 64);
  }

  /// What took the least work gives way.
  void insert(const Entry& entry) {
    const auto work = [](const Entry& old) { return old.status.work; };
    *std::ranges::min_element(buckets_[index_of(entry.place)], {}, work) = entry;
  }

  void grow() {
    --growths_;
    const auto old = std::exchange(buckets_, std::vector<Bucket>(limit_ >> (2 * growths_)));
    for (const Bucket& bucket : old) {
      for (const Entry& entry : bucket) {
        if (entry.status.work > 0) insert(entry);
      }
    }
  }

  mutable SpinLock latch_;
  std::size_t limit_;
  int growths_ = 0;  ///< How many more times it may grow fourfold.
  std::size_t stored_ = 0;
  std::vector<Bucket> buckets_;
};

}  // namespace pierule::connection
