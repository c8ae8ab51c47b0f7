// The input is a position in FEN.

#include "checks.hpp"
#include "target.hpp"

void pierule::fuzz::try_input(std::string_view input) {
  try_game({"chess", {{"fen", std::string(input)}}});
}
