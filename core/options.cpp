#include "pierule/core/options.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule {
namespace {

/// Reads `1000`, `+1_000` and `1e3` alike. Every count that an option takes fits a double exactly.
std::optional<double> parse_number(std::string_view typed) {
  std::string text(typed.starts_with('+') ? typed.substr(1) : typed);
  std::erase(text, '_');
  const std::optional<double> value = number_in(text);
  return value ? std::optional(*value + 0.0) : value;  // Turns -0 into 0.
}

template <class T>
std::string spelled(std::optional<T> value) {
  if (!value) return "none";
  if constexpr (std::is_integral_v<T>) {
    return std::to_string(*value);
  } else {
    return number_text(*value);
  }
}

}  // namespace

template <class T>
std::optional<T> Options::numeric(std::string_view name, std::optional<T> fallback, T least, T most,
                                  bool optional, std::string_view help) {
  const std::string range =
      spelled<T>(least) + " to " + spelled<T>(most) + (optional ? ", or none" : "");
  std::optional<T> value = fallback;
  if (const std::string* typed = find(name)) {
    const std::optional<double> number = parse_number(*typed);
    if (optional && lower_case(*typed) == "none") {
      value.reset();
    } else if (!number || (std::is_integral_v<T> && *number != std::floor(*number))) {
      refuse(std::string(name) + " must be a " + (std::is_integral_v<T> ? "whole " : "") +
             "number (" + range + "), not " + quote(*typed));
    } else if (*number < static_cast<double>(least) || *number > static_cast<double>(most)) {
      refuse(std::string(name) + "=" + *typed + " is out of range (" + range + ")");
    } else {
      value = static_cast<T>(*number);
    }
  } else if (value && (*value < least || *value > most)) {
    refuse("the default " + std::string(name) + "=" + spelled(value) +
           " does not fit the other options; give a value from " + range);
  }
  read_.push_back({std::string(name), spelled(value), spelled(fallback), range, std::string(help)});
  return value;
}

int Options::integer(std::string_view name, int fallback, int least, int most,
                     std::string_view help) {
  return numeric<int>(name, fallback, least, most, false, help).value_or(fallback);
}

double Options::number(std::string_view name, double fallback, double least, double most,
                       std::string_view help) {
  return numeric<double>(name, fallback, least, most, false, help).value_or(fallback);
}

std::optional<std::int64_t> Options::optional_integer(std::string_view name,
                                                      std::optional<std::int64_t> fallback,
                                                      std::int64_t least, std::int64_t most,
                                                      std::string_view help) {
  return numeric(name, fallback, least, most, true, help);
}

std::optional<double> Options::optional_number(std::string_view name,
                                               std::optional<double> fallback, double least,
                                               double most, std::string_view help) {
  return numeric(name, fallback, least, most, true, help);
}

bool Options::flag(std::string_view name, bool fallback, std::string_view help) {
  return choice(name, fallback ? "true" : "false", {"true", "false"}, help) == "true";
}

std::string Options::choice(std::string_view name, std::string_view fallback,
                            const std::vector<std::string>& choices, std::string_view help) {
  std::string value = lower_case(text(name, fallback, join(choices, ", "), help));
  if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
    refuse(std::string(name) + " cannot be " + quote(value) + "; " + suggest(value, choices));
  }
  respell(name, value);
  return value;
}

std::string Options::text(std::string_view name, std::string_view fallback, std::string_view form,
                          std::string_view help) {
  const std::string* typed = find(name);
  std::string value = typed != nullptr ? *typed : std::string(fallback);
  read_.push_back(
      {std::string(name), value, std::string(fallback), std::string(form), std::string(help)});
  return value;
}

void Options::respell(std::string_view name, std::string value) {
  const auto option = std::find_if(read_.begin(), read_.end(),
                                   [&](const Option& read) { return read.name == name; });
  if (option != read_.end()) option->value = std::move(value);
}

void Options::refuse(std::string_view cause) const {
  throw SpecError(spec_.name + ": " + std::string(cause));
}

void Options::finish() const {
  std::vector<std::string> known;
  known.reserve(read_.size());
  for (const Option& option : read_) known.push_back(option.name);
  for (const auto& [key, value] : spec_.options) {
    if (std::find(known.begin(), known.end(), key) == known.end()) {
      refuse("unknown option " + quote(key) + "; " + suggest(key, known));
    }
  }
}

Spec Options::full_spec() const {
  Spec spec{spec_.name, {}};
  for (const Option& option : read_) spec.set(option.name, option.value);
  return spec;
}

Spec Options::short_spec() const {
  Spec spec{spec_.name, {}};
  for (const Option& option : read_) {
    if (option.value != option.fallback) spec.set(option.name, option.value);
  }
  return spec;
}

const std::string* Options::find(std::string_view name) const {
  for (const auto& [key, value] : spec_.options) {
    if (key == name) return &value;
  }
  return nullptr;
}

}  // namespace pierule
