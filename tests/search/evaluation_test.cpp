#include "pierule/search/evaluation.hpp"

#include "pierule/search/arena.hpp"
#include "tests/games/helpers.hpp"

using namespace pierule;
using testing::Position;

namespace {

float value_of(const std::string& evaluator, const std::string& spec, const std::string& moves) {
  const Position position(spec, moves);
  return evaluator_registry().find(evaluator).make(*position.game)->evaluate(*position.state);
}

float resistance(const std::string& spec, const std::string& moves = "") {
  return value_of("resistance", spec, moves);
}

/// The value of a position in which colour 1's resistance is `ratio` times colour 0's.
Approx value_for(double ratio) {
  return Approx((ratio * ratio - 1) / (ratio * ratio + 1)).margin(2e-3);
}

}  // namespace

TEST_CASE("every game has an evaluation, which depends on the position alone") {
  for (const std::string& name : catalogue().names()) {
    CAPTURE(name);
    const GamePtr game = load_game(name);
    const auto used = best_evaluator(*game);
    std::set<float> values;
    Random random(1);
    const auto state = game->start();
    for (int i = 0; i < 8 && !state->over(); ++i, state->play_random(random, i, nullptr)) {
      const float value = used->evaluate(*state);
      REQUIRE(std::abs(value) < 1);
      if (i % 4 == 3) REQUIRE(value == best_evaluator(*game)->evaluate(*state));
      values.insert(value);
    }
    CHECK(values.size() > 1);
  }
}

TEST_CASE("resistance agrees with small circuits solved apart") {
  CHECK(resistance("hex(size=7)") == value_for(1));
  // With a2 held, colour 0 has two paths from the top to a2, of 2.01 each and parted by a wire of
  // 2; b1 also leads to b2, which has 1.01 to a2 and 1 to the bottom. A dense solver gives
  // 0.9331. Colour 1 has a1, b1 and b2: 1 and 2 in series, and then 1 beside 3.
  CHECK(resistance("hex(size=2)", "a2") == value_for(3.75 / 0.9331));
}

TEST_CASE("resistance heeds sides, links, islands and misère") {
  CHECK(resistance("hex(size=7)", "d4") > resistance("hex(size=7)", "a1"));
  CHECK(resistance("hex(size=7)", "a1") > 0);
  CHECK(resistance("hex(size=7, misere=true)", "d4") == -resistance("hex(size=7)", "d4"));
  CHECK(resistance("y(size=7)", "c3 a1") > 0);
  CHECK(resistance("y(size=7)", "a1 c3") == Approx(-resistance("y(size=7)", "c3 a1")));

  const Position quax("quax(size=5)", "b2 a5 c3 e1");
  const auto linked = quax.state->clone();
  linked->play(linked->parse_move("b2-c3"));
  const auto evaluator = best_evaluator(*quax.game);
  CHECK(evaluator->evaluate(*linked) > evaluator->evaluate(*quax.state));
}

TEST_CASE("the kit counts open runs and area") {
  const std::string gomoku = "gomoku(size=9)";
  CHECK(value_of("game", gomoku, "") == 0);
  CHECK(value_of("game", gomoku, "d5 a1 e5 a9 f5 i1") >
        value_of("game", gomoku, "d5 c5 e5 a9 f5 i1"));
  CHECK(value_of("game", gomoku, "c5 a1 d5 a9 e5 i1 f5 b5") > 0.9);
  // Stones at the two ends of neighbouring rows are no run.
  CHECK(value_of("game", gomoku, "h1 e5 i1 e7 a2 c9 b2 g9") < 0.5);
  CHECK(value_of("game", "go(size=5, komi=0)", "c3 a1") > 0);
  CHECK(value_of("game", "go(size=5, komi=24)", "c3 a1") < 0);
}

TEST_CASE("auto heeds both a line and a connection") {
  const std::string four = "a3 e5 a4 e3 a5 c7 a6 g2";
  CHECK(resistance("y-moku", four) < 0.3);
  CHECK(value_of("auto", "y-moku", four) > 0.9);
  CHECK(value_of("auto", "y-moku", "e5 a1") > value_of("game", "y-moku", "e5 a1"));
}

TEST_CASE("an evaluator refuses a game that it does not suit") {
  testing::check_refused([] { value_of("game", "hex", ""); }, "hex has none");
  testing::check_refused([] { resistance("gomoku"); }, "connection game");
}

TEST_CASE("a shallow alphabeta beats random in each family") {
  for (const char* spec :
       {"hex(size=6)", "y(size=7)", "free-y(size=3)", "quax(size=5)", "quadratoll(size=6)",
        "y-moku(size=7)", "gomoku(size=7)", "go(size=5)", "orouborus", "hexxagon", "penguins",
        "lines-of-action", "walls", "alak", "damello", "chess", "ur"}) {
    CAPTURE(spec);
    const GamePtr game = load_game(spec);
    const auto start = game->start();
    const Series series{
        .start = start.get(),
        .bots = {load_bot("alphabeta(depth=2, nodes=300)").make, load_bot("random").make},
        .seed = 1,
        .paired = true};
    int wins = 0;
    std::size_t seat = 0;
    for (const GameResult& result : play_games(series, 0, 10, {})) {
      wins += int{index(result.winner) == seat};
      seat ^= 1;
    }
    CHECK(wins >= 8);
  }
}
