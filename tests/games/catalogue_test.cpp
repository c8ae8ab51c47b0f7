// What holds for every game in the catalogue.

#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

std::string any_game() { return GENERATE(from_range(catalogue().names())); }

/// The moves of one random game.
std::vector<Move> random_game(const Game& game, std::uint64_t seed) {
  Random random(seed);
  std::vector<Move> moves;
  for (const auto state = game.start(); !state->over(); state->play(moves.back())) {
    moves.push_back(state->random_move(random));
  }
  return moves;
}

std::unique_ptr<State> replay(const Game& game, std::span<const Move> moves) {
  auto state = game.start();
  for (const Move move : moves) state->play(move);
  return state;
}

}  // namespace

TEST_CASE("every game conforms, with and without the conventions") {
  const std::string name = any_game();
  check_conforms(name, 2);
  check_conforms(name + "(swap=true, misere=true, max_moves=30)", 3);
}

TEST_CASE("every game is described, and its canonical spec loads again") {
  const GameEntry& entry = catalogue().find(any_game());
  CAPTURE(entry.name);
  CHECK_FALSE((entry.title.empty() || entry.credit.empty() || entry.rules.empty()));
  const GamePtr game = load_game(entry.name);
  const std::string spec = game->options().full_spec().text();
  CHECK(load_game(spec)->options().full_spec().text() == spec);
  CHECK(load_game(spec)->options().short_spec().text() == entry.name);
  CHECK((game->traits().default_limit == 0 || game->traits().default_limit >= 500));
}

TEST_CASE("misère exchanges wins and losses, and nothing else") {
  const std::string name = any_game();
  CAPTURE(name);
  const GamePtr plain = load_game(name);
  const GamePtr misere = load_game(name + "(misere=true)");
  const std::vector<Move> moves = random_game(*plain, 1);
  const auto won = replay(*plain, moves);
  const auto lost = replay(*misere, moves);
  if (is_win(won->outcome())) {
    CHECK(lost->winner() == ~won->winner());
  } else {
    CHECK(lost->outcome() == won->outcome());
  }
}

TEST_CASE("the move limit caps a game, unless its last move ends it") {
  const std::string name = any_game();
  CAPTURE(name);
  const GamePtr plain = load_game(name);
  const std::vector<Move> moves = random_game(*plain, 2);
  const auto limited = [&](std::size_t limit) {
    return load_game(name + "(max_moves=" + std::to_string(limit) + ")");
  };
  const GamePtr exact = limited(moves.size());
  CHECK(replay(*exact, moves)->outcome() == replay(*plain, moves)->outcome());

  const GamePtr short_by_one = limited(moves.size() - 1);
  const auto state = replay(*short_by_one, std::span(moves).first(moves.size() - 1));
  CHECK(state->outcome() == Outcome::Capped);
  CHECK(state->winner() == Player::Nobody);
  CHECK(state->depends_on_history());
  state->lift_limit();
  CHECK_FALSE(state->over());
}

TEST_CASE("swap exchanges the players, and nothing else") {
  const std::string name = any_game();
  CAPTURE(name);
  const GamePtr plain = load_game(name + "(max_moves=100000)");
  const GamePtr game = load_game(name + "(swap=true, max_moves=100001)");
  const auto expected = plain->start();
  const auto state = game->start();
  for (const Move move : random_game(*plain, 3)) {
    if (state->to_move() == Colour::One && !state->swapped()) {
      REQUIRE(state->player() == Player::Second);
      REQUIRE(state->key() != expected->key());
      state->play(state->parse_move("swap"));
      REQUIRE(state->key() == expected->key());
      REQUIRE(state->to_move() == Colour::One);
      REQUIRE(state->player() == Player::First);
      check_refused([&] { state->parse_move("swap"); }, "only at colour 1's first move");
    }
    state->play(move);
    expected->play(move);
  }
  REQUIRE(state->swapped());
  CHECK(state->outcome() == expected->outcome());
  if (is_win(state->outcome())) CHECK(state->winner() == ~expected->winner());
}

TEST_CASE("a wrong name gets the nearest right one") {
  check_spec_refused("gomuko", "unknown game 'gomuko'; did you mean 'gomoku'?");
  check_spec_refused("hex(swop=true)", "hex: unknown option 'swop'; did you mean 'swap'?");
  check_spec_refused("ur(turns=12*)", "ur: turns cannot be changed");
  check_spec_refused("hex(size=20)", "hex: size=20 is out of range (2 to 19)");
  check_refused([] { Position("hex", "f6 F7"); },
                "illegal move 'F7' for colour 1 in turn 2; did you mean 'f7'?");
  check_refused([] { Position("hex(size=2)", "a1 b1 a2 b2"); }, "the game is over");
}
