#include "pierule/search/solver/solver.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>

#include "pierule/core/error.hpp"
#include "pierule/search/parallel.hpp"
#include "pierule/search/solver/connection/solver.hpp"
#include "pierule/search/solver/iteration.hpp"
#include "pierule/search/solver/prover.hpp"
#include "pierule/search/solver/race.hpp"
#include "pierule/search/solver/retrograde.hpp"

namespace pierule::solver {
namespace {

constexpr std::size_t least_memory = 1'000'000;

std::unique_ptr<State> after(const State& state, Move move) {
  std::unique_ptr<State> child = state.clone();
  child->play(move);
  return child;
}

/// The rest is for lines of play, move lists and the threads' stacks.
std::size_t for_tables(std::size_t memory, int threads) {
  return memory - memory / 16 - std::min(memory / 4, std::size_t{600'000} * (threads - 1));
}

Bounds exactly(double value) { return {value, value}; }

/// What two proofs say together.
Bounds both(Bounds a, Bounds b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

/// The value of a choice between two moves.
Bounds better(Bounds a, Bounds b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }

/// Whether a game that fills the board is decided by its goals alone.
bool fills_in_time(const State& state) {
  if (state.game().conventions().misere) return false;
  // Swap is a move too, and colour 0's list does not show it yet.
  const bool swap_ahead = state.may_swap() && state.to_move() == Colour::Zero;
  MoveList moves = state.game().move_list();
  state.moves(moves);
  Race race;
  const auto left = state.race(race)
                        ? std::ranges::count(race.owners, Colour::Chance) + int{state.may_swap()}
                        : moves.size() + int{swap_ahead};
  return std::cmp_greater_equal(state.moves_left(), left);
}

bool is_pure_connection(const State& state) {
  return connection::Solver::suits(state) && fills_in_time(state);
}

/// A state whose value is wanted: the root, or what follows one of its moves.
struct Target {
  std::unique_ptr<State> state;
  Move move = no_move;
  Key key = {};
  Bounds bounds = {};
  ByPlayer<int> searched = {};  ///< How far ahead each player has been found to have no win.
};

/// One call of `solve`. It chooses the methods, and shares the budgets among them.
class Job {
 public:
  Job(const State& state, const Request& request, const std::stop_token& stop)
      : game_(state.game()),
        deadline_(request.seconds, stop),
        most_nodes_(std::min(request.nodes.value_or(countless), countless)),
        crew_(request.nodes ? 1 : thread_count(request.threads, game_.traits()), deadline_,
              solution_.nodes),
        memory_(for_tables(request.memory, crew_.threads())),
        model_(request.model),
        hero_(state.to_move() == Colour::Chance ? Player::First : state.player()) {
    const Identity identity(game_);
    targets_.push_back({state.clone()});
    if (!limit_is_a_rule(game_)) root().state->lift_limit();
    root().key = identity.forgetting(*root().state);
    MoveList moves = game_.move_list();
    if (request.each_move) root().state->moves(moves);
    for (const Move move : moves) {
      std::unique_ptr<State> child = after(*root().state, move);
      const Key key = identity.forgetting(*child, root().key, move);
      targets_.push_back({std::move(child), move, key});
    }
    for (Target& target : targets_) {
      if (target.state->over()) target.bounds = exactly(payoff(*target.state, hero_));
    }
  }

  Solution run() {
    try {
      choose_method();
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;  // What is proven stands.
    }
    solution_.player = hero_;
    solution_.bounds = root().bounds;
    for (const Target& target : targets_ | std::views::drop(1)) {
      solution_.moves.emplace_back(target.move, target.bounds);
    }
    if (!game_.traits().dice || root().state->over()) {
      if (root().bounds.low == 1 || root().bounds.high < 1) {
        solution_.win_probability = root().bounds.low == 1 ? 1 : 0;
      }
    }
    if (!settled() || !solution_.win_probability) solution_.ran_out = shortage();
    return solution_;
  }

 private:
  Target& root() { return targets_.front(); }

  bool settled() const { return std::ranges::all_of(targets_, &Bounds::settled, &Target::bounds); }

  /// How many more nodes would pass the budget.
  std::uint64_t nodes_left() const {
    return most_nodes_ + 1 - std::min(solution_.nodes, most_nodes_ + 1);
  }

  bool spent() { return nodes_left() == 0 || deadline_.expired(); }

  /// A search that goes on after the graph did not fit is ended by the time or the nodes.
  std::string_view shortage() {
    if (deadline_.expired()) return "time";
    if (nodes_left() == 0) return "nodes";
    if (out_of_memory_) return "memory";
    return game_.traits().dice ? "precision" : "depth";
  }

  void choose_method() {
    const Traits& traits = game_.traits();
    if (root().state->over()) {
      solution_.method = "the rules";
    } else if (traits.dice) {
      by_iteration();
    } else if (is_pure_connection(*root().state)) {
      by_connections();
    } else if (RaceSolver::suits(*root().state) && fills_in_time(*root().state)) {
      by_race();
    } else {
      const bool loopy = traits.default_limit > 0 && !traits.remembers;
      if (loopy && by_graph()) return;
      by_search();
    }
  }

  /// Lets the moves' values speak for the root's.
  void back_up() {
    if (targets_.size() == 1) return;
    Bounds best = exactly(-1);
    for (Target& target : targets_ | std::views::drop(1)) {
      target.bounds.high = std::min(target.bounds.high, root().bounds.high);
      best = better(best, target.bounds);
    }
    root().bounds = both(root().bounds, best);
  }

  void by_connections() {
    solution_.method = "connection search";
    connection::Solver solver(memory_, crew_.threads());
    for (Target& target : targets_) {
      const auto twin = std::ranges::find_if(targets_, [&](const Target& other) {
        return other.key == target.key && other.state->swapped() == target.state->swapped();
      });
      if (!target.bounds.settled()) {
        target.bounds = &*twin == &target ? connect(solver, *target.state) : twin->bounds;
      }
      back_up();
    }
    solution_.nodes += solver.nodes();
  }

  Bounds connect(connection::Solver& solver, const State& state) {
    if (state.over()) return exactly(payoff(state, hero_));
    const double sign = state.player() == hero_ ? 1 : -1;
    if (!state.may_swap()) {
      const std::uint64_t most = most_nodes_ - std::min(solution_.nodes, most_nodes_);
      const std::optional<Colour> winner = solver.winner(state, deadline_, most);
      return winner ? exactly(*winner == state.to_move() ? sign : -sign) : Bounds{};
    }
    // One of the colours wins, and whoever is offered the swap may have either.
    if (state.to_move() == Colour::One) return exactly(sign);

    MoveList moves = game_.move_list();
    state.moves(moves);
    solution_.nodes += moves.size();
    Bounds best = exactly(-1);
    for (const Move move : moves) {
      const Bounds value = connect(solver, *after(state, move));
      best = better(best, sign > 0 ? value : -value);
    }
    return sign > 0 ? best : -best;
  }

  /// A search by proof numbers has a small share, since it finds short wins on wide boards.
  void by_race() {
    RaceSolver racer(*root().state, memory_ - memory_ / 8, crew_);
    Prover prover(game_, memory_ / 8, crew_, model_);
    for (std::uint64_t quota = 16 * first_quota; !settled() && !spent(); quota += quota / 2) {
      for (Target& target : targets_) {
        if (!target.bounds.settled())
          target.bounds = both(target.bounds, race(racer, *target.state, quota));
        back_up();
      }
      if (!settled() && !spent()) search(prover, quota / 256);
    }
    solution_.method = "threat search";
  }

  Bounds race(RaceSolver& racer, const State& state, std::uint64_t quota) {
    if (state.over()) return exactly(payoff(state, hero_));
    const auto for_hero = [&](Bounds bounds) { return state.player() == hero_ ? bounds : -bounds; };
    if (state.may_swap() && state.to_move() == Colour::Zero) {
      MoveList moves = game_.move_list();
      state.moves(moves);
      Bounds best = exactly(-1);
      for (const Move move : moves)
        best = better(best, for_hero(race(racer, *after(state, move), quota)));
      return for_hero(best);
    }
    const Bounds bounds = racer.bounds(state, std::min(quota, nodes_left()));
    if (!state.may_swap()) return for_hero(bounds);
    // Whoever is offered the swap may have either colour.
    const Bounds choice = better(bounds, -bounds);
    return for_hero({std::max(choice.low, 0.0), choice.high});
  }

  void by_search() {
    Prover prover(game_, memory_, crew_, model_);
    for (std::uint64_t quota = first_quota; search(prover, quota);) quota += quota / 4;
  }

  /// Searches on for about `quota` nodes, and says whether more would be of use.
  bool search(Prover& prover, std::uint64_t quota) {
    solution_.method = "proof-number search";
    const auto open =
        std::ranges::count(targets_, false, [](auto& t) { return t.bounds.settled(); });
    const std::uint64_t share = 1 + quota / std::max<std::uint64_t>(open, 1);
    bool more = false;
    for (Target& target : targets_) {
      for (const Player attacker : {hero_, ~hero_}) {
        const bool unanswered = attack(prover, target, attacker, share);
        more |= unanswered;
        // Without a horizon the first answer is sure to come, and it often holds the second.
        if (unanswered && !deepens()) break;
      }
      back_up();
    }
    prover.change_style();
    return more && !settled() && !spent();
  }

  /// Whether lines can be so long that the search should look for short wins first.
  bool deepens() const { return game_.traits().default_limit > 0 || game_.traits().remembers; }

  /// Asks whether a player wins. Gives true if the quota or a budget ran out first.
  bool attack(Prover& prover, Target& target, Player attacker, std::uint64_t quota) {
    const std::uint64_t last = solution_.nodes + std::min(quota, nodes_left());
    const auto turned = [&](Bounds bounds) { return attacker == hero_ ? bounds : -bounds; };
    int& searched = target.searched[attacker];
    while (!target.bounds.settled() && turned(target.bounds).high > 0 &&
           searched < Prover::farthest) {
      if (solution_.nodes >= last || deadline_.expired()) return true;
      const int horizon =
          deepens() ? std::min(searched + 1 + searched / 4, Prover::farthest) : Prover::farthest;
      const Prover::Answer answer =
          prover.attack(*target.state, target.key, attacker, horizon, last - solution_.nodes);
      target.bounds = both(target.bounds, turned(answer.bounds));
      if (answer.finished) searched = horizon;
    }
    return false;
  }

  /// Builds the graph in turns with a forward search, which may find a win long before the graph
  /// is complete. Gives false if the graph does not fit.
  bool by_graph() {
    try {
      Allowance allowance(memory_ - memory_ / 8);
      Graph graph(*root().state, hero_, allowance);
      auto prover = std::make_unique<Prover>(game_, memory_ / 8, crew_, model_);
      for (std::uint64_t quota = first_quota;; quota += quota / 4) {
        search(*prover, quota / 2);
        if (settled() || spent()) return true;
        if (graph.explore(std::min(quota, nodes_left()), deadline_, solution_.nodes)) break;
      }
      prover.reset();
      allowance.give_back(memory_ / 8);
      solution_.method = "retrograde analysis";
      learn(retrograde(graph, nodes_of_targets(graph), allowance, deadline_));
      return true;
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;
      return false;
    }
  }

  void by_iteration() {
    solution_.method = "value iteration";
    Allowance allowance(memory_);
    Graph graph(*root().state, hero_, allowance);
    if (!graph.explore(nodes_left(), deadline_, solution_.nodes)) return;
    // Looking up a move is this much quicker than playing it.
    const std::uint64_t moves_a_node = game_.traits().hosted ? 1024 : 16;
    const Toll toll{solution_.nodes, most_nodes_, 1 + graph.edge_count() / moves_a_node};
    const Expectations found =
        iterate(graph, nodes_of_targets(graph), 0, allowance, deadline_, toll);
    learn(found.bounds);
    Bounds draws_lost = root().bounds;
    if (found.draws_matter) {
      draws_lost = iterate(graph, {Graph::root}, -1, allowance, deadline_, toll).bounds.front();
    }
    if (const auto value = draws_lost.value()) solution_.win_probability = (1 + *value) / 2;
  }

  std::vector<Node> nodes_of_targets(const Graph& graph) const {
    std::vector<Node> nodes{Graph::root};
    for (const auto edge : graph.edges(Graph::root) | std::views::take(targets_.size() - 1)) {
      nodes.push_back(graph.target(edge));
    }
    return nodes;
  }

  void learn(const std::vector<Bounds>& bounds) {
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      targets_[i].bounds = both(targets_[i].bounds, bounds[i]);
    }
  }

  static constexpr std::uint64_t first_quota = 4096;
  static constexpr std::uint64_t countless = std::numeric_limits<std::int64_t>::max();

  const Game& game_;
  Deadline deadline_;
  std::uint64_t most_nodes_;
  Solution solution_;
  Crew crew_;
  std::size_t memory_;
  EvaluatorMaker model_;
  Player hero_;
  std::vector<Target> targets_;
  bool out_of_memory_ = false;
};

}  // namespace

Solution solve(const State& state, const Request& request, const std::stop_token& stop) {
  if (request.memory < least_memory) throw InputError("the solver needs at least 1 MB of memory");
  const auto start = std::chrono::steady_clock::now();
  Solution solution = Job(state, request, stop).run();
  solution.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return solution;
}

double node_cost(const State& state) {
  const Traits& traits = state.game().traits();
  if (traits.hosted) {  // Each new position has its moves listed at once.
    MoveList moves = state.game().move_list();
    state.moves(moves);
    return 10 + 0.7 * static_cast<double>(moves.size());
  }
  if (traits.dice || traits.remembers) return 0.13;
  const auto cells = static_cast<double>(state.scene().cells.size());
  if (RaceSolver::suits(state) && fills_in_time(state)) return 0.2;
  // A canonical key turns the board by each symmetry.
  if (!is_pure_connection(state)) return 0.1 + 0.01 * traits.symmetries * std::sqrt(cells);
  Network network;
  state.network(Colour::Zero, network);
  return cells * cells * (network.sides.size() == 3 ? 0.03 : 0.015);
}

}  // namespace pierule::solver
