#include "pierule/search/neural/noise.hpp"

#include <algorithm>
#include <vector>

#include "pierule/search/neural/functions.hpp"

namespace pierule::neural {
namespace {

/// The logarithm of a gamma variate whose shape is at most 1, by Jöhnk's method.
float log_gamma_variate(float shape, Random& random) {
  const auto log_uniform = [&] { return logarithm(static_cast<float>(1 - random.fraction())); };
  for (;;) {
    const float own = log_uniform() / shape;
    const float sum = exponential(own) + (shape < 1 ? exponential(log_uniform() / (1 - shape)) : 0);
    if (sum <= 1) return own - logarithm(sum) + logarithm(-log_uniform());
  }
}

}  // namespace

void mix_noise(std::span<float> priors, float share, Random& random) {
  const float shape = std::min(10 / static_cast<float>(priors.size()), 1.0F);
  std::vector<float> noise(priors.size());
  for (float& logit : noise) logit = log_gamma_variate(shape, random);
  softmax(noise);
  for (std::size_t i = 0; i < priors.size(); ++i) priors[i] += share * (noise[i] - priors[i]);
}

}  // namespace pierule::neural
