#include "pierule/search/solver/solver.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "pierule/games/catalogue.hpp"
#include "pierule/search/solver/table.hpp"
#include "tests/catch.hpp"
#include "tests/search/tree_game.hpp"

using namespace pierule;
using namespace pierule::trees;
using solver::Bounds;
using solver::Solution;

namespace {

/// Checks the value of a state and of each move against the oracle's.
void check_against_oracle(const State& state) {
  const Solution found = solver::solve(state, {.each_move = true});
  const auto agrees = [&](Bounds bounds, const State& at) {
    const double truth = expectimax(at, found.player);
    return bounds.settled() && bounds.low <= truth + 1e-12 && truth <= bounds.high + 1e-12;
  };
  CHECK(agrees(found.bounds, state));
  CHECK(agrees(solver::solve(state).bounds, state));
  for (const auto& [move, bounds] : found.moves) CHECK(agrees(bounds, *after(state, move)));
}

/// Whether the whole tree below a state has at most `nodes` nodes, and no line of 200 moves.
bool is_small(const State& state, int& nodes, int depth = 0) {
  MoveList moves = state.game().move_list();
  state.moves(moves);
  --nodes;
  return nodes >= 0 && depth < 200 &&
         std::ranges::all_of(
             moves, [&](Move move) { return is_small(*after(state, move), nodes, depth + 1); });
}

/// The earliest state of a random game from which the oracle needs at most `most` nodes.
std::unique_ptr<State> endgame(const Game& game, std::uint64_t seed, int most) {
  Random random(seed);
  std::vector<std::unique_ptr<State>> line;
  line.push_back(game.start());
  if (game.conventions().max_moves == game.traits().default_limit) line.back()->lift_limit();
  while (!line.back()->over() && line.size() < 500) {
    line.push_back(after(*line.back(), line.back()->random_move(random)));
  }
  std::unique_ptr<State> small;
  for (; !line.empty(); line.pop_back()) {
    if (int nodes = most; !is_small(*line.back(), nodes)) break;
    small = std::move(line.back());
  }
  return small;
}

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): rules are not virtual.

/// A graph whose edges may lead in circles, in a game that says so.
struct LoopyRules : TreeRules {
  using TreeRules::TreeRules;
  Traits traits() const {
    Traits traits = TreeRules::traits();
    traits.default_limit = 500;
    return traits;
  }
};

GamePtr loopy_game(Tree tree) {
  Options options(Spec::parse("loopy"));
  return make_game(LoopyRules(std::move(tree)), options);
}

/// Colour 0's value of a graph's start when play stops, drawn, after `moves` moves.
double value_within(const Tree& tree, int moves) {
  std::vector<double> values(tree.size());
  for (int i = 0; i <= moves; ++i) {
    std::vector<double> next;
    for (const Node& node : tree) {
      const double sign = node.to_move == Colour::One ? -1 : 1;
      double mean = 0;
      double best = -1;
      for (const Edge& edge : node.edges) {
        mean += edge.odds * values[edge.to];
        best = std::max(best, sign * values[edge.to]);
      }
      const int end =
          int{node.outcome == Outcome::ZeroWins} - int{node.outcome == Outcome::OneWins};
      next.push_back(node.edges.empty()               ? end
                     : node.to_move == Colour::Chance ? mean
                                                      : sign * best);
    }
    values = std::move(next);
  }
  return values[0];
}

/// The same graph, in which no move may lead to a node that play has visited; whoever is left
/// without a move loses.
struct SuperkoRules : LoopyRules {
  using LoopyRules::LoopyRules;
  Traits traits() const {
    Traits traits = LoopyRules::traits();
    traits.remembers = true;
    return traits;
  }
  State start(History& history) const {
    history.push_back(0);
    return TreeRules::start();
  }
  void moves(const State& state, MoveList& list, const History& history) const {
    for (Move move = 0; move < node(state).edges.size(); ++move) {
      if (std::ranges::count(history, node(state).edges[move].to) == 0) list.add(move);
    }
  }
  void play(State& state, Move move, History& history) const {
    TreeRules::play(state, move);
    history.push_back(state.node);
    if (!state.over() && allowed(state, history) == 0) state.outcome = win_for(~state.to_move);
  }
  bool depends_on_history(const State& state, const History& history) const {
    return allowed(state, history) != allowed(state, {});
  }
  int allowed(const State& state, const History& history) const {
    MoveList list(static_cast<int>(node(state).edges.size()));
    moves(state, list, history);
    return list.size();
  }
};

// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace

TEST_CASE("the solver agrees with the oracle on random trees") {
  for (const std::string conventions : {"", "swap=true", "misere=true", "swap=true, max_moves=4"}) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      CAPTURE(conventions, seed);
      const Shape shape{.dice = seed % 3 == 0 ? 0.3 : 0};
      check_against_oracle(*tree_game(random_tree(seed, shape), conventions)->start());
    }
  }
}

TEST_CASE("an explicit move limit is a rule, in a graph with cycles too") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Shape shape{.depth = 4, .width = 4, .dice = seed % 3 == 0 ? 0.3 : 0, .returns = 0.4};
    check_against_oracle(*tree_game(random_tree(seed, shape), "max_moves=7")->start());
  }
}

TEST_CASE("endless play is a draw, with dice and without") {
  int retrogrades = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Tree tree = random_tree(
        seed,
        {.depth = 4, .width = 4, .dice = seed % 3 == 0 ? 0.3 : 0, .draws = 0, .returns = 0.7});
    const Solution found = solver::solve(*loopy_game(tree)->start());
    REQUIRE(found.bounds.settled());
    CHECK(std::abs(found.bounds.low - value_within(tree, seed % 3 == 0 ? 2000 : 20)) < 1e-6);
    retrogrades += int{found.method == "retrograde analysis"};
  }
  CHECK(retrogrades > 5);
}

TEST_CASE("a player circles for ever sooner than take bad odds") {
  const auto solve = [](double odds) {
    const Tree tree{{.edges = {{0}, {1}}},
                    {.to_move = Colour::Chance, .edges = {{2, odds}, {3, 1 - odds}}},
                    {.outcome = Outcome::ZeroWins},
                    {.outcome = Outcome::OneWins}};
    return solver::solve(*loopy_game(tree)->start());
  };
  CHECK(solve(0.25).bounds == Bounds{0, 0});
  CHECK(solve(0.25).win_probability == 0.25);
  CHECK(solve(0.75).bounds == Bounds{0.5, 0.5});
}

TEST_CASE("no proof is carried from one history to another") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Tree tree = random_tree(seed, {.depth = 4, .width = 3, .ends = 0, .returns = 0.7});
    tree[0].edges[0].to = 1;
    Options options(Spec::parse("superko"));
    check_against_oracle(*make_game(SuperkoRules(tree), options)->start());
  }
}

TEST_CASE("the solver agrees with the oracle from the start of tiny games") {
  for (const std::string game : {"hex(size=2", "y(size=3", "gomoku(size=3, line=3, max_moves=5"}) {
    for (const char* rest : {")", ", swap=true)", ", misere=true)", ", turns=12*)",
                             ", swap=true, misere=true, turns=12*)"}) {
      CAPTURE(game, rest);
      check_against_oracle(*load_game(game + rest)->start());
    }
  }
  for (const char* limit : {"3", "4", "5", "6", "7"}) {
    CAPTURE(limit);
    check_against_oracle(
        *load_game(std::string("y(size=3, swap=true, max_moves=") + limit + ")")->start());
  }
}

TEST_CASE("the solver agrees with the oracle in endgames of every game") {
  std::uint64_t seed = 0;
  int checked = 0;
  for (const std::string& name : catalogue().names()) {
    for (const char* options : {"", "(misere=true)", "(swap=true, max_moves=30)"}) {
      CAPTURE(name, options);
      const GamePtr game = load_game(name + options);
      const auto state = endgame(*game, ++seed, 500);
      if (!state || state->over()) continue;
      check_against_oracle(*state);
      ++checked;
    }
  }
  CHECK(checked > 60);
}

TEST_CASE("a small table and a graph that does not fit change no value") {
  for (const auto& [spec, value] : {std::pair{"hex(size=3, misere=true)", -1}, {"push-wood", 1}}) {
    CAPTURE(spec);
    const Solution found = solver::solve(*load_game(spec)->start(), {.memory = 1'000'000});
    CHECK(found.bounds.value() == value);
    CHECK(found.method == "proof-number search");
  }
}

TEST_CASE("the table tells apart keys that share a half, and keeps them as it grows") {
  solver::ProofTable table(1 << 24);
  const auto key = [](std::uint32_t i) { return Key{i % 2, key_of(i / 2).high}; };
  for (std::uint32_t i = 0; i < 5000; ++i) table.store(key(i), {.proof = i}, 1);
  int kept = 0;
  for (std::uint32_t i = 0; i < 5000; ++i) {
    if (const auto found = table.find(key(i))) kept += found->proof == i ? 1 : -5000;
  }
  CHECK(kept > 4500);
}

TEST_CASE("a stopped solver claims nothing") {
  std::stop_source source;
  source.request_stop();
  for (const char* spec : {"hex(size=9)", "gomoku", "push-wood", "go", "ur"}) {
    CAPTURE(spec);
    const Solution found = solver::solve(*load_game(spec)->start(), {}, source.get_token());
    CHECK(found.bounds == Bounds{});
    CHECK(!found.win_probability);
  }
}

TEST_CASE("the threat search agrees with the oracle") {
  std::uint64_t seed = 0;
  for (const char* spec :
       {"gomoku(size=4, line=3)", "gomoku(size=4, line=4)", "gomoku(size=5, line=4, blocked=[c3])",
        "gomoku(size=6, line=5)", "gomoku(size=3, line=3, swap=true)",
        "gomoku(size=3, board=hexagon, line=4)", "connect-four(width=4, height=4)",
        "connect-four(width=5, height=4, blocked=[c3])",
        "connect-four(width=3, height=3, line=3, swap=true)", "connect-four"}) {
    const GamePtr game = load_game(spec);
    for (int trial = 0; trial < 20; ++trial) {
      CAPTURE(spec, trial);
      const auto state = endgame(*game, ++seed, trial == 0 ? 30'000 : 3000);
      if (!state || state->over()) continue;
      CHECK(solver::solve(*state).method == "threat search");
      check_against_oracle(*state);
    }
  }
}

TEST_CASE("threads change no value, and a budget of nodes repeats whatever their number",
          "[threads]") {
  for (const char* spec : {"y(size=7)", "connect-four(width=5, height=5)", "gomoku(size=4, line=4)",
                           "clobber(width=6, height=3)", "hex(size=3, misere=true)"}) {
    CAPTURE(spec);
    const GamePtr game = load_game(spec);
    const auto solve = [&](int threads, std::optional<std::uint64_t> nodes = {}) {
      return solver::solve(*game->start(), {.each_move = true, .nodes = nodes, .threads = threads});
    };
    const Solution together = solve(3);
    CHECK(together.ran_out.empty());
    CHECK(together.moves == solve(1).moves);
    CHECK(solver::solve(*game->start(), {.threads = 3}).bounds == together.bounds);
    CHECK(solve(3, 500).nodes == solve(1, 500).nodes);
  }
}

TEST_CASE("under threefold repetition positions are merged, until one has stood twice") {
  const GamePtr game = load_game("chess(fen=k7/8/2K5/8/8/8/8/7R_w_-_-_0_1)");
  const auto state = game->start();
  const auto play = [&](std::initializer_list<const char*> moves) {
    for (const char* move : moves) state->play(state->parse_move(move));
  };
  play({"h1-h2", "a8-a7", "h2-h1"});
  CHECK(state->clone()->forget());
  play({"a7-a8"});
  CHECK_FALSE(state->clone()->forget());
  CHECK(solver::solve(*state).bounds == Bounds{1, 1});
}
