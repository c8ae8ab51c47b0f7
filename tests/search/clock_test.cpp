#include "pierule/search/clock.hpp"

#include <thread>

#include "pierule/search/arena.hpp"
#include "tests/games/helpers.hpp"

using namespace pierule;
using testing::Position;

namespace {

/// Plays at random after a pause, and notes the clocks.
struct Dawdler final : Bot, ClockListener {
  Dawdler(std::vector<Clocks>& heard, int milliseconds) : heard_(heard), pause_(milliseconds) {}
  void hear_clock(const Clocks& clock) override { heard_.push_back(clock); }
  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    std::this_thread::sleep_for(pause_);
    Random random(seed);
    return state.random_move(random);
  }
  std::vector<Clocks>& heard_;
  std::chrono::milliseconds pause_;
};

BotMaker dawdler(std::vector<Clocks>& heard, int milliseconds) {
  return [&heard, milliseconds] { return std::make_unique<Dawdler>(heard, milliseconds); };
}

}  // namespace

TEST_CASE("a bot that spends what it is allotted never runs out") {
  const Position position(GENERATE("chess", "go(size=19)", "hex(size=3)"));
  const TimeControl control = GENERATE(TimeControl{1, 0}, TimeControl{10, 0.1}, TimeControl{1, 60});
  Clocks clock{control.initial, control.initial, control};
  double spent = 0;
  for (int move = 0; move < 500; ++move) {
    const double share = allotted(clock, *position.state);
    REQUIRE(share > 0);
    REQUIRE(share < clock.own / 3);
    clock.own += control.increment - share;
    spent += share;
  }
  CHECK(spent > 0.7 * (control.initial + 500 * control.increment));
}

TEST_CASE("the clocks stay with the bots, gain the increment, and are set again for each game") {
  const Position position("hex(size=4, swap=true)");
  std::vector<Clocks> first;
  std::vector<Clocks> second;
  const Series series{.start = position.state.get(),
                      .bots = {dawdler(first, 1), dawdler(second, 1)},
                      .openings = {{position.state->parse_move("a1"), position.game->swap_move()}},
                      .clock = TimeControl{1000, 10'000}};
  const std::vector<GameResult> games = play_games(series, 0, 2, {});
  CHECK(first.size() + second.size() == games[0].length + games[1].length - 4);
  CHECK(std::ranges::count(first, 1000, &Clocks::own) == 2);
  CHECK(first[0].other == 1000);
  CHECK(first[1].own < 11'000);
  CHECK(first[1].own > 10'000);
  CHECK(second[0].other == first[1].own);
}

TEST_CASE("a bot that oversteps forfeits, and its move is not made") {
  const Position position("hex(size=4)");
  std::vector<Clocks> heard;
  const Series series{.start = position.state.get(),
                      .bots = {dawdler(heard, 5), load_bot("random").make},
                      .clock = TimeControl{0.002, 100}};
  const GameResult game = play_games(series, 0, 1, {})[0];
  CHECK(game.winner == Player::Second);
  CHECK(game.length == 0);
  CHECK(game.ending == "forfeit");
  CHECK(game.forfeit.starts_with("out of time: took "));
  CHECK(game.forfeit.ends_with(" s with 0.002 s on its clock"));
}

TEST_CASE("a searcher stops at its share of the clock, and needs one if it has no budget") {
  const std::string name = GENERATE("best", "mcts", "uct", "alphabeta");
  const Position position(GENERATE("chess", "hex(size=9)"));
  const Clocks clock{0.1, 0.1, {0.1, 0}};
  for (const char* options : {"(time=1000000, memory=8)", "(time=clock, memory=8)"}) {
    const std::unique_ptr<Bot> bot = load_bot(name + options).make();
    dynamic_cast<ClockListener&>(*bot).hear_clock(clock);
    CHECK(position.allows(position.game->move_name(bot->choose(*position.state, 1, {}))));
  }
  const std::unique_ptr<Bot> bot = load_bot(name + "(time=clock)").make();
  dynamic_cast<ClockListener&>(*bot).hear_clock(clock);
  bot->reset();
  CHECK_THROWS_AS(bot->choose(*position.state, 1, {}), SpecError);
}
