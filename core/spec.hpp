#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pierule {

/// A name with options, as in `hex(size=7, swap=true)` or `mcts(sims=1000)`.
///
/// Names and keys ignore letter case. A value that holds a comma or a bracket goes in quotes, in
/// which a backslash escapes the quote and itself; or it is a list, as in `blocked=[a1, b2]`.
struct Spec {
  std::string name;
  std::vector<std::pair<std::string, std::string>> options;

  /// Throws `SpecError`.
  static Spec parse(std::string_view text);

  /// Gives an option a value, in place of any that it had.
  void set(std::string_view key, std::string value);

  /// The text that parses to this spec.
  std::string text() const;
};

}  // namespace pierule
