#include "pierule/core/spec.hpp"

#include <algorithm>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule {
namespace {

constexpr std::size_t longest_spec = 16384;

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(trim(text)) {}

  Spec spec() {
    if (text_.size() > longest_spec) {
      fail("it is longer than " + std::to_string(longest_spec) + " characters");
    }
    Spec spec{lower_case(until("(")), {}};
    if (spec.name.empty()) fail("it has no name");
    if (!take('(')) return spec;
    while (!take(')')) {
      if (rest_.empty()) fail("the closing ')' is missing");
      option(spec);
      if (!take(',') && !rest_.empty() && rest_.front() != ')') {
        fail("a ',' is missing before " + quote(rest_));
      }
    }
    if (!rest_.empty()) fail(quote(rest_) + " follows the closing ')'");
    return spec;
  }

 private:
  void option(Spec& spec) {
    std::string key = lower_case(until("=,)"));
    if (key.empty()) fail("an option has no name");
    if (!take('=')) fail(quote(key) + " has no value; write options as name=value");
    for (const auto& [earlier, value] : spec.options) {
      if (earlier == key) fail(quote(key) + " is given twice");
    }
    spec.options.emplace_back(std::move(key), value());
  }

  std::string value() {
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return quoted();
    if (take('[')) {
      std::string list = join(split(until("]"), ", \t\"'"), " ");
      if (!take(']')) fail("the closing ']' is missing");
      return list;
    }
    // Brackets may nest, so that a value can be a spec itself.
    std::size_t end = 0;
    for (int depth = 0; end < rest_.size(); ++end) {
      if (depth == 0 && (rest_[end] == ',' || rest_[end] == ')')) break;
      depth += static_cast<int>(rest_[end] == '(') - static_cast<int>(rest_[end] == ')');
    }
    return std::string(advance(end));
  }

  std::string quoted() {
    const char mark = rest_.front();
    std::string value;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == mark) {
        advance(i + 1);
        return value;
      }
      const bool escape = rest_[i] == '\\' && i + 1 < rest_.size() &&
                          (rest_[i + 1] == mark || rest_[i + 1] == '\\');
      value += rest_[escape ? ++i : i];
    }
    fail("a closing quote is missing");
  }

  std::string_view until(std::string_view stops) {
    return advance(std::min(rest_.find_first_of(stops), rest_.size()));
  }

  std::string_view advance(std::size_t length) {
    const std::string_view passed = trim(rest_.substr(0, length));
    rest_ = trim(rest_.substr(length));
    return passed;
  }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    advance(1);
    return true;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw SpecError("cannot read " + quote(text_) + ": " + cause);
  }

  std::string_view text_;
  std::string_view rest_;
};

std::string value_text(const std::string& value) {
  if (!value.empty() && value.find_first_of(",()[]=\"' \t\r\n") == std::string::npos) return value;
  std::string text = "\"";
  for (const char letter : value) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + '"';
}

}  // namespace

Spec Spec::parse(std::string_view text) { return Parser(text).spec(); }

void Spec::set(std::string_view key, std::string value) {
  std::string lower = lower_case(trim(key));
  std::erase_if(options, [&](const auto& option) { return option.first == lower; });
  options.emplace_back(std::move(lower), std::move(value));
}

std::string Spec::text() const {
  if (options.empty()) return name;
  std::vector<std::string> pairs;
  pairs.reserve(options.size());
  for (const auto& [key, value] : options) pairs.push_back(key + "=" + value_text(value));
  return name + "(" + join(pairs, ", ") + ")";
}

}  // namespace pierule
