#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

// One portable build, with the hot loops compiled for three instruction sets. A kernel must give
// the same result at every width.

namespace pierule::simd {

enum class Isa : std::uint8_t { Baseline, Avx2, Avx512, Unchosen };

std::string_view name(Isa isa);
/// The widest that this processor has.
Isa best();
/// Forces a set from now on. Throws `InputError` if the processor lacks it.
void use(Isa isa);

namespace detail {

extern std::atomic<Isa> chosen;
Isa choose();

#if defined(__x86_64__)
// Flattening draws the whole kernel into a function that may use the wider instructions.
template <class Kernel>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto with_avx2(Kernel& kernel) {
  return kernel.template operator()<4>();
}

template <class Kernel>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,bmi,bmi2"), gnu::flatten]] auto with_avx512(
    Kernel& kernel) {
  return kernel.template operator()<8>();
}
#endif

template <int N>
struct Vector {
  using Type [[gnu::vector_size(8 * N)]] = std::uint64_t;
};

}  // namespace detail

/// The set in use: the one that the environment variable `PIERULE_ISA` names, or else the best.
/// Throws `InputError` if that variable is wrong.
inline Isa active() {
  const Isa isa = detail::chosen.load(std::memory_order_relaxed);
  return isa != Isa::Unchosen ? isa : detail::choose();
}

/// Calls `kernel.operator()<N>()`, compiled for the active set, whose vectors hold N words.
template <class Kernel>
auto run(Kernel kernel) {
  [[maybe_unused]] const Isa isa = active();
#if defined(__x86_64__)
  if (isa == Isa::Avx512) return detail::with_avx512(kernel);
  if (isa == Isa::Avx2) return detail::with_avx2(kernel);
#endif
  return kernel.template operator()<1>();
}

/// N words, on which the operators work lane by lane. Compilers disagree on how functions of
/// different instruction sets pass one, so it may only cross calls that are always inlined.
template <int N>
using Words = typename detail::Vector<N>::Type;

}  // namespace pierule::simd
