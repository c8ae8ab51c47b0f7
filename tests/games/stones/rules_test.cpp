// Rules that random play seldom meets, from set positions.

#include "tests/games/helpers.hpp"

using namespace pierule;
using namespace pierule::testing;

namespace {

using Moves = std::set<std::string>;

Position set_up(const std::string& spec, const std::string& stones, std::string_view moves = {}) {
  Spec with_stones = Spec::parse(spec);
  with_stones.set("setup", stones);
  return Position(with_stones.text(), moves);
}

}  // namespace

TEST_CASE("a cell owed to both colours goes to the mover") {
  const Position tiles("triangle-quadrex(size=5)", "@b2,c1+c2 @b4,c3+c4 @e4,d4+d5 @e3,d2+e2");
  CHECK(tiles.cells_of(Colour::Zero) == "b4 c1 c2 d4 d5 e3");
  CHECK(tiles.cells_of(Colour::One) == "b2 b3 c3 c4 d2 d3 e2 e4");
  CHECK(set_up("quadrex(size=5)", "0: a2 b1 c3; 1: a1 c2 b3").cells_of(Colour::Zero) ==
        "a2 b1 b2 c3");
}

TEST_CASE("a fill can win for the opponent") {
  CHECK(set_up("quadrex(size=3)", "1: b1 c2 c3", "c1")->outcome() == Outcome::OneWins);
}

TEST_CASE("a crosscut can leave a full board drawn") {
  const std::string stones = "0: a1 b2 c2; 1: b1 c1 a2 a3 b3";
  CHECK(set_up("quadrex(size=3)", stones, "c3")->outcome() == Outcome::Draw);
  CHECK(set_up("triangle-quadrex(size=3)", stones, "c3")->outcome() == Outcome::Draw);

  Position gift = set_up("triangle-quadrex(size=3)", stones);
  CHECK(gift.moves() == Moves{"c3", "@c3"});
  CHECK(gift.play("@c3").moves() == Moves{"pass"});
  CHECK(gift.play("pass")->outcome() == Outcome::OneWins);
}

TEST_CASE("a player with no tile must pass") {
  Position position = set_up("triangle-quadrex(size=3)", "0: c1 c2 a3 b3; 1: a2 b1 b2 c3");
  CHECK(position.moves() == Moves{"pass"});
  CHECK(position.play("pass").moves() == Moves{"@a1"});
  CHECK(position.play("@a1 pass")->outcome() == Outcome::Draw);
}

TEST_CASE("islands cause fills and carry paths") {
  const std::string atoll = "quadratoll(size=6)";
  CHECK(Position(atoll, "c1").cells_of(Colour::Zero) == "c1 d1");
  CHECK(Position(atoll, "d1").cells_of(Colour::Zero) == "d1");
  CHECK(Position(atoll, "c3 a3").cells_of(Colour::One) == "a3 a4");
  CHECK(set_up(atoll, "0: f1 f2 f3 f4 f6 e6", "d6")->outcome() == Outcome::ZeroWins);
  CHECK_FALSE(set_up(atoll, "0: f1 f2 f3 f4 e6", "d6")->over());
}

TEST_CASE("a full board of Quax is decided by a link") {
  Position position = set_up("quax(size=3)", "0: a1 b2 c2; 1: b1 c1 a2 a3 b3", "c3");
  CHECK(position.moves() == Moves{"a2-b1", "a2-b3"});
  CHECK(position.play("a2-b3 a1-b2")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("a ko may not be retaken at once") {
  Position position = set_up("go(size=5)", "0: b1 a2 b3; 1: c1 b2 d2 c3", "c2");
  CHECK(position.cells_of(Colour::One) == "c1 c3 d2");
  CHECK_FALSE(position.allows("b2"));
  CHECK(position.play("pass e5").allows("b2"));
}

TEST_CASE("only superko bars a longer cycle") {
  const std::string cycle = "a1 b2 b1 a2 a1 b1";
  CHECK(Position("go(size=2)", cycle).moves() == Moves{"a1", "pass"});
  const Position barred("go(size=2, ko=superko)", cycle);
  CHECK(barred.moves() == Moves{"pass"});
  CHECK(barred->depends_on_history());
}

TEST_CASE("in Sesqui-Go a step and a drop may not restore the board") {
  const std::string spec = GENERATE("sesqui-go(size=5)", "sesqui-go(size=5, ko=superko)");
  Position position = set_up(spec, "0: b1 a2 b3; 1: c1 b2 d2 c3 a3", "c2 pass");
  CHECK_FALSE(position.allows("b2"));
  CHECK_FALSE(position.allows("c1-b2"));  // It frees a liberty, so captures nothing.
  CHECK(position.play("a3-b2").cells_of(Colour::Zero) == "a2 b1 b3");
  CHECK_FALSE(position.allows("a3"));
  CHECK(position.allows("a4"));
}

TEST_CASE("area counts stones, territory and komi") {
  const auto result = [](const std::string& komi) {
    return set_up("go(size=3, komi=" + komi + ")", "0: b1 b2 b3; 1: c2", "pass pass")->outcome();
  };
  CHECK(result("4.5") == Outcome::ZeroWins);
  CHECK(result("5") == Outcome::Draw);
  CHECK(result("5.5") == Outcome::OneWins);
  CHECK(Position("sesqui-go", "pass pass")->outcome() == Outcome::Draw);
  CHECK_FALSE(Position("sesqui-go", "a1 pass pass")->over());
}

TEST_CASE("a suicide that makes a line is legal only where the rules say so") {
  const std::string corner = "0: b2 c3; 1: b1 a2";
  CHECK(set_up("go-6-moku(line=3)", corner, "a1")->outcome() == Outcome::ZeroWins);
  CHECK_FALSE(set_up("go-6-moku(line=4)", corner).allows("a1"));
  const std::string column = "0: c1 c2 c3 c4; 1: d1 d2 d3 d4 b2 b3 b4 b5";
  CHECK_FALSE(set_up("moku-go(size=3)", column).allows("c5"));
  CHECK(set_up("moku-go(size=3, suicide=winning)", column, "c5")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("the dagger captures nothing and joins nothing") {
  Position open = set_up("dagger-go-6-moku", "1: b1", "a1 e5");
  CHECK_FALSE(open.allows("a2"));
  CHECK_FALSE(open.allows("e6"));
  CHECK(open.allows("f6"));
  CHECK(set_up("dagger-go-6-moku", "1: b1", "a1 a2")->to_move() == Colour::Zero);
}

TEST_CASE("the stiletto does not win, and is used twice running only in defence") {
  const std::string dagger = "dagger-go-6-moku(line=4)";
  const std::string stiletto = "dagger-go-6-moku(line=4, stiletto=true)";
  CHECK(set_up(dagger, "1: e5 f6", "a1 g7 h8")->outcome() == Outcome::OneWins);
  CHECK_FALSE(set_up(stiletto, "1: e5 f6", "a1 g7").allows("h8"));
  CHECK(Position(dagger, "a1 e5,g5 a3,a5 i9")->to_move() == Colour::One);
  CHECK(Position(stiletto, "a1 e5,g5 a3,a5 i9")->to_move() == Colour::Zero);
  CHECK(Position(stiletto, "a1 e5,g5 a2,a4 i9")->to_move() == Colour::One);
  CHECK(Position(stiletto, "a1 e5,g5 a3,a5 i9 c1 i7")->to_move() == Colour::One);
}

TEST_CASE("a push goes as far as the lines and the room allow") {
  // Row 2 before and after the push from a2, if there is one.
  const auto [before, after] = GENERATE(table<std::string, std::string>({{"xx...", "..xx."},
                                                                         {"xxxo..", "..xxxo"},
                                                                         {"xxxo.o", ".xxxoo"},
                                                                         {"xxx.o.", ".xxxo."},
                                                                         {"xxxxo", ".xxxx"},
                                                                         {"xxoo.", ""},
                                                                         {"xxxox.", ""},
                                                                         {"x....", ""}}));
  const auto cells = [](const std::string& row, char stone) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == stone) names.push_back({static_cast<char>('a' + i), '2'});
    }
    return join(names, " ");
  };
  CAPTURE(before);
  Position position = set_up("dozer-hex(width=" + std::to_string(before.size()) + ")",
                             "0: " + cells(before, 'x') + "; 1: " + cells(before, 'o'));
  Moves pushes = position.moves();
  std::erase_if(pushes, [](const std::string& move) { return !move.starts_with("a2-"); });
  REQUIRE(pushes.size() == (after.empty() ? 0 : 1));
  if (after.empty()) return;
  CHECK(*pushes.begin() == "a2-" + cells(after, 'x').substr(0, 2));
  position.play(*pushes.begin());
  CHECK(position.cells_of(Colour::Zero) == cells(after, 'x'));
  CHECK(position.cells_of(Colour::One) == cells(after, 'o'));
}

TEST_CASE("a stone pushed on to a blocked cell is gone") {
  const Position position = set_up("dozer-hex(blocked=f2)", "0: a2 b2 c2 d2; 1: e2", "a2-b2");
  CHECK(position.cells_of(Colour::Zero) == "b2 c2 d2 e2");
  CHECK(position.cells_of(Colour::One).empty());
}

TEST_CASE("Sesqui skips the parts of a turn that are impossible") {
  Position spent = set_up("sesqui(size=4, stones=4)", "0: a1 b1 a2; 1: d4 c4", "b2 d3,c3");
  for (const std::string& move : spent.moves()) CHECK(move.find('-') != std::string::npos);
  CHECK(spent.play("b1-c1")->to_move() == Colour::One);

  Position walled("sesqui(size=4, blocked=[c1, c2, c3, c4, a2, b2, d2])", "a1 d4,d3 b1");
  CHECK(walled->to_move() == Colour::One);
  CHECK(walled.moves() == Moves{"pass"});
  CHECK(walled.play("pass pass")->outcome() == Outcome::Draw);
}

TEST_CASE("a drop of Sesqui touches a friend and makes no crosscut") {
  CHECK(Position("sesqui", "b2 c2,b3").moves() == Moves{"a2", "b1"});
  CHECK(Position("sesqui(neighbours=8)", "b2 c2,b3").moves() ==
        Moves{"a1", "a2", "a3", "b1", "c1"});
}

TEST_CASE("the deadline falls after colour 0's last turn") {
  const std::string strip = "three-two-hex(height=2, deadline=2)";
  CHECK_FALSE(Position(strip, "a1,c1 k1,m1,o1 e1")->over());
  CHECK(Position(strip, "a1,c1 k1,m1,o1 e1,g1")->outcome() == Outcome::OneWins);
  CHECK(Position(strip, "a1,c1 k1,m1,o1 e1,a2")->outcome() == Outcome::ZeroWins);
  CHECK(Position("three-two-hex(width=2, height=2, deadline=1)", "b1")->outcome() ==
        Outcome::OneWins);
}

TEST_CASE("a turn of Progressive Moku ends when only a line is left to make") {
  Position position = set_up("progressive-moku(size=3, line=3)", "0: b1 a2 c2; 1: a1 c1 a3", "c3");
  CHECK(position.play("b3")->to_move() == Colour::Zero);
  CHECK(position.play("b2")->outcome() == Outcome::ZeroWins);
}

TEST_CASE("a stuck player loses or passes") {
  CHECK(set_up("go-6-moku(size=3)", "0: b1 a2 c2", "b3")->outcome() == Outcome::ZeroWins);
  CHECK(set_up("go-6-moku(size=3, stuck=passes)", "0: b1 a2 c2", "b3").moves() == Moves{"pass"});
}

TEST_CASE("a full board is a draw, once any passes are played") {
  const std::string moves = "a1 b1 c1 a2 b2 c2 a3 b3 c3";
  CHECK(Position("gomoku(size=3)", moves)->outcome() == Outcome::Draw);
  CHECK(Position("gomoku(size=3, line=3)", "a1 b2 c1 b1 b3 a2 c2 c3 a3")->outcome() ==
        Outcome::Draw);
  Position passing("gomoku(size=3, pass=true)", moves);
  CHECK(passing.moves() == Moves{"pass"});
  CHECK(passing.play("pass pass")->outcome() == Outcome::Draw);
}
