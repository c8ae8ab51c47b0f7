#pragma once

#include <cmath>
#include <span>

namespace pierule {

/// Whether a chi-square statistic is beyond belief: six standard deviations out, by Wilson and
/// Hilferty's approximation, so that honest code fails about one test in a billion.
inline bool implausible(double chi_square, int freedom) {
  if (freedom < 1) return false;
  const double variance = 2.0 / (9.0 * freedom);
  return std::cbrt(chi_square / freedom) > 1 - variance + 6 * std::sqrt(variance);
}

/// Whether `counts` were plainly not drawn with these `expected` counts.
inline bool departs_from(std::span<const double> counts, std::span<const double> expected) {
  double sum = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sum += (counts[i] - expected[i]) * (counts[i] - expected[i]) / expected[i];
  }
  return implausible(sum, static_cast<int>(counts.size()) - 1);
}

/// Whether two samples of one size plainly come from different distributions.
inline bool samples_differ(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  int kinds = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] + b[i] == 0) continue;
    sum += (a[i] - b[i]) * (a[i] - b[i]) / (a[i] + b[i]);
    ++kinds;
  }
  return implausible(sum, kinds - 1);
}

}  // namespace pierule
