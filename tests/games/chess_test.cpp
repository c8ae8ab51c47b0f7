#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

std::string chess(const std::string& fen) { return "chess(fen=" + fen + ")"; }

const std::string truncated = "truncated-progressive-chess";

}  // namespace

TEST_CASE("chess has the published perft counts of the hard positions") {
  struct Count {
    const char* fen;
    int depth;
    std::uint64_t leaves;
  };
  // From the Chess Programming Wiki, and from Martin Sedlak's set.
  const std::vector<Count> counts{
      {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4865609},
      {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4085603},
      {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674624},
      {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333},
      {"r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1", 4, 422333},
      {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487},
      {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3894594},
      {"3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1", 6, 1134888},
      // Published as 661072, which plays on after the rook is taken. Here that is a draw.
      {"5k2/8/8/8/8/8/8/4K2R w K - 0 1", 6, 657846},
      {"r3k2r/1b4bq/8/8/8/8/7B/R3K2R w KQkq - 0 1", 4, 1274206},
      {"r3k2r/8/3Q4/8/8/5q2/8/R3K2R b KQkq - 0 1", 4, 1720476},
      {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218},
  };
  for (const Count& count : counts) {
    CAPTURE(count.fen);
    CHECK(Position(chess(count.fen))->perft(count.depth, {}) == count.leaves);
  }
}

TEST_CASE("the chess games conform") {
  check_conforms(chess("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"), 2);
  check_conforms(chess("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"), 3);
  check_conforms(truncated + "(draw_turns=1)", 2);
  check_conforms(truncated + "(draw_turns=100, max_moves=500)", 2);
}

TEST_CASE("chess ends by the first rule that applies") {
  CHECK(Position("chess", "f2-f3 e7-e5 g2-g4 d8-h4")->outcome() == Outcome::OneWins);
  CHECK(Position(chess("k7/2Q5/8/8/8/8/8/K7 b - - 0 1"))->outcome() == Outcome::Draw);
  const std::string late = chess("k7/8/1K6/8/8/8/6P1/7R w - - 99 80");
  CHECK(Position(late, "h1-h8")->outcome() == Outcome::ZeroWins);
  CHECK(Position(late, "h1-h7")->outcome() == Outcome::Draw);
  CHECK_FALSE(Position(late, "g2-g3")->over());
  CHECK(Position(chess("k7/8/1K6/8/8/8/8/7R w - - 300 200"))->outcome() == Outcome::Draw);
  CHECK(Position(chess("k7/8/8/8/8/8/8/KN6 w - - 0 1"))->outcome() == Outcome::Draw);
  CHECK_FALSE(Position(chess("kb6/8/8/8/8/8/8/K1B5 w - - 0 1"))->over());
}

TEST_CASE("a repetition minds castling rights and legal en passant captures") {
  const auto rounds_to_draw = [](Position position, const std::string& round) {
    int rounds = 0;
    for (; !position->over(); ++rounds) {
      for (const std::string& move : split(round, " ")) {
        if (!position->over()) position.play(move);
      }
    }
    CHECK(position->depends_on_history());
    return rounds;
  };
  CHECK(rounds_to_draw(Position("chess"), "g1-f3 g8-f6 f3-g1 f6-g8") == 2);
  const std::string kings = "e8-d8 e1-d1 d8-e8 d1-e1";
  CHECK(rounds_to_draw(Position(chess("4k3/8/8/8/8/8/8/4K2R b K - 0 1")), kings) == 3);
  CHECK(rounds_to_draw(Position(chess("4k3/8/8/8/4p3/8/3P4/4K3 w - - 0 1"), "d2-d4"), kings) == 3);
  // Here the pawn on e4 is pinned.
  CHECK(rounds_to_draw(Position(chess("4k3/8/8/8/4p3/8/3PR3/4K3 w - - 0 1"), "d2-d4"), kings) == 2);
}

TEST_CASE("a castling right without its king or rook at home is dropped") {
  const Position position(chess("r2k3r/8/8/8/8/8/8/R3K2B w KQkq - 0 1"));
  CHECK(position->key() == Position(chess("r2k3r/8/8/8/8/8/8/R3K2B_w_Q_-_0_1"))->key());
  CHECK(position.allows("e1-c1"));
}

TEST_CASE("a malformed or impossible FEN is refused with the cause") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "needs 6 fields"},
      {"k7/8/8/8/8/8/8/K7 w -", "needs 6 fields"},
      {"k7/8/8/8/8/8/K7 w - - 0 1", "8 ranks"},
      {"k7//8/8/8/8/8/8/K7 w - - 0 1", "8 ranks"},
      {"k8/8/8/8/8/8/8/K7 w - - 0 1", "more than 8 squares"},
      {"k6/8/8/8/8/8/8/K7 w - - 0 1", "fewer than 8 squares"},
      {"k7/44/8/8/8/8/8/K7 w - - 0 1", "two digits"},
      {"k7/x7/8/8/8/8/8/K7 w - - 0 1", "only the letters"},
      {"8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"},
      {"k7/8/8/8/8/8/8/K6K w - - 0 1", "White has more than one king"},
      {"k6P/8/8/8/8/8/8/K7 w - - 0 1", "pawn on rank 1 or 8"},
      {"k7/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1", "more than 8 pawns"},
      {"k7/8/8/8/8/8/PPPPPPPP/KB1B4 w - - 0 1", "more promoted pieces"},
      {"k7/8/8/8/8/8/8/K7 x - - 0 1", "colour to move"},
      {"8/8/8/8/8/8/k7/K7 w - - 0 1", "kings touch"},
      {"k7/8/8/8/8/8/R7/K7 w - - 0 1", "Black is in check"},
      {"k7/8/8/8/8/8/8/K7 w KK - 0 1", "castling rights"},
      {"k7/8/8/8/4P3/8/8/K7 w - e3 0 1", "on rank 6"},
      {"k7/8/8/8/8/8/8/K7 b - e3 0 1", "no pawn can just have passed"},
      {"k7/8/8/8/4P3/8/8/K7 b - e3 5 9", "must be 0"},
      {"k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"},
      {"k7/8/8/8/8/8/8/K7 w - - 0 99999999999", "move number"},
  };
  for (const auto& [fen, cause] : faults) check_spec_refused(chess(fen), cause);
  check_spec_refused("chess(turns=12*)", "turns");
}

TEST_CASE("a mistyped FEN is refused or else can be played") {
  const std::string fen = "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/5Q1p/P1PBBPPP/R3K2R_w_KQkq_c6_0_2";
  const std::string keys = "pnbrqkPNBRQK0123456789/_-wx";
  Random random(1);
  int played = 0;
  int refused = 0;
  for (int i = 0; i < 1000; ++i) {
    std::string typed = fen;
    typed[random.below(static_cast<int>(fen.size()))] =
        keys[random.below(static_cast<int>(keys.size()))];
    try {
      const Position position(chess(typed));
      position.state->playout(random, nullptr);
      played += int{position->over()};
    } catch (const SpecError&) {
      ++refused;
    }
  }
  CHECK(played > 50);
  CHECK(refused > 50);
  CHECK(played + refused == 1000);
}

TEST_CASE("in truncated progressive chess a loud move is a whole turn") {
  Position position(truncated, "e2-e4 d7-d5 f7-f6");
  CHECK(Position(truncated, "e2-e4 d7-d5 f7-f6 e4-d5")->to_move() == Colour::One);
  CHECK(Position(truncated, "e2-e4 d7-d5 f7-f6 d1-h5 g7-g6")->turn() == 5);
  position.play("a2-a3");
  CHECK(position->to_move() == Colour::Zero);
  for (const char* loud : {"e4-d5", "d1-h5", "f1-b5"}) CHECK_FALSE(position.allows(loud));
}

TEST_CASE("in truncated progressive chess every double step of a turn can be taken") {
  const std::string opening = "e2-e4 a7-a6 a6-a5 e4-e5 a2-a3 h2-h3 d7-d5 f7-f5 h7-h6 ";
  const Position both(truncated, opening + "h6-h5");
  CHECK((both.allows("e5-d6") && both.allows("e5-f6")));
  const Position moved_on(truncated, opening + "d5-d4");
  CHECK((!moved_on.allows("e5-d6") && moved_on.allows("e5-f6")));
  const Position covered(truncated, opening + "g8-f6 e5-f6");
  CHECK(covered.cells_of(Colour::One).find("f5") != std::string::npos);
}
