#include "pierule/core/bits.hpp"

namespace pierule::detail {

const bool has_fast_deposit = [] {
#if defined(__x86_64__)
  __builtin_cpu_init();
  // AMD's processors before Zen 3 run PDEP in microcode, slower than the portable code.
  return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
         !__builtin_cpu_is("amdfam17h");
#else
  return false;
#endif
}();

}  // namespace pierule::detail
