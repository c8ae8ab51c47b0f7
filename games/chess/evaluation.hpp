#pragma once

#include "pierule/games/chess/position.hpp"

namespace pierule::chess {

/// A guess at White's result, from material and where it stands.
float evaluate(const Position& position);

}  // namespace pierule::chess
