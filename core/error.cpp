#include "pierule/core/error.hpp"

#include <algorithm>
#include <vector>

#include "pierule/core/text.hpp"

namespace pierule {
namespace {

/// Edit distance in which exchanging two neighbouring letters counts once.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
      }
    }
  }
  return d[a.size()][b.size()];
}

}  // namespace

std::string suggest(std::string_view word, std::span<const std::string> names) {
  constexpr std::size_t longest_word = 64;
  constexpr std::size_t longest_list = 50;
  if (names.empty()) return "there is none to choose from";

  const std::string typed = lower_case(word.substr(0, longest_word));
  const std::string* nearest = nullptr;
  std::size_t least = 2 + typed.size() / 3;
  for (const std::string& name : names) {
    const std::size_t apart = distance(typed, lower_case(name));
    if (apart < least) {
      least = apart;
      nearest = &name;
    }
  }
  if (nearest == nullptr && typed.size() >= 3) {
    const auto longer = std::find_if(names.begin(), names.end(),
                                     [&](const auto& name) { return name.starts_with(typed); });
    if (longer != names.end()) nearest = &*longer;
  }
  if (nearest != nullptr) return "did you mean " + quote(*nearest) + "?";

  const std::size_t shown = std::min(names.size(), longest_list);
  return "choose from " + join(names.first(shown), ", ") + (shown < names.size() ? ", ..." : "");
}

}  // namespace pierule
