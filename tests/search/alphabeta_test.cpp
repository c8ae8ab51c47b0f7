#include <set>
#include <stdexcept>

#include "pierule/games/catalogue.hpp"
#include "pierule/search/alphabeta/searcher.hpp"
#include "tests/errors.hpp"
#include "tests/search/tree_game.hpp"

using namespace pierule;
using namespace pierule::alphabeta;
using namespace pierule::trees;

namespace {

constexpr double tolerance = 1e-5;

void check_variation(const State& state, const Result& result) {
  REQUIRE(result.variation.at(0) == result.move);
  const auto line = state.clone();
  MoveList moves = state.game().move_list();
  for (const Move move : result.variation) {
    line->moves(moves);
    REQUIRE(moves.has(move));
    line->play(move);
  }
}

void check_search(Searcher& searcher, const State& state, std::uint64_t seed, int depth) {
  const Result& result = searcher.search(state, seed);
  REQUIRE(expected_result(result.score) ==
          Approx(expectimax(state, state.player(), depth)).margin(tolerance));
  REQUIRE(regret(state, result.move, depth) < tolerance);
  if (depth == to_the_end) REQUIRE(result.proven);
  check_variation(state, result);
}

/// Solves each position of a random game, so that later searches meet the entries of earlier ones.
void check_solves(const Shape& shape, const std::string& conventions, int threads = 1) {
  Searcher searcher({.threads = threads, .megabytes = 1});
  for (int seed = 0; seed < (threads == 1 ? 250 : 50); ++seed) {
    CAPTURE(seed, conventions, threads);
    const GamePtr game = tree_game(random_tree(seed, shape), conventions);
    Random random(seed);
    for (const auto state = game->start(); !state->over(); state->play_random(random, 1, nullptr)) {
      if (state->to_move() != Colour::Chance) check_search(searcher, *state, seed, to_the_end);
    }
  }
}

void check_solves_all(int threads) {
  for (const double dice : {0.0, 0.3}) {
    CAPTURE(dice);
    for (const char* conventions : {"", "swap=true", "misere=true, swap=true", "max_moves=5"}) {
      check_solves({.depth = 7, .width = 6, .dice = dice, .noise = 0.2, .evaluated = true},
                   conventions, threads);
    }
    check_solves({.width = 3, .dice = dice, .leaps = 0.4, .returns = 0.25},
                 "max_moves=8, swap=true", threads);
  }
}

/// The same game without transpositions, through which a search may see beyond its depth.
Tree unfolded(const Tree& tree, int node = 0) {
  Tree copy{tree[node]};
  copy[0].edges.clear();
  for (const Edge& edge : tree[node].edges) {
    graft(copy, unfolded(tree, edge.to), edge.odds);
    copy[0].edges.back().noisy = edge.noisy;
  }
  return copy;
}

Tree after_moves(int count, const Tree& end) {
  return count == 0 ? end : one({after_moves(count - 1, end)});
}

Result solve(const Tree& tree, std::uint64_t seed, const std::string& conventions = "") {
  const GamePtr game = tree_game(tree, conventions);
  return Searcher({.megabytes = 1}).search(*game->start(), seed);
}

int games_lost(Bot& bot, Player player, const State& state, std::uint64_t& seed) {
  if (state.over()) return state.winner() == ~player ? 1 : 0;
  if (state.player() == player) {
    return games_lost(bot, player, *after(state, bot.choose(state, ++seed, {})), seed);
  }
  MoveList moves = state.game().move_list();
  state.moves(moves);
  int lost = 0;
  for (const Move move : moves) lost += games_lost(bot, player, *after(state, move), seed);
  return lost;
}

std::vector<Move> self_play(Bot& bot, const Game& game, std::uint64_t seed) {
  std::vector<Move> moves;
  Random random(seed);
  for (const auto state = game.start(); !state->over(); state->play(moves.back())) {
    moves.push_back(state->to_move() == Colour::Chance ? state->random_move(random)
                                                       : bot.choose(*state, random.bits(), {}));
  }
  return moves;
}

/// A move to a node that was seen before loses, so the key does not tell what a node is worth.
struct NoReturnRules : TreeRules {
  using TreeRules::TreeRules;

  State start(History& history) const {
    history = {0};
    return TreeRules::start();
  }
  void moves(const State& state, MoveList& list, const History& /*history*/) const {
    TreeRules::moves(state, list);
  }
  void play(State& state, Move move, History& history) const {
    const Colour mover = state.to_move;
    TreeRules::play(state, move);
    history.push_back(state.node);
    if (depends_on_history(state, history)) state.outcome = win_for(~mover);
  }
  static bool depends_on_history(const State& state, const History& history) {
    return std::ranges::count(history, static_cast<std::uint64_t>(state.node)) > 1;
  }
};

struct FailingRules : TreeRules {
  using TreeRules::TreeRules;
  static float evaluate(const State& /*state*/) { throw std::runtime_error("no evaluation"); }
};

template <class R>
GamePtr game_of(const Tree& tree) {
  Options options(Spec::parse("tree"));
  return make_game(R(tree), options);
}

}  // namespace

TEST_CASE("alphabeta solves random trees") { check_solves_all(1); }

TEST_CASE("alphabeta solves random trees on two threads", "[threads]") { check_solves_all(2); }

TEST_CASE("alphabeta's analysis has the oracle's score for each move", "[threads]") {
  const int depth = GENERATE(2, to_the_end);
  Searcher searcher({.depth = std::min(depth, most_depth), .threads = GENERATE(1, 2)});
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(depth, seed);
    const GamePtr game =
        tree_game(unfolded(random_tree(seed, {.depth = 6, .dice = 0.3, .evaluated = true})),
                  depth == to_the_end ? "swap=true" : "");
    const auto state = game->start();
    if (state->over() || state->to_move() == Colour::Chance) continue;
    const Analysis analysis = searcher.analyse(*state, seed, {});
    REQUIRE(analysis.moves.size() == state->perft(1, {}));
    REQUIRE(analysis.line.at(0) == analysis.moves[0].move);
    const double best = expectimax(*state, state->player(), depth);
    for (const Analysis::Candidate& candidate : analysis.moves) {
      const double value = best - regret(*state, candidate.move, depth);
      REQUIRE(2 * candidate.score.value_or(-1) - 1 == Approx(value).margin(tolerance));
      REQUIRE(candidate.score <= analysis.moves[0].score);
      if (depth == to_the_end) REQUIRE(candidate.proven);
    }
  }
}

TEST_CASE("alphabeta agrees with the oracle at a limited depth", "[threads]") {
  const int depth = GENERATE(1, 2, 3, 5);
  const int threads = GENERATE(1, 2);
  const double noise = GENERATE(0.0, 0.4);
  Searcher searcher({.depth = depth, .threads = threads, .megabytes = 1});
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(depth, threads, noise, seed);
    const Tree layers =
        random_tree(seed, {.depth = 8, .width = 6, .leaps = 0, .noise = noise, .evaluated = true});
    const Tree with_dice =
        unfolded(random_tree(seed, {.depth = 7, .dice = 0.3, .noise = noise, .evaluated = true}));
    check_search(searcher, *tree_game(layers)->start(), seed, depth);
    check_search(searcher, *tree_game(layers, "misere=true")->start(), seed, depth);
    check_search(searcher, *tree_game(with_dice)->start(), seed, depth);
  }
}

TEST_CASE("alphabeta keeps what the history decided out of its table") {
  // Colour 1 at node 3 can only go to node 1: a repetition if colour 0 came that way, else a draw.
  const Tree tree{{.edges = {{1}, {2}}},
                  {.to_move = Colour::One, .edges = {{3}, {4}}},
                  {.to_move = Colour::One, .edges = {{3}}},
                  {.to_move = Colour::One, .edges = {{1}}},
                  {.outcome = Outcome::Draw}};
  const GamePtr game = game_of<NoReturnRules>(tree);
  Searcher searcher({.megabytes = 1});
  for (int seed = 0; seed < 20; ++seed) check_search(searcher, *game->start(), seed, to_the_end);
}

TEST_CASE("alphabeta wins fast, loses slowly and breaks ties by the seed") {
  const Tree won = wins(Colour::Zero);
  const Tree lost = wins(Colour::One);
  std::set<Move> chosen;
  for (int seed = 0; seed < 30; ++seed) {
    const Result fast =
        solve(zero({after_moves(4, won), after_moves(2, won), after_moves(3, won)}), seed);
    CHECK(fast.variation == std::vector<Move>{1, 0, 0});
    CHECK(fast.score == win - 3);
    CHECK(fast.depth == 3);
    CHECK(solve(zero({lost, after_moves(4, lost), after_moves(2, lost)}), seed).move == 1);
    chosen.insert(solve(zero({draw(), lost, draw(), draw()}), seed).move);
  }
  CHECK(chosen == std::set<Move>{0, 2, 3});
}

TEST_CASE("alphabeta counts the moves to a win through transpositions") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Tree tree = random_tree(seed, {.depth = 9, .width = 4, .draws = 0, .leaps = 0.4});
    const GamePtr game = tree_game(tree);
    int moves = 1;
    while (expectimax(*game->start(), Player::First, moves) == 0) ++moves;
    const Result result = solve(tree, seed);
    REQUIRE(distance(result.score) == moves);
    REQUIRE(std::ssize(result.variation) == moves);
  }
}

TEST_CASE("alphabeta tells a certain win from a very likely one") {
  const Tree likely = dice({{1 - 1e-12, wins(Colour::Zero)}, {1e-12, wins(Colour::One)}});
  const Tree certain = dice({{0.5, after_moves(3, wins(Colour::Zero))}, {0.5, wins(Colour::Zero)}});
  CHECK_FALSE(is_certain(solve(zero({likely}), 0).score));
  for (int seed = 0; seed < 10; ++seed) CHECK(solve(zero({likely, certain}), seed).move == 1);
}

TEST_CASE("alphabeta returns from endless moves, noise and throws") {
  const Tree noise{{.edges = {{.to = 0, .noisy = true}}}};
  const Tree throws{{.edges = {{1}}},
                    {.to_move = Colour::Chance, .edges = {{2, 1}}},
                    {.to_move = Colour::Chance, .edges = {{1, 1}}}};
  const Tree turns{{.edges = {{1}}}, {.to_move = Colour::Chance, .edges = {{0, 1}}}};
  for (const Tree& tree : {noise, throws, turns}) {
    const Result result = solve(tree, 0, "max_moves=1000000");
    CHECK(result.depth == most_depth);
    CHECK_FALSE(result.proven);
  }
}

TEST_CASE("alphabeta never loses tic-tac-toe") {
  const GamePtr game = load_game("gomoku(size=3,line=3)");
  for (const char* spec : {"alphabeta", "alphabeta(depth=9)"}) {
    for (const Player player : {Player::First, Player::Second}) {
      const auto bot = load_bot(spec).make();
      for (std::uint64_t seed = 0; seed < 1000;) {
        CAPTURE(spec, seed);
        REQUIRE(games_lost(*bot, player, *game->start(), seed) == 0);
      }
    }
  }
}

TEST_CASE("alphabeta after a reset plays like a new bot") {
  const BotRecipe recipe = load_bot(GENERATE("alphabeta(depth=3)", "alphabeta(nodes=2000)"));
  const auto used = recipe.make();
  for (const char* spec : {"hex(size=5, swap=true)", "ur"}) {
    const GamePtr game = load_game(spec);
    const std::vector<Move> other = self_play(*used, *game, 1);
    used->reset();
    const std::vector<Move> moves = self_play(*used, *game, 2);
    CHECK(moves == self_play(*recipe.make(), *game, 2));
    CHECK(moves != other);
  }
}

TEST_CASE("alphabeta keeps to its budget and heeds a stop", "[threads]") {
  const GamePtr game = load_game("gomoku(size=9)");
  const auto state = game->start();
  for (const int threads : {1, 2}) {
    for (const int nodes : {1, 5000}) {
      Searcher searcher({.nodes = nodes, .threads = threads});
      CHECK(searcher.search(*state, 0).nodes == nodes);
      check_variation(*state, searcher.result());
    }
    check_variation(*state, Searcher({.seconds = 0.01, .threads = threads}).search(*state, 0));

    std::stop_source stop;
    stop.request_stop();
    Searcher endless({.threads = threads});
    CHECK(endless.search(*state, 0, stop.get_token()).nodes == 0);
    check_variation(*state, endless.result());
  }
}

TEST_CASE("alphabeta passes on a game's exception and recovers", "[threads]") {
  const Tree tree = random_tree(1, {.ends = 0});
  Searcher searcher({.threads = GENERATE(1, 2)});
  CHECK_THROWS_WITH(searcher.search(*game_of<FailingRules>(tree)->start(), 0), "no evaluation");
  check_search(searcher, *tree_game(tree)->start(), 0, to_the_end);
}

TEST_CASE("the transposition table forgets at every clear, however many there are") {
  TranspositionTable table(64);
  int stale = 0;
  int missing = 0;
  for (int i = 0; i < 70'000; ++i) {
    const Key key = key_of(i % 3);
    stale += table.find(key) ? 1 : 0;
    table.store(key, {.score = -i, .depth = 1});
    table.age();
    missing += table.find(key).value_or(Entry{.score = 1}).score == -i ? 0 : 1;
    table.clear();
  }
  CHECK(stale == 0);
  CHECK(missing == 0);
}

TEST_CASE("alphabeta refuses bad options") {
  for (const std::string option :
       {"depth=0", "depth=201", "nodes=0", "effort=none", "evaluator=magic", "time=-1",
        "threads=-1", "memory=0", "sims=10"}) {
    testing::check_refused([&] { load_bot("alphabeta(" + option + ")"); },
                           option.substr(0, option.find('=')));
  }
}
