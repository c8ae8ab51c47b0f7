#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "pierule/search/budget.hpp"

// The threads of a proof all search from the root. They share a table, and keep out of each other's
// way by marking the positions that they are in.

namespace pierule::solver {

class Crew {
 public:
  /// One thread's part in a round.
  class Worker {
   public:
    int number() const { return number_; }
    bool alone() const { return alone_; }
    /// The nodes that it has counted in this round.
    std::uint64_t nodes() const { return own_; }

    void count(std::uint64_t nodes) {
      own_ += nodes;
      if (!alone_ && own_ - reported_ >= stride) report();
    }

    bool interrupted() {
      return known_ + (own_ - reported_) >= quota_ || crew_.done_.load(std::memory_order_relaxed) ||
             deadline_.expired();
    }

    /// How many other threads are in a position. Two positions may be taken for one.
    int rivals(std::uint64_t hash) const {
      return alone_ ? 0 : crew_.inside_[hash % marks].load(std::memory_order_relaxed);
    }

    /// Calls `search()` as one who is in the position.
    template <class Search>
    auto inside(std::uint64_t hash, Search search) {
      if (alone_) return search();
      std::atomic<std::uint16_t>& mark = crew_.inside_[hash % marks];
      mark.fetch_add(1, std::memory_order_relaxed);
      auto found = search();
      mark.fetch_sub(1, std::memory_order_relaxed);
      return found;
    }

   private:
    friend class Crew;
    static constexpr std::uint64_t stride = 256;

    Worker(Crew& crew, int number, bool alone, std::uint64_t quota)
        : crew_(crew), deadline_(crew.deadline_), number_(number), alone_(alone), quota_(quota) {}

    void report() {
      const std::uint64_t fresh = own_ - std::exchange(reported_, own_);
      known_ = crew_.round_nodes_.fetch_add(fresh, std::memory_order_relaxed) + fresh;
    }

    Crew& crew_;
    Deadline deadline_;
    int number_;
    bool alone_;
    std::uint64_t quota_;
    std::uint64_t own_ = 0;
    std::uint64_t reported_ = 0;
    std::uint64_t known_ = 0;  ///< Of the whole round, as of the last report.
  };

  /// It adds the nodes of each round to `nodes`.
  Crew(int threads, Deadline& deadline, std::uint64_t& nodes)
      : threads_(threads), deadline_(deadline), nodes_(nodes) {}

  int threads() const { return threads_; }
  std::uint64_t nodes() const { return nodes_; }
  bool late() { return deadline_.expired(); }

  /// Calls `work` on each thread, or if not `together` on this one, for about `quota` nodes in all.
  /// When one returns, the others are interrupted.
  void round(std::uint64_t quota, bool together, const std::function<void(Worker&)>& work);

 private:
  static constexpr std::size_t marks = 1 << 14;

  int threads_;
  Deadline& deadline_;
  std::uint64_t& nodes_;
  alignas(64) std::atomic<bool> done_ = false;
  alignas(64) std::atomic<std::uint64_t> round_nodes_ = 0;
  alignas(64) std::array<std::atomic<std::uint16_t>, marks> inside_{};
};

}  // namespace pierule::solver
