#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/core/spec.hpp"

namespace pierule {

/// One option of a game or bot, as it was read.
struct Option {
  std::string name;
  std::string value;     ///< In its canonical spelling.
  std::string fallback;  ///< The default.
  std::string range;     ///< What it accepts, in words.
  std::string help;
};

/// Reads the options of a spec. Reading an option is also what declares it, so a factory states
/// each default and range once, may derive them from earlier options, and thereby yields the help
/// text and the canonical spec. Every reader throws `SpecError` for a value that does not fit.
class Options {
 public:
  explicit Options(Spec spec) : spec_(std::move(spec)) {}

  int integer(std::string_view name, int fallback, int least, int most, std::string_view help);
  double number(std::string_view name, double fallback, double least, double most,
                std::string_view help);
  bool flag(std::string_view name, bool fallback, std::string_view help);

  /// A count or a number that can also be `none`.
  std::optional<std::int64_t> optional_integer(std::string_view name,
                                               std::optional<std::int64_t> fallback,
                                               std::int64_t least, std::int64_t most,
                                               std::string_view help);
  std::optional<double> optional_number(std::string_view name, std::optional<double> fallback,
                                        double least, double most, std::string_view help);

  /// One of `choices`, in any letter case.
  std::string choice(std::string_view name, std::string_view fallback,
                     const std::vector<std::string>& choices, std::string_view help);

  /// Free text, for the caller to check. `form` says what it should look like.
  std::string text(std::string_view name, std::string_view fallback, std::string_view form,
                   std::string_view help);

  /// Replaces the recorded value of an option that was read by its canonical spelling.
  void respell(std::string_view name, std::string value);

  bool given(std::string_view name) const { return find(name) != nullptr; }

  /// Throws `SpecError`, as "hex: size must be even".
  [[noreturn]] void refuse(std::string_view cause) const;

  /// Throws if the spec has an option that nobody read.
  void finish() const;

  const std::string& name() const { return spec_.name; }
  const std::vector<Option>& all() const { return read_; }

  /// The canonical spec, with every option; and the one with only those that are not defaults.
  Spec full_spec() const;
  Spec short_spec() const;

 private:
  const std::string* find(std::string_view name) const;

  template <class T>
  std::optional<T> numeric(std::string_view name, std::optional<T> fallback, T least, T most,
                           bool optional, std::string_view help);

  Spec spec_;
  std::vector<Option> read_;
};

}  // namespace pierule
