#include "pierule/games/chess/census.hpp"

#include <set>

#include "pierule/games/chess/fen.hpp"
#include "pierule/games/chess/generator.hpp"
#include "tests/catch.hpp"

using namespace pierule;

TEST_CASE("the census of a position has each legal move once") {
  Random random(1);
  MoveList list(chess::max_branching);
  const std::string fen =
      GENERATE("r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/5Q1p/P1PBBPPP/R3K2R w KQkq c6 0 2",
               "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1");
  for (int game = 0; game < 10; ++game) {
    chess::Position position = chess::Fen::parse(fen).position;
    for (int length = 0; length < 40; ++length) {
      list.clear();
      chess::list_moves<chess::Scope::All>(position, list);
      const chess::Census census(position);
      REQUIRE(census.count() == list.size());
      if (list.empty()) break;
      // It draws among as many as there are, so if it finds them all it finds each once.
      std::set<Move> drawn;
      for (int i = 0; i < 20 * list.size(); ++i) {
        const auto step = census.draw(random);
        drawn.insert(step ? chess::move_of(*step) : no_move);
      }
      REQUIRE(drawn == std::set(list.begin(), list.end()));

      position.passed = position.make(chess::step_of(list.pick(random))).passed;
      position.end_turn();
      position.survey();
      position.settle_en_passant();
    }
  }
}
