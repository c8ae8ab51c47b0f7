// libFuzzer does not take the one kind of coverage that GCC reports, a call in each basic block.
// The linker sends those calls here, and they become counters of edges, which it does take.

#include <cstdint>

namespace {

constexpr std::uintptr_t slots = 1 << 16;
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] std::uint8_t counters[slots];
thread_local std::uintptr_t previous = 0;

}  // namespace

void count_edge() asm("__wrap___sanitizer_cov_trace_pc");

[[gnu::no_sanitize("address", "undefined")]] void count_edge() {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  ++counters[(here ^ previous) % slots];
  previous = here >> 1;
}
