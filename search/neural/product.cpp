#include "pierule/search/neural/product.hpp"

#include <Eigen/Core>
#include <cstring>

#include "pierule/core/simd.hpp"
#include "pierule/search/neural/row.hpp"

namespace pierule::neural {
namespace {

template <class Part>
void multiply_parts(const Product& product) {
  constexpr int parts = 4 / sizeof(Part);
  const auto unpacked = [](const void* word) {
    Eigen::Matrix<Part, parts, 1> values;
    std::memcpy(values.data(), word, 4);
    return values.template cast<int>().eval();
  };
  // Transposed, so that a row of the result is one of Eigen's columns.
  thread_local Eigen::MatrixXi left;
  thread_local Eigen::MatrixXi right;
  left.resize(Eigen::Index{parts} * product.step_count, product.row_count);
  right.resize(left.rows(), channels);
  for (Eigen::Index s = 0; s < product.step_count; ++s) {
    for (int r = 0; r < product.row_count; ++r) {
      left.block<parts, 1>(parts * s, r) =
          unpacked(product.left + product.rows[r] + product.steps[s]);
    }
    for (int c = 0; c < channels; ++c) {
      right.block<parts, 1>(parts * s, c) = unpacked(product.right + s * channels + c);
    }
  }
  const Eigen::MatrixXi sums = right.transpose() * left;
  using Column = Eigen::Map<const Eigen::Array<float, channels, 1>>;
  Eigen::Map<Eigen::ArrayXXf>(product.out, channels, product.row_count) +=
      (sums.cast<float>().array().colwise() * Column(product.scale)).colwise() +
      Column(product.bias);
}

}  // namespace

void multiply_plainly(const Product& product) {
  if (product.parts == Product::Parts::Bytes) return multiply_parts<std::int8_t>(product);
  multiply_parts<std::int16_t>(product);
}

void multiply(const Product& product) {
#if defined(__x86_64__)
  const simd::Isa isa = simd::active();
  if (isa == simd::Isa::Avx512 && __builtin_cpu_supports("avx512vnni")) {
    return multiply_with_avx512(product);
  }
  if (isa != simd::Isa::Baseline) return multiply_with_avx2(product);
#elif defined(__aarch64__)
  return multiply_with_neon(product);
#endif
  multiply_plainly(product);
}

}  // namespace pierule::neural
