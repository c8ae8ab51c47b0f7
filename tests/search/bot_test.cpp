#include "pierule/search/bot.hpp"

#include "tests/catch.hpp"

using namespace pierule;

TEST_CASE("an unknown bot or option is refused") {
  CHECK_THROWS_AS(load_bot("randon"), SpecError);
  CHECK_THROWS_AS(load_bot("random(sims=1)"), SpecError);
}
