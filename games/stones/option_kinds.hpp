#pragma once

#include <map>
#include <string>

#include "pierule/games/stones/declaration.hpp"

namespace pierule::stones {

/// For each option of the bare board, the kind of the part that reads it. An option that exists
/// only beside another part is not among them, and follows one of its own kind in a game's list.
std::map<std::string, Kind> option_kinds();

}  // namespace pierule::stones
