#pragma once

#include <span>

#include "pierule/core/random.hpp"

namespace pierule::neural {

/// Replaces a `share` of the priors by a draw from a Dirichlet distribution. Its concentrations sum
/// to 10, and none is above 1, so about as many moves stand out on any board.
void mix_noise(std::span<float> priors, float share, Random& random);

}  // namespace pierule::neural
