#pragma once

#include <cstddef>
#include <cstdint>

// The one kernel behind a convolution and both of its gradients. The files that are compiled for
// wider instruction sets include this, so it must bring no inline code with it.

namespace pierule::neural {

/// A product of integer matrices with 32 columns, scaled and added to rows of floats:
///
///     out[r][c] += scale[c] * sum over s of (word at left + rows[r] + steps[s]) · right[s][c] +
///     bias[c]
///
/// A word holds four bytes or two halves, and `·` is their dot product. The left matrix is given by
/// offsets, so a convolution reads a cell's neighbours where they lie.
struct Product {
  enum class Parts : std::uint8_t {
    Bytes,  ///< From 0 to 127 on the left and -127 to 127 on the right, so that pairs cannot
            ///< saturate.
    Halves
  };

  Parts parts;
  const std::byte* left;
  const std::int32_t* rows;  ///< Offsets in bytes, as are the steps.
  int row_count;
  const std::int32_t* steps;
  int step_count;
  const std::uint32_t* right;
  const float* scale;
  const float* bias;
  float* out;
};

/// By the fastest kernel that `simd::active` allows. All give the same bits.
void multiply(const Product& product);

void multiply_plainly(const Product& product);
void multiply_with_neon(const Product& product);
void multiply_with_avx2(const Product& product);
/// Needs VNNI too.
void multiply_with_avx512(const Product& product);

}  // namespace pierule::neural
