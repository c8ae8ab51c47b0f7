#include "pierule/search/alphabeta/searcher.hpp"

#include <limits>
#include <tuple>

#include "pierule/search/neural/model.hpp"
#include "pierule/search/parallel.hpp"

namespace pierule::alphabeta {

Limits read_limits(Options& options) {
  Limits limits;
  limits.depth = options.optional_integer("depth", std::nullopt, 1, most_depth,
                                          "Moves to look ahead, not counting throws.");
  limits.clocked = read_clocked(options);
  if (!limits.clocked) limits.seconds = read_time(options);
  limits.nodes = options.optional_integer("nodes", std::nullopt, 1, 1'000'000'000'000,
                                          "Positions to visit for each move.");
  // No one depth suits both tic-tac-toe and Go, and no one number of nodes suits all evaluators.
  const bool bounded = limits.depth || limits.seconds || limits.clocked || limits.nodes;
  limits.effort = options.optional_number(
      "effort", bounded ? std::nullopt : std::optional(1.0), 1e-3, 1e6,
      "Hundreds of thousands of nodes, or fewer if the evaluator is costly.");
  if (!bounded && !limits.effort)
    options.refuse("depth, time, nodes and effort cannot all be none");
  limits.threads =
      options.integer("threads", limits.threads, 0, 256, "Threads that search; 0 is all cores.");
  limits.megabytes = options.integer("memory", limits.megabytes, 1, 65536,
                                     "Megabytes for the transposition table.");
  return limits;
}

Searcher::Searcher(const Limits& limits, EvaluatorMaker make_evaluator)
    : limits_(limits),
      make_evaluator_(std::move(make_evaluator)),
      table_(static_cast<std::size_t>(limits.megabytes) << 20) {}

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

Analysis Searcher::analyse(const State& state, std::uint64_t seed, const std::stop_token& stop) {
  take_up(state);
  run(state, seed, stop, full_depth(), true);
  Analysis analysis{
      .moves = {}, .line = result_.variation, .nodes = result_.nodes, .depth = result_.depth};
  for (const auto [move, score, proven] : result_.moves) {
    analysis.moves.push_back(
        {.move = move, .score = (1 + expected_result(score)) / 2, .proven = proven});
  }
  if (analysis.moves.empty()) analysis.moves.push_back({result_.move});
  state.moves(moves_);
  for (const Move move : moves_) {
    if (std::ranges::count(analysis.moves, move, &Analysis::Candidate::move) == 0) {
      analysis.moves.push_back({move});
    }
  }
  return analysis;
}

Description Searcher::describe(const Game& game) const {
  Description description;
  if (game.traits().hosted) description.idle.push_back(hosted_threads);
  if (!make_evaluator_) description.resolved.emplace_back("evaluator", best_evaluator_name(game));
  return description;
}

std::optional<double> Searcher::cost(const State& start) const {
  constexpr double for_a_node = 0.5;
  const int threads = thread_count(limits_.threads, start.game().traits());
  std::optional<double> cost;
  if (limits_.nodes || limits_.effort) {
    const std::unique_ptr<Evaluator> evaluator = evaluator_for(start.game());
    const Traits& traits = start.game().traits();
    const double rules = (traits.hosted ? 100 : 0) + traits.surcharge;
    cost = static_cast<double>(node_budget(*evaluator)) * (for_a_node + rules + evaluator->cost());
  }
  return within_time(cost, limits_.seconds, threads);
}

void Searcher::reset() {
  last_root_ = no_limit;
  heard_.reset();
}

void Searcher::report(Decision& decision) const {
  decision.score = (1 + expected_result(result_.score)) / 2;
  decision.proven = result_.proven;
  decision.nodes = result_.nodes;
}

std::int64_t Searcher::node_budget(const Evaluator& evaluator) const {
  constexpr double microseconds = 500'000;
  constexpr double for_a_node = 5;
  const std::int64_t most = limits_.nodes.value_or(std::numeric_limits<std::int64_t>::max());
  if (!limits_.effort) return most;
  const double nodes = *limits_.effort * microseconds / (for_a_node + evaluator.cost());
  return std::clamp<std::int64_t>(static_cast<std::int64_t>(nodes), 1, most);
}

void Searcher::take_up(const State& state) {
  const Game& game = state.game();
  if (workers_.empty() || game.serial() != game_serial_) {
    std::vector<Worker> workers;
    const int threads = thread_count(limits_.threads, game.traits());
    workers.reserve(threads);
    for (int i = 0; i < threads; ++i) workers.emplace_back(game, evaluator_for(game));
    moves_ = game.move_list();
    workers_ = std::move(workers);
    game_serial_ = game.serial();
    last_root_ = no_limit;
  }
  if (state.moves_played() > last_root_) {
    table_.age();
  } else {
    table_.clear();
  }
  last_root_ = state.moves_played();
}

void Searcher::run(const State& state, std::uint64_t seed, const std::stop_token& stop, int depth,
                   bool each_move) {
  const Deadline deadline(search_time(limits_.seconds, limits_.clocked, heard_, state), stop);
  Job job{state, table_, deadline, depth, each_move, node_budget(workers_[0].evaluator())};
  employ(static_cast<int>(workers_.size()), [&](int i) {
    try {
      workers_[i].run(job, derive_seed(seed, i));
    } catch (...) {
      job.done = true;
      throw;
    }
  });

  // A proof first, and of two proven wins the faster; then depth; then the better move at that
  // depth.
  const auto merit = [](const Worker& worker) {
    const Result& result = worker.result();
    return std::tuple(result.proven, result.proven ? result.score : 0, result.depth, result.begun,
                      result.score);
  };
  result_ = std::ranges::max_element(workers_, {}, merit)->result();
  result_.nodes = 0;
  for (const Worker& worker : workers_) result_.nodes += worker.result().nodes;
}

BotEntry alphabeta_entry() {
  return {"alphabeta", "Alpha-beta search with iterative deepening, and expectimax for dice.",
          [](Options& options) -> BotMaker {
            const Limits limits = read_limits(options);
            EvaluatorMaker evaluator = read_named_evaluator(options);
            if (const neural::ModelPtr model = neural::read_model_if_given(options)) {
              if (evaluator) options.refuse("give a model or an evaluator, not both");
              evaluator = evaluator_of(model);
            }
            return [limits, evaluator] { return std::make_unique<Searcher>(limits, evaluator); };
          }};
}

}  // namespace pierule::alphabeta
