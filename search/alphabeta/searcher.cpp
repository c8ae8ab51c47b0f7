#include "pierule/search/alphabeta/searcher.hpp"

#include <limits>
#include <tuple>

#include "pierule/search/parallel.hpp"

namespace pierule::alphabeta {
namespace {

Limits read_limits(Options& options) {
  Limits limits;
  limits.depth = options.optional_integer("depth", std::nullopt, 1, most_depth,
                                          "Moves to look ahead, not counting throws.");
  limits.seconds = read_time(options);
  // No one depth suits both tic-tac-toe, which is lost at depth 4, and Go.
  const bool bounded = limits.depth || limits.seconds;
  const auto usual_nodes = bounded ? std::nullopt : std::optional<std::int64_t>(100'000);
  limits.nodes = options.optional_integer("nodes", usual_nodes, 1, 1'000'000'000'000,
                                          "Positions to visit for each move.");
  if (!bounded && !limits.nodes) options.refuse("depth, time and nodes cannot all be none");
  limits.threads =
      options.integer("threads", limits.threads, 0, 256, "Threads that search; 0 is all cores.");
  limits.megabytes = options.integer("memory", limits.megabytes, 1, 65536,
                                     "Megabytes for the transposition table.");
  return limits;
}

}  // namespace

Searcher::Searcher(const Limits& limits)
    : limits_(limits), table_(static_cast<std::size_t>(limits.megabytes) << 20) {}

Move Searcher::choose(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  take_up(state);
  state.moves(moves_);
  run(state, seed, stop, moves_.size() == 1 ? 1 : full_depth());
  return result_.move;
}

const Result& Searcher::search(const State& state, std::uint64_t seed,
                               const std::stop_token& stop) {
  take_up(state);
  run(state, seed, stop, full_depth());
  return result_;
}

void Searcher::take_up(const State& state) {
  const Game& game = state.game();
  if (workers_.empty() || game.serial() != game_serial_) {
    std::vector<Worker> workers;
    const int threads = thread_count(limits_.threads, game.traits());
    workers.reserve(threads);
    for (int i = 0; i < threads; ++i) workers.emplace_back(game);
    moves_ = game.move_list();
    workers_ = std::move(workers);
    game_serial_ = game.serial();
    reset();
  }
  if (state.moves_played() > last_root_) {
    table_.age();
  } else {
    table_.clear();
  }
  last_root_ = state.moves_played();
}

void Searcher::run(const State& state, std::uint64_t seed, const std::stop_token& stop, int depth) {
  Job job{state, table_, Deadline(limits_.seconds, stop), depth,
          limits_.nodes.value_or(std::numeric_limits<std::int64_t>::max())};
  run_workers(static_cast<int>(workers_.size()), [&](int i) {
    try {
      workers_[i].run(job, derive_seed(seed, i), i % 2);
    } catch (...) {
      job.done = true;
      throw;
    }
  });

  // A proof first, then depth; and of two proven wins the faster.
  const auto merit = [](const Worker& worker) {
    const Result& result = worker.result();
    return std::tuple(result.proven, result.proven ? result.score : 0, result.depth);
  };
  result_ = std::ranges::max_element(workers_, {}, merit)->result();
  result_.nodes = 0;
  for (const Worker& worker : workers_) result_.nodes += worker.result().nodes;
}

BotEntry alphabeta_entry() {
  return {"alphabeta", "Alpha-beta search with iterative deepening, and expectimax for dice.",
          [](Options& options) -> BotMaker {
            return [limits = read_limits(options)] { return std::make_unique<Searcher>(limits); };
          }};
}

}  // namespace pierule::alphabeta
