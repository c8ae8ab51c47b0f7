#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/search/bot.hpp"
#include "pierule/search/clock.hpp"

// Many games at once, one to a task. No result depends on the number of threads.

namespace pierule {

/// How a long call runs. What it returns after a stop is meaningless unless it says otherwise.
struct Run {
  int threads = 1;  ///< 0 for all cores. With 1, all the work is done on the calling thread.
  std::stop_token stop = {};
  std::atomic<std::uint64_t>* done =
      nullptr;  ///< Counts finished games, for another thread to read.
};

/// An endless series of games between two bots, numbered from 0. A game depends on its number and
/// on nothing that was played before it, so a series can be played in pieces.
///
/// A round is one game, or with `paired` two. Its games share an opening and the throws of the
/// dice. Bot 0 is the first player, except in the second game of a pair.
struct Series {
  const State* start = nullptr;
  std::array<BotMaker, 2> bots;
  std::uint64_t seed = 0;
  bool paired = false;
  /// Legal moves from `start`. Round r begins with opening r modulo their number, if there are any.
  std::vector<std::vector<Move>> openings = {};
  bool keep_moves = true;
  /// A game ends early once both bots have twice in a row given one player this score or more.
  std::optional<double> decided = std::nullopt;
  /// Unless this is 0, a game ends as capped once a position has come back so many times.
  int repetitions = 0;
  /// A bot that oversteps it forfeits. Openings and throws take no time and earn none.
  std::optional<TimeControl> clock = std::nullopt;
};

/// What a bot's `choose` throws to lose the game, and let the series go on.
struct Concession : std::exception {
  explicit Concession(std::string reason) : forfeit(std::move(reason)) {}
  std::string forfeit;  ///< Why the bot forfeits; empty if it resigns.
};

struct GameResult {
  Outcome outcome = Outcome::Open;  ///< `Open` if a stop came before the game's end.
  Player winner = Player::Nobody;
  bool swapped = false;
  std::uint32_t length = 0;       ///< Moves since `start`, the opening included.
  std::uint64_t fingerprint = 0;  ///< A hash of those moves, to find repeated games.
  std::vector<Move> moves = {};   ///< Those moves, with `keep_moves`.
  std::string forfeit = {};       ///< Why the loser forfeited, if it did.
  /// `State::ending`, or else "resignation", "forfeit", "agreement" or "repetition".
  std::string_view ending = {};
  std::array<std::int64_t, 2> nodes = {};  ///< By bot, over all its decisions.
  std::array<double, 2> seconds = {};      ///< Of CPU time, likewise.
};

/// Plays the games `first` to `first + count - 1`, and gives them in that order.
std::vector<GameResult> play_games(const Series& series, std::uint64_t first, std::uint64_t count,
                                   const Run& run);

/// The same, but hands over each game with its number as it ends, on the thread that played it.
void play_games(const Series& series, std::uint64_t first, std::uint64_t count, const Run& run,
                const std::function<void(std::uint64_t, GameResult)>& deliver);

/// Results by player.
struct Tally {
  std::uint64_t first_wins = 0;
  std::uint64_t second_wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t capped = 0;
};

/// Plays `count` uniformly random games from `start`.
Tally playouts(const State& start, std::uint64_t count, std::uint64_t seed, const Run& run);

/// The number of sequences of exactly `depth` moves from `start`.
std::uint64_t perft(const State& start, int depth, const Run& run);

}  // namespace pierule
