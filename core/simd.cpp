#include "pierule/core/simd.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule::simd {
namespace {

constexpr std::array<std::string_view, 3> names{"baseline", "avx2", "avx512"};

}  // namespace

std::string_view name(Isa isa) { return names.at(static_cast<std::size_t>(isa)); }

Isa best() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    const bool wider = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                       __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return wider ? Isa::Avx512 : Isa::Avx2;
  }
#endif
  return Isa::Baseline;
}

void use(Isa isa) {
  if (isa > best()) throw InputError("this processor lacks " + std::string(name(isa)));
  detail::chosen = isa;
}

constinit std::atomic<Isa> detail::chosen = Isa::Unchosen;

Isa detail::choose() {
  const char* setting = std::getenv("PIERULE_ISA");
  const std::string wanted = lower_case(trim(setting != nullptr ? setting : ""));
  const auto* found = std::find(names.begin(), names.end(), wanted);
  if (!wanted.empty() && found == names.end()) {
    const std::vector<std::string> known(names.begin(), names.end());
    throw InputError("PIERULE_ISA cannot be " + quote(wanted) + "; " + suggest(wanted, known));
  }
  use(wanted.empty() ? best() : static_cast<Isa>(found - names.begin()));
  return chosen;
}

}  // namespace pierule::simd
