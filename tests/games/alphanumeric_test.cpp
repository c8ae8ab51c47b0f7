#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

const std::string published = "43up1dt2mjhrv6ogicews9bz75ayq0xnlk8f";

std::string array_of(const std::string& spec) {
  std::string array(36, ' ');
  for (const Scene::Piece& tile : Position(spec)->scene().pieces)
    array[static_cast<std::size_t>(6 * tile.at.row + tile.at.column)] = tile.label[0];
  return array;
}

}  // namespace

TEST_CASE("an alphanumeric king leaves home at once, and for good") {
  Position position("alphanumeric");
  CHECK(position.moves() == std::set<std::string>{"a6-b4", "a6-c5"});
  CHECK_FALSE(position.play("a6-c5 e3-f1").allows("a6-c5"));
}

TEST_CASE("an alphanumeric exchange cannot be undone at once") {
  Position position("alphanumeric", "a6-c5 e3-f1 b6-d5");
  CHECK_FALSE(position.allows("b6-d5"));
  CHECK(position.play("a1-b3").allows("b6-d5"));
}

TEST_CASE("an alphanumeric deal is the same everywhere, and its spec loads again") {
  CHECK(array_of("alphanumeric") == published);
  CHECK(array_of("alphanumeric(deal=1)") == "40dwsie7cvk5luyahmbrn918ox2gzj6p3qtf");
  CHECK(array_of("alphanumeric(deal=2)") != array_of("alphanumeric(deal=1)"));

  const std::string full = load_game("alphanumeric(deal=1)")->options().full_spec().text();
  CHECK(array_of(full) == array_of("alphanumeric(deal=1)"));
  CHECK(load_game(full)->options().short_spec().text() == "alphanumeric(deal=1)");
  check_conforms("alphanumeric(deal=0, max_moves=200)", 2);
  check_conforms("alphanumeric(max_moves=200, array=" + array_of(full) + ")", 2);
}

TEST_CASE("a faulty alphanumeric array is refused") {
  check_spec_refused("alphanumeric(deal=1, array=" + published + ")", "either deal or array");
  check_spec_refused("alphanumeric(array=4f)", "has no '0'");
  check_spec_refused("alphanumeric(array=" + published + "f)", "36 characters, not 37");
  check_spec_refused("alphanumeric(array=34" + published.substr(2) + ")", "start with the king 4");
}
