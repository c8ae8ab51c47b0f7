#include "pierule/search/arena.hpp"

#include "bindings/guests.hpp"
#include "bindings/inbox.hpp"
#include "pierule/search/openings.hpp"
#include "pierule/search/parallel.hpp"

namespace pierule::python {
namespace {

using Names = std::vector<std::string>;

std::vector<Move> parse_line(const State& from, const Names& names) {
  const std::unique_ptr<State> state = from.clone();
  std::vector<Move> moves;
  for (const std::string& name : names) state->play(moves.emplace_back(state->parse_move(name)));
  return moves;
}

BotMaker maker_of(const py::object& bot, const Game& game, bool beside_python) {
  if (py::isinstance<BotHandle>(bot)) {
    return [&] { return std::make_unique<AttendedBot>(bot.cast<BotHandle>()); };
  }
  if (!py::isinstance<BotRecipe>(bot)) {
    return [&] { return std::make_unique<GuestBot>(bot, game); };
  }
  const BotMaker& make = bot.cast<const BotRecipe&>().make;
  if (!beside_python) return make;
  return [&] { return std::make_unique<AttendedBot>(BotHandle{make()}); };
}

void play(const Position& start, const std::array<py::object, 2>& bots, std::uint64_t seed,
          bool paired, const std::vector<Names>& openings, bool keep_moves,
          std::optional<double> decided, int repetitions,
          const std::optional<std::pair<double, double>>& clock, std::uint64_t first,
          std::uint64_t count, int threads, const py::object& sink) {
  const bool python = start.game->traits().hosted || !py::isinstance<BotRecipe>(bots[0]) ||
                      !py::isinstance<BotRecipe>(bots[1]);
  Series series{
      .start = start.state.get(),
      .bots = {maker_of(bots[0], *start.game, python), maker_of(bots[1], *start.game, python)},
      .seed = seed,
      .paired = paired,
      .keep_moves = keep_moves,
      .decided = decided,
      .repetitions = repetitions};
  if (clock) series.clock = TimeControl{.initial = clock->first, .increment = clock->second};
  for (const Names& names : openings) series.openings.push_back(parse_line(*start.state, names));

  Inbox inbox(*start.game, first, keep_moves, sink);
  if (python) {
    std::stop_source halt;
    attend_here([&](const std::stop_token& /*never*/) {
      play_games(series, first, count, {.stop = halt.get_token()}, [&](auto number, auto result) {
        inbox.post(number, std::move(result));
        if (!inbox.deliver()) halt.request_stop();
      });
    });
    return;
  }
  attend(
      [&](const std::stop_token& stop) {
        play_games(series, first, count, {threads, stop},
                   [&](auto number, auto result) { inbox.post(number, std::move(result)); });
      },
      [&] { return inbox.deliver(); });
  inbox.deliver();
}

py::tuple play_randomly(const Position& start, std::uint64_t count, std::uint64_t seed, int threads,
                        const py::object& advance) {
  std::atomic<std::uint64_t> done = 0;
  Tally tally;
  attend(
      *start.game,
      [&](const std::stop_token& stop) {
        tally = playouts(*start.state, count, seed, {threads, stop, &done});
      },
      [&] {
        advance(done.exchange(0));
        return true;
      });
  return py::make_tuple(tally.first_wins, tally.second_wins, tally.draws, tally.capped);
}

/// Plays random games one move at a time, with no shortcut, and counts the moves.
std::uint64_t count_random_moves(const Position& start, std::uint64_t games, std::uint64_t seed) {
  std::uint64_t moves = 0;
  attend(*start.game, [&](const std::stop_token& stop) {
    Random random(seed);
    const std::unique_ptr<State> state = start.state->clone();
    for (std::uint64_t game = 0; game < games && !stop.stop_requested(); ++game) {
      state->assign(*start.state);
      while (!state->over() && !stop.stop_requested()) state->play_random(random, 1 << 16, nullptr);
      moves += state->moves_played() - start.state->moves_played();
    }
  });
  return moves;
}

std::uint64_t count_leaves(const Position& start, int depth, int threads) {
  std::uint64_t leaves = 0;
  attend(*start.game, [&](const std::stop_token& stop) {
    leaves = perft(*start.state, depth, {threads, stop});
  });
  return leaves;
}

py::tuple list_openings(const Position& start, std::size_t most, std::uint64_t seed) {
  Openings found;
  attend(*start.game, [&](const std::stop_token& stop) {
    found = find_openings(*start.state, most, seed, stop);
  });
  std::vector<std::vector<Names>> classes;
  for (const auto& twins : found.classes) {
    std::vector<Names>& lines = classes.emplace_back();
    for (const std::vector<Move>& line : twins) {
      Names& names = lines.emplace_back();
      for (const Move move : line) names.push_back(start.game->move_name(move));
    }
  }
  return py::make_tuple(classes, found.sampled, found.dice);
}

/// The options of a bot's spec, if it names a GTP program.
std::optional<Options> program_options(const std::string& spec, const Overrides& overrides) {
  Options options(with(spec, overrides));
  if (options.name() != "gtp") return std::nullopt;
  options.text("cmd", "", "a command line", "the program and its arguments");
  options.number("timeout", 60, 0.001, 1e6, "seconds to wait for any one answer");
  options.finish();
  return options;
}

}  // namespace

void bind_arena(py::module_& module) {
  module.def("thread_count", py::overload_cast<int>(thread_count));
  module.def("play", play, "start"_a, "bots"_a, "seed"_a, "paired"_a, "openings"_a, "keep_moves"_a,
             "decided"_a, "repetitions"_a, "clock"_a = py::none(), "first"_a, "count"_a,
             "threads"_a, "sink"_a);
  module.def("program_options", program_options);
  module.def("playouts", play_randomly);
  module.def("random_moves", count_random_moves);
  module.def("perft", count_leaves);
  module.def("openings", list_openings);
}

}  // namespace pierule::python
