#if defined(__aarch64__)

#include <arm_neon.h>

#include "pierule/search/neural/product_tiles.hpp"

namespace pierule::neural {
namespace {

struct Neon {
  using Integers = int32x4_t;
  static constexpr int lanes = 4;
  static constexpr int rows = 2;

  static int32x4_t load(const std::uint32_t* words) {
    return vreinterpretq_s32_u32(vld1q_u32(words));
  }
  static float32x4_t load(const float* numbers) { return vld1q_f32(numbers); }
  static void store(float* place, float32x4_t numbers) { vst1q_f32(place, numbers); }
  static int32x4_t broadcast(int word) { return vdupq_n_s32(word); }
  static float32x4_t floats(int32x4_t sums) { return vcvtq_f32_s32(sums); }

  template <Product::Parts Parts>
  static void add_dots(int32x4_t& sums, int32x4_t left, int32x4_t right) {
    if constexpr (Parts == Product::Parts::Bytes) {
      const int8x16_t a = vreinterpretq_s8_s32(left);
      const int8x16_t b = vreinterpretq_s8_s32(right);
#if defined(__ARM_FEATURE_DOTPROD)  // As on all of Apple's processors.
      sums = vdotq_s32(sums, a, b);
#else
      const int16x8_t low = vmull_s8(vget_low_s8(a), vget_low_s8(b));
      sums = vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(a, b)));
#endif
    } else {
      const int16x8_t a = vreinterpretq_s16_s32(left);
      const int16x8_t b = vreinterpretq_s16_s32(right);
      const int32x4_t low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
      sums = vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(a, b)));
    }
  }
};

}  // namespace

void multiply_with_neon(const Product& product) { multiply_in_tiles<Neon>(product); }

}  // namespace pierule::neural

#endif
