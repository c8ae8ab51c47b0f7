// The input is a game's spec.

#include "checks.hpp"
#include "target.hpp"

void pierule::fuzz::try_input(std::string_view input) {
  Spec spec;
  try {
    spec = Spec::parse(input);
  } catch (const SpecError&) {
    return;
  }
  try_game(spec);
}
