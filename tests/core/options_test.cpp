#include "pierule/core/options.hpp"

#include "tests/errors.hpp"

using namespace pierule;
using testing::check_refused;

namespace {

Options read(std::string_view text) {
  Options options(Spec::parse(text));
  const int size = options.integer("size", 9, 2, 19, "");
  options.integer("stones", 4, 1, size, "");
  options.number("komi", 7.5, -10, 10, "");
  options.flag("swap", false, "");
  options.choice("ko", "simple", {"simple", "superko"}, "");
  options.optional_integer("limit", {}, 1, 1'000'000, "");
  options.text("note", "", "any text", "");
  options.finish();
  return options;
}

}  // namespace

TEST_CASE("a spec is read as people type it, and printed in one way") {
  const Options options = read(" Go ( SIZE = +7,swap=True, ko='SuperKo', komi=-0.0, limit=1e3, ) ");
  CHECK(options.full_spec().text() ==
        R"(go(size=7, stones=4, komi=0, swap=true, ko=superko, limit=1000, note=""))");
  CHECK(read("go(size=9, komi=6.50)").short_spec().text() == "go(komi=6.5)");
  CHECK(read("go()").short_spec().text() == "go");
}

TEST_CASE("any text survives as a value") {
  const std::string note = GENERATE("a, b)", R"(say "x" \ 'y' \)", " ", "[a]", "12*", "f(x=1)");
  Spec spec{"go", {}};
  spec.set("note", note);
  CHECK(Spec::parse(spec.text()).options.at(0).second == note);
  CHECK(Spec::parse("go(note=[a1, 'b2'])").options.at(0).second == "a1 b2");
}

TEST_CASE("a bad spec is refused with its cause") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"", "no name"},
      {"go(size=7", "')' is missing"},
      {"go(7)", "name=value"},
      {"go(size=7) x", "follows the closing"},
      {"go(size=7, size=8)", "given twice"},
      {"go(note='x)", "quote is missing"},
      {"go(szie=7)", "did you mean 'size'?"},
      {"go(colour=7)", "choose from size, stones"},
      {"go(size=20)", "size=20 is out of range (2 to 19)"},
      {"go(size=99999999999999999999)", "out of range"},
      {"go(size=7.5)", "whole number"},
      {"go(komi=nan)", "must be a number"},
      {"go(size=3)", "default stones=4"},
      {"go(swap=ture)", "did you mean 'true'?"},
  }));
  check_refused([spec = text] { read(spec); }, words);
}
