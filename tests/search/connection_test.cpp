#include <algorithm>
#include <map>

#include "pierule/games/catalogue.hpp"
#include "pierule/search/solver/connection/solver.hpp"
#include "pierule/search/solver/prover.hpp"
#include "tests/catch.hpp"

using namespace pierule;
using connection::Solver;

namespace {

constexpr std::size_t megabyte = 1 << 20;

Colour solve(Solver& solver, const State& state) {
  Deadline never(std::nullopt, {});
  return solver.winner(state, never).value_or(Colour::Chance);
}

Colour plain_winner(const State& state, std::map<Key, Colour>& known) {
  if (state.over()) return state.outcome() == Outcome::ZeroWins ? Colour::Zero : Colour::One;
  if (const auto found = known.find(state.key()); found != known.end()) return found->second;
  MoveList moves = state.game().move_list();
  state.moves(moves);
  const auto child = state.clone();
  const bool wins = std::any_of(moves.begin(), moves.end(), [&](Move move) {
    child->assign(state);
    child->play(move);
    return plain_winner(*child, known) == state.to_move();
  });
  return known[state.key()] = wins ? state.to_move() : ~state.to_move();
}

/// `W` for each move that wins, and a dot for each that loses.
std::string winning_moves(Solver& solver, const State& state) {
  MoveList moves = state.game().move_list();
  state.moves(moves);
  std::string marks;
  for (const Move move : moves) {
    const auto child = state.clone();
    child->play(move);
    marks += solve(solver, *child) == state.to_move() ? 'W' : '.';
  }
  return marks;
}

std::string openings(const std::string& spec, std::size_t bytes = megabyte) {
  Solver solver(bytes);
  return winning_moves(solver, *load_game(spec)->start());
}

/// A random position with this many free cells, in which no move wins at once.
std::unique_ptr<State> open_position(const Game& game, int free, Random& random) {
  MoveList moves = game.move_list();
  game.start()->moves(moves);
  const auto stones = static_cast<std::uint32_t>(moves.size() - free);
  for (;;) {
    auto state = game.start();
    state->play_random(random, stones, nullptr);
    if (!state->over() && state->urgent_move() == no_move) return state;
  }
}

}  // namespace

TEST_CASE("the connection solver finds the known openings of Hex and Y") {
  CHECK(openings("hex(size=2)") == ".WW.");
  CHECK(openings("hex(size=3)") == "..WWWWW..");
  CHECK(openings("hex(size=4)") == "...W..W..W..W...");
  CHECK(openings("hex(size=5)") == "....W.WWWW.WWW.WWWW.W....");
  for (int size = 2; const int wins : {3, 3, 7, 3, 3}) {
    CHECK(std::ranges::count(openings("y(size=" + std::to_string(size++) + ")"), 'W') == wins);
  }
}

TEST_CASE("the connection solver needs no more than the smallest table") {
  CHECK(openings("hex(size=4)", 0) == "...W..W..W..W...");
}

TEST_CASE("the connection solver agrees with a plain search") {
  Solver solver(megabyte);
  Random random(1);
  for (const char* spec : {"hex(size=4)", "hex(size=6)", "hex(size=11)", "y(size=5)", "y(size=7)",
                           "y(size=12)", "free-y(size=2)", "free-y(size=3)", "free-y(size=5)"}) {
    const GamePtr game = load_game(spec);
    std::map<Key, Colour> known;
    for (int trial = 0; trial < 100; ++trial) {
      CAPTURE(spec, trial);
      const auto state = open_position(*game, 6 + trial % 4, random);
      for (; !state->over(); state->play_random(random, 1, nullptr)) {
        REQUIRE(solve(solver, *state) == plain_winner(*state, known));
      }
      REQUIRE(solve(solver, *state) == plain_winner(*state, known));
    }
  }
}

TEST_CASE("the connection solver calls a position won just if one of its moves wins") {
  Random random(2);
  for (const char* spec : {"hex(size=6)", "y(size=8)", "free-y(size=3)"}) {
    const GamePtr game = load_game(spec);
    Solver parents(megabyte);
    Solver children(megabyte);
    for (int trial = 0; trial < 100; ++trial) {
      CAPTURE(spec, trial);
      const auto state = open_position(*game, 18, random);
      const bool has_win = winning_moves(children, *state).find('W') != std::string::npos;
      REQUIRE((solve(parents, *state) == state->to_move()) == has_win);
    }
  }
}

TEST_CASE("the connection solver says nothing when it is stopped, and can go on") {
  const GamePtr game = load_game("hex(size=6)");
  std::stop_source source;
  source.request_stop();
  Deadline stopped(std::nullopt, source.get_token());
  Solver solver(megabyte);
  CHECK_FALSE(solver.winner(*game->start(), stopped));
  CHECK(solve(solver, *game->start()) == Colour::Zero);
  CHECK(solver.nodes() > 1);
}

TEST_CASE("the connection solver suits only pure games of up to 128 cells") {
  for (const char* spec : {"hex(size=11)", "y(size=15)", "free-y(size=6)"}) {
    CHECK(Solver::suits(*load_game(spec)->start()));
  }
  for (const char* spec :
       {"hex(size=12)", "hex(size=4, turns=12*)", "gomoku", "quadratoll", "quax"}) {
    CHECK_FALSE(Solver::suits(*load_game(spec)->start()));
  }
}

TEST_CASE("virtual connections prove Hex 7 after its centre in a few thousand nodes", "[threads]") {
  const GamePtr game = load_game("hex(size=7)");
  const auto state = game->start();
  state->play(state->parse_move("d4"));
  Solver solver(megabyte, GENERATE(1, 3));
  CHECK(solve(solver, *state) == Colour::Zero);
  CHECK(solver.nodes() < 20'000);
}

TEST_CASE("virtual connections agree with the search by proof numbers in open positions") {
  Random random(3);
  for (const std::string spec : {"hex(size=5", "hex(width=6, height=4", "y(size=6", "y(size=7"}) {
    const GamePtr game = load_game(spec + ")");
    Solver solver(megabyte);
    for (int trial = 0; trial < 25; ++trial) {
      CAPTURE(spec, trial);
      const auto state = open_position(*game, 12, random);
      Deadline never(std::nullopt, {});
      std::uint64_t nodes = 0;
      solver::Crew crew(1, never, nodes);
      const auto answer = solver::Prover(*game, megabyte, crew, {})
                              .attack(*state, state->canonical_key(), state->player(),
                                      solver::Prover::farthest, 1 << 30);
      REQUIRE((solve(solver, *state) == state->to_move()) == (answer.bounds.low == 1));
    }
  }
}
