#pragma once

#include <string_view>

namespace pierule::fuzz {

/// Each target defines this. An exception that leaves it is a finding.
void try_input(std::string_view input);

}  // namespace pierule::fuzz
