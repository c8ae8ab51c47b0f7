#include <set>

#include "pierule/core/board.hpp"
#include "pierule/core/chi_square.hpp"
#include "pierule/core/key.hpp"
#include "tests/catch.hpp"

using namespace pierule;

namespace {

template <int W>
Bitboard<W> noise(Random& random) {
  return Bitboard<W>::generate([&](int) { return random.bits() & random.bits(); });
}

}  // namespace

TEMPLATE_TEST_CASE_SIG("bitboards agree with a cell-by-cell model", "", ((int W), W), 1, 2, 6) {
  Random random(W);
  for (int round = 0; round < 50; ++round) {
    const Bitboard<W> set = noise<W>(random);
    const int by = 1 + random.below(63);
    std::vector<Cell> cells;
    Bitboard<W> up;
    Bitboard<W> down;
    for (Cell cell = 0; cell < 64 * W; ++cell) {
      if (!set.has(cell)) continue;
      cells.push_back(cell);
      if (cell + by < 64 * W) up.add(cell + by);
      if (cell >= by) down |= Bitboard<W>::of(cell - by);
    }
    REQUIRE(((set << by) == up));
    REQUIRE(((set >> by) == down));
    REQUIRE(set.count() == static_cast<int>(cells.size()));
    REQUIRE(set.first() == cells.front());
    int n = 0;
    for (const Cell cell : set) {
      REQUIRE(cell == cells[n]);
      REQUIRE(set.nth(n++) == cell);
    }
    REQUIRE(n == set.count());
  }
}

TEST_CASE("the portable nth bit is the processor's") {
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    const std::uint64_t word = random.bits() | 1;
    const int n = random.below(std::popcount(word));
    const int bit = detail::nth_bit_portable(word, n);
    REQUIRE(bit == nth_bit(word, n));
    REQUIRE(std::popcount(word << (63 - bit)) == n + 1);
  }
}

TEST_CASE("growing and shifting never wrap round the rim") {
  const Grid grid =
      GENERATE(Grid::squares(9, 7), Grid::hexagon(5), Grid::triangle(11), Grid::squares(26, 1));
  const Board<2> board(grid);
  for (const Cell cell : board.cells()) {
    auto expected = Bitboard<2>::of(cell);
    for (const Direction direction : directions(grid.adjacency())) {
      const Cell next = grid.step(cell, direction);
      const Bitboard<2> stepped = next == no_cell ? Bitboard<2>{} : Bitboard<2>::of(next);
      REQUIRE((board.shift(Bitboard<2>::of(cell), direction) == stepped));
      expected |= stepped;
    }
    REQUIRE((board.grow(Bitboard<2>::of(cell), grid.adjacency()) == expected));
  }
}

TEST_CASE("grids know their cells and symmetries") {
  CHECK(Grid::hexagon(5).cells().count() == 61);
  CHECK(Grid::triangle(13).cells().count() == 91);
  CHECK(Grid::cell_name(27, 9) == "ab10");
  CHECK(Grid::squares(5, 5).named("C2") == 7);
  CHECK_THROWS(Grid::triangle(3).named("c3"));
  CHECK(Grid::squares(5, 5).symmetries().size() == 8);
  CHECK(Grid::squares(5, 4).symmetries().size() == 4);
  CHECK(Grid::rhombus(5, 5).symmetries().size() == 4);
  CHECK(Grid::triangle(5).symmetries().size() == 6);
  CHECK(Grid::hexagon(3).symmetries().size() == 12);
}

TEST_CASE("random numbers are uniform, and streams differ") {
  Random random(7);
  std::vector<double> counts(37);
  for (int i = 0; i < 37'000; ++i) ++counts[random.below(37)];
  CHECK_FALSE(departs_from(counts, std::vector<double>(37, 1000)));

  std::set<std::uint64_t> seeds;
  for (int a = 0; a < 30; ++a) {
    for (int b = 0; b < 30; ++b) seeds.insert(derive_seed(a, b, a % 2));
  }
  CHECK(seeds.size() == 900);
}

TEST_CASE("neither half of a key collides on sparse boards") {
  std::set<std::uint64_t> halves;
  for (Cell a = 0; a < 128; ++a) {
    for (Cell b = 0; b < 128; ++b) {
      const Key key = key_of(Bitboard<2>::of(a), Bitboard<2>::of(b));
      halves.insert({key.low, key.high});
    }
  }
  CHECK(halves.size() == 2 * 128 * 128);
}
