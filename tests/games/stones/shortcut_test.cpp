// Playouts that skip the moves end as play move by move does.

#include <array>

#include "pierule/core/chi_square.hpp"
#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

/// Without a shortcut, a playout draws the very numbers that play move by move draws.
bool takes_shortcut(const State& state) {
  Random fast(1);
  Random slow(1);
  for (int i = 0; i < 10; ++i) {
    state.clone()->playout(fast, nullptr);
    state.clone()->play_random(slow, no_limit, nullptr);
  }
  return fast.bits() != slow.bits();
}

void check_distributed_alike(const State& from, Random& random) {
  std::array<double, 5> fast{};
  std::array<double, 5> slow{};
  const auto state = from.clone();
  for (int i = 0; i < 6000; ++i) {
    state->assign(from);
    state->playout(random, nullptr);
    ++fast[static_cast<std::size_t>(state->outcome())];
    state->assign(from);
    state->play_random(random, no_limit, nullptr);
    ++slow[static_cast<std::size_t>(state->outcome())];
  }
  CAPTURE(fast, slow);
  CHECK_FALSE(samples_differ(slow, fast));
}

}  // namespace

// On boards this small, one stone given to the wrong colour moves a result by several points.
TEST_CASE("a shortcut's outcomes are distributed like those of play move by move") {
  const std::string turns = GENERATE("1*", "12*", "134*", "(23)*", "progressive");
  const std::string game =
      GENERATE("hex(size=4", "y(size=5", "free-y(size=3", "hex(size=4, blocked=[b2, c3]",
               "hex(size=4, setup=\"0: b2; 1: d3 d4\"", "hex(size=4, board=square",
               "hex(size=5, board=square, paths=8", "hex(size=4, connect=atoll", "y(size=7, line=4",
               "gomoku(size=5, line=4");
  const int opening = GENERATE(0, 1, 2);
  CAPTURE(game, turns, opening);
  Random random(1);
  const Position from(game + ", turns=" + turns + ")");
  from.state->play_random(random, opening, nullptr);
  REQUIRE(takes_shortcut(*from.state));

  check_distributed_alike(*from.state, random);
}

TEST_CASE("so are those of the fused loops for rings and for arrows") {
  const std::string spec =
      GENERATE("havannah(size=3)", "havannah(size=4, rings=false)",
               "havannah(size=4, bridges=false, forks=false)",
               "havannah(size=4, bridges=false, forks=false, blocked=[d4, a4])",
               "havannah(size=4, rings=false, bridges=false)",
               "y(size=7, connect=none, rings=true, forks=true)", "amazons(size=4)",
               "amazons(size=5, blocked=[c3, a1])", "amazons(board=rhombus, size=5)",
               "amazons(width=15, height=2, setup=\"0: a1; 1: o2 h1\")");
  const int opening = GENERATE(0, 2, 4);
  CAPTURE(spec, opening);
  Random random(1);
  const Position from(spec);
  from.state->play_random(random, opening, nullptr);
  REQUIRE(takes_shortcut(*from.state));
  check_distributed_alike(*from.state, random);
}

TEST_CASE("so are those that leave the goals until the end, or draw their moves more cheaply") {
  const std::string spec = GENERATE(
      "quadrex(size=4)", "quadrex(size=5, blocked=[c3, a2])", "quadrex(size=4, turns=12*)",
      "quadratoll(size=4)", "quadratoll(size=6, blocked=[c1])", "quax(size=4)",
      "quax(size=4, blocked=[b2])", "quax(size=4, join=fill)", "quikquax(size=4, max_moves=14)",
      "quikquax(size=4)", "tri-hex(size=4)", "triangle-quadrex(size=4)",
      "triangle-quadrex(size=4, max_moves=9)", "dozer-hex(size=4)",
      "dozer-hex(size=4, board=square)", "dozer-hex(size=4, max_moves=12)", "sesqui(size=4)",
      "progressive-moku(size=5, line=4)", "three-two-hex(width=6, height=3, deadline=4)",
      "hex(size=4, neighbours=6)", "hex(size=4, stones=6)", "hex(size=4, turns=dagger)",
      "hex(size=4, deadline=6, misere=true)");
  const int opening = GENERATE(0, 1, 3);
  CAPTURE(spec, opening);
  Random random(1);
  const Position from(spec);
  from.state->play_random(random, opening, nullptr);
  REQUIRE(takes_shortcut(*from.state));
  check_distributed_alike(*from.state, random);
}

TEST_CASE("no shortcut is taken that some part has not allowed") {
  const std::string spec = GENERATE("y(capture=go)", "go-6-moku", "gomoku(crosscuts=false)",
                                    "hex(pass=true)", "hex(max_moves=100)");
  CAPTURE(spec);
  CHECK_FALSE(takes_shortcut(*Position(spec).state));
}

TEST_CASE("the other fused playouts play the very game that their parts play") {
  const std::string spec = GENERATE(
      "go(size=2)", "go(size=3, komi=0)", "go(size=5, misere=true)", "go(size=4, max_moves=25)",
      "go(board=hexagon, size=3, blocked=[c3])", "go(size=4, neighbours=8)", "connect-four",
      "connect-four(size=9, blocked=[c7, e9])", "connect-four(board=hexagon, max_moves=30)",
      "breakthrough", "breakthrough(size=10, move=knight, max_moves=40)",
      "breakthrough(board=rhombus)", "clobber", "clobber(size=9, misere=true)");
  CAPTURE(spec);
  const Position start(spec);
  for (int seed = 0; seed < 300; ++seed) {
    Random slow(seed);
    const auto state = start->clone();
    state->play_random(slow, seed % 20, nullptr);
    const auto twin = state->clone();
    Random fast = slow;
    state->play_random(slow, no_limit, nullptr);
    twin->playout(fast, nullptr);
    REQUIRE(twin->outcome() == state->outcome());
    REQUIRE(fast.bits() == slow.bits());
  }
}
