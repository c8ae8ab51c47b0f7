#pragma once

#include <atomic>

#include "pierule/search/mcts/node.hpp"
#include "pierule/search/spin_lock.hpp"

namespace pierule::mcts {

/// Holds a node's lock, if the tree is `shared`. A lock rather than atomic fields lets selection
/// read whole columns with vector loads. It is held for one pass over the children, and never with
/// another.
class Latch {
 public:
  Latch(Children& children, bool shared) : word_(shared ? &children.latch : nullptr) {
    if (word_ == nullptr) return;
    const std::atomic_ref word(*word_);
    spin_for(word);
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
