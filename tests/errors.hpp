#pragma once

#include <string>
#include <string_view>

#include "pierule/core/error.hpp"
#include "tests/catch.hpp"

namespace pierule::testing {

/// Checks that `attempt` is refused as bad input, with a message that holds `words`.
template <class Attempt>
void check_refused(const Attempt& attempt, std::string_view words) {
  std::string message = "nothing was refused";
  try {
    attempt();
  } catch (const InputError& error) {
    message = error.what();
  }
  CAPTURE(message, words);
  CHECK(message.find(words) != std::string::npos);
}

}  // namespace pierule::testing
