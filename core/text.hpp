#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pierule {

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string join(std::span<const std::string> words, std::string_view separator);

/// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// Users' text as a message shows it: in quotes, and shortened if it is long.
std::string quote(std::string_view text);

/// The shortest text that reads back as `value`.
std::string number_text(double value);

/// The finite decimal number that is the whole of `text`, in any locale.
std::optional<double> number_in(std::string_view text);

}  // namespace pierule
