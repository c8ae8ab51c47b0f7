#if defined(__x86_64__)

#include <immintrin.h>

#include "pierule/search/neural/product_tiles.hpp"

namespace pierule::neural {
namespace {

struct Avx2 {
  using Integers = __m256i;
  static constexpr int lanes = 8;
  static constexpr int rows = 2;

  static __m256i load(const std::uint32_t* words) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
  }
  static __m256 load(const float* numbers) { return _mm256_loadu_ps(numbers); }
  static void store(float* place, __m256 numbers) { _mm256_storeu_ps(place, numbers); }
  static __m256i broadcast(int word) { return _mm256_set1_epi32(word); }
  static __m256 floats(__m256i sums) { return _mm256_cvtepi32_ps(sums); }

  /// Assembly, since with the intrinsics GCC 12 copies every sum to another register and back.
  template <Product::Parts Parts>
  static void add_dots(__m256i& sums, __m256i left, __m256i right) {
    if constexpr (Parts == Product::Parts::Bytes) {
      left = _mm256_maddubs_epi16(left, right);
      right = _mm256_set1_epi16(1);
    }
    __m256i sum = sums;
    asm("vpaddd %1, %0, %0" : "+x"(sum) : "x"(_mm256_madd_epi16(left, right)));
    sums = sum;
  }
};

}  // namespace

void multiply_with_avx2(const Product& product) { multiply_in_tiles<Avx2>(product); }

}  // namespace pierule::neural

#endif
