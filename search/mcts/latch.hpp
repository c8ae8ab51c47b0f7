#pragma once

#include <atomic>
#include <thread>

#include "pierule/search/mcts/node.hpp"

namespace pierule::mcts {

/// Holds a node's lock, if the tree is `shared`. A lock rather than atomic fields lets selection
/// read whole columns with vector loads. It is held for one pass over the children, and never with
/// another.
class Latch {
 public:
  Latch(Children& children, bool shared) : word_(shared ? &children.latch : nullptr) {
    if (word_ == nullptr) return;
    const std::atomic_ref word(*word_);
    for (int spins = 0; word.exchange(1, std::memory_order_acquire) != 0;) {
      while (word.load(std::memory_order_relaxed) != 0) {
        if (++spins > 1000) std::this_thread::yield();  // The holder has lost its core.
      }
    }
  }

  ~Latch() {
    if (word_ != nullptr) std::atomic_ref(*word_).store(0, std::memory_order_release);
  }

  Latch(const Latch&) = delete;
  Latch& operator=(const Latch&) = delete;

 private:
  std::uint32_t* word_;
};

}  // namespace pierule::mcts
