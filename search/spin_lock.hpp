#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace pierule {

/// Takes a lock that is held for less time than it takes to put a thread to sleep. Storing 0 frees
/// it.
template <class Atomic>
void spin_for(Atomic& word) {
  for (int spins = 0; word.exchange(1, std::memory_order_acquire) != 0;) {
    while (word.load(std::memory_order_relaxed) != 0) {
      if (++spins > 1000) std::this_thread::yield();  // The holder has lost its core.
    }
  }
}

class SpinLock {
 public:
  void lock() { spin_for(held_); }
  void unlock() { held_.store(0, std::memory_order_release); }

 private:
  std::atomic<std::uint8_t> held_ = 0;
};

}  // namespace pierule
