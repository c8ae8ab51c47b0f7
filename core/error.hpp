#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace pierule {

/// Bad input. The message names the cause, and nothing was changed.
struct InputError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// A game or bot that is unknown, or whose options make no sense.
struct SpecError : InputError {
  using InputError::InputError;
};

struct IllegalMoveError : InputError {
  using InputError::InputError;
};

/// The end of a message about a wrong `word`: the nearest of `names` if one is near, or else as
/// many of them as make a readable line.
std::string suggest(std::string_view word, std::span<const std::string> names);

}  // namespace pierule
