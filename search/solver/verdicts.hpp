#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <optional>
#include <span>

#include "pierule/core/key.hpp"
#include "pierule/search/pages.hpp"
#include "pierule/search/parallel.hpp"

namespace pierule::solver {

/// A yes or a no for each key, of which it keeps 120 bits. It takes no locks: an entry that two
/// threads have torn matches no key.
class Verdicts {
 public:
  /// While it grows it holds its old entries too, which take a quarter as much again.
  explicit Verdicts(std::size_t bytes)
      : limit_(std::max<std::size_t>(bytes / sizeof(Bucket) * 4 / 5, 1)) {
    for (size_ = limit_; size_ > 1024; size_ /= 4) ++growths_;
    buckets_ = cleared(size_, 1);
  }

  /// Grows until it has room for so many entries, if it may. Nobody may be using it.
  void reserve(std::uint64_t entries, int threads) {
    while (growths_ > 0 && entries > ways * size_) {
      const Buckets old = std::exchange(buckets_, cleared(limit_ >> 2 * (growths_ - 1), threads));
      const std::size_t old_size = std::exchange(size_, limit_ >> 2 * --growths_);
      in_slices(old_size, threads, [&](std::size_t first, std::size_t count) {
        for (const Bucket& bucket : std::span(&old[first], count)) {
          for (const Entry& entry : bucket.entries) {
            if (const std::uint64_t rest = entry.rest; rest != 0) put(entry.low, rest);
          }
        }
      });
    }
  }

  void prefetch(const Key& key) const { __builtin_prefetch(&bucket_of(key.low)); }

  std::optional<bool> find(const Key& key) const {
    for (const Entry& entry : bucket_of(key.low).entries) {
      if (entry.low.load(relaxed) != key.low) continue;
      if (const std::uint64_t rest = entry.rest.load(relaxed); (rest ^ key.high) >> 8 == 0)
        return (rest & 1) != 0;
    }
    return std::nullopt;
  }

  void store(const Key& key, bool verdict, std::uint64_t work) {
    put(key.low, key.high >> 8 << 8 | static_cast<std::uint64_t>(std::bit_width(work | 1)) << 1 |
                     std::uint64_t{verdict});
  }

 private:
  static constexpr int ways = 4;
  static constexpr auto relaxed = std::memory_order_relaxed;

  struct Entry {
    std::atomic<std::uint64_t> low;
    std::atomic<std::uint64_t>
        rest;  ///< More of the key, the logarithm of the work, and the verdict.
  };
  struct alignas(64) Bucket {
    Entry entries[ways];
  };
  struct Release {
    void operator()(Bucket* buckets) const {
      ::operator delete(buckets, std::align_val_t{alignof(Bucket)});
    }
  };
  using Buckets = std::unique_ptr<Bucket[], Release>;

  template <class Job>
  static void in_slices(std::size_t size, int threads, Job job) {
    constexpr std::size_t slice = 1 << 16;
    share_out(static_cast<int>((size + slice - 1) / slice), threads,
              [&](int number) { job(number * slice, std::min(slice, size - number * slice)); });
  }

  static Buckets cleared(std::size_t size, int threads) {
    Buckets buckets(static_cast<Bucket*>(
        ::operator new(size * sizeof(Bucket), std::align_val_t{alignof(Bucket)})));
    prefer_large_pages(buckets.get(), size * sizeof(Bucket));
    in_slices(size, threads, [&](std::size_t first, std::size_t count) {
      std::uninitialized_value_construct_n(&buckets[first], count);
    });
    return buckets;
  }

  Bucket& bucket_of(std::uint64_t low) const {
    return buckets_[static_cast<std::size_t>(static_cast<__uint128_t>(low) * size_ >> 64)];
  }

  /// What took the least work makes room.
  void put(std::uint64_t low, std::uint64_t rest) {
    Entry& entry = *std::ranges::min_element(
        bucket_of(low).entries, {}, [](const Entry& old) { return old.rest.load(relaxed) & 0xFE; });
    entry.low.store(low, relaxed);
    entry.rest.store(rest, relaxed);
  }

  std::size_t limit_;
  std::size_t size_ = 0;
  int growths_ = 0;  ///< How many more times it may grow fourfold.
  Buckets buckets_;
};

}  // namespace pierule::solver
