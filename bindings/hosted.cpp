// Games whose rules are written in Python. The package's `Host` speaks for them.

#include <unordered_map>

#include "bindings/handles.hpp"
#include "pierule/core/adapter.hpp"
#include "pierule/core/text.hpp"

namespace pierule::python {
namespace {

struct Node {
  py::object position;
  std::vector<Move> moves;
  std::vector<double> odds;
};

class HostedRules {
 public:
  struct State : Status {
    std::shared_ptr<const Node> node;
    Colour last_mover = Colour::Zero;
  };

  HostedRules(const py::object& host, const Traits& traits) : host_(share(host)), traits_(traits) {}

  Traits traits() const { return traits_; }

  State start() const {
    State state;
    arrive(state, host_->attr("start")());
    return state;
  }

  static void moves(const State& state, MoveList& list) {
    for (const Move move : state.node->moves) list.add(move);
  }

  void play(State& state, Move move) const {
    check_signals();
    arrive(state, host_->attr("after")(state.node->position, move));
  }

  static double chance(const State& state, Move move) {
    const std::vector<Move>& moves = state.node->moves;
    return state.node->odds.at(std::find(moves.begin(), moves.end(), move) - moves.begin());
  }

  float evaluate(const State& state) const {
    if (!traits_.evaluated) return 0;
    return py::cast<float>(host_->attr("evaluate")(state.node->position));
  }

  Key key(const State& state) const {
    const auto halves =
        py::cast<std::array<std::uint64_t, 2>>(host_->attr("key")(state.node->position));
    return {halves[0], halves[1]};
  }

  std::string move_name(Move move) const {
    return py::cast<std::string>(host_->attr("name")(move));
  }

  Scene scene(const State& state) const {
    const py::object shown = host_->attr("show")(state.node->position);
    if (py::isinstance<Position>(shown)) return shown.cast<const Position&>().state->scene();
    Scene scene;
    scene.notes = shown.cast<std::vector<std::string>>();
    return scene;
  }

 protected:
  static void arrive(State& state, const py::object& report) {
    auto [position, to_move, outcome, moves, odds] =
        report.cast<std::tuple<py::object, int, int, std::vector<Move>, std::vector<double>>>();
    state.node = share(Node{std::move(position), std::move(moves), std::move(odds)});
    state.to_move = static_cast<Colour>(to_move);
    state.outcome = static_cast<Outcome>(outcome);
    if (state.to_move == ~state.last_mover) {
      state.last_mover = state.to_move;
      ++state.turn;
    }
  }

  std::shared_ptr<const py::object> host_;
  Traits traits_;
};

/// A variant, whose positions are states of a base game. It passes on what that game knows of them,
/// as far as the variant's own rules allow the moves.
class VariantRules : public HostedRules {
 public:
  using HostedRules::HostedRules;

  Move urgent_move(const State& state, const History& /*history*/) const {
    return traits_.threats ? allowed(state, base(state).urgent_move()) : no_move;
  }

  Move sensible_move(const State& state, Move last, Random& random,
                     const History& /*history*/) const {
    constexpr int tries = 8;
    const auto known = base_moves_->find(last);
    const Move before = known != base_moves_->end() ? known->second : no_move;
    for (int i = 0; i < tries; ++i) {
      const Move move = allowed(state, base(state).sensible_move(before, random));
      if (move != no_move) return move;
    }
    std::vector<Move> moves = state.node->moves;
    std::erase_if(moves, [&](Move move) { return advice(state, move, {}) == Advice::Harmful; });
    if (moves.empty()) moves = state.node->moves;
    return moves[random.below(static_cast<int>(moves.size()))];
  }

  Advice advice(const State& state, Move move, const History& /*history*/) const {
    return base(state).advice(in_base(state, move));
  }

  bool noisy(const State& state, Move move) const {
    return base(state).noisy(in_base(state, move));
  }

  static bool network(const State& state, Colour colour, Network& network) {
    const bool found = base(state).network(colour, network);
    network.pure = false;
    return found;
  }

 private:
  /// The node keeps it alive.
  static const pierule::State& base(const State& state) {
    return *state.node->position.attr("_position").cast<const Position&>().state;
  }

  Move in_base(const State& state, Move move) const {
    if (const auto known = base_moves_->find(move); known != base_moves_->end()) {
      return known->second;
    }
    const Move found = base(state).parse_move(move_name(move));
    return (*base_moves_)[move] = found;
  }

  /// The variant's own number for a move of the base game; `no_move` if the variant bars it.
  Move allowed(const State& state, Move base_move) const {
    if (base_move == no_move) return no_move;
    const auto found = std::ranges::find(state.node->moves, base_move,
                                         [&](Move move) { return in_base(state, move); });
    return found != state.node->moves.end() ? *found : no_move;
  }

  /// By the variant's numbers. The GIL guards it.
  std::shared_ptr<std::unordered_map<Move, Move>> base_moves_ =
      std::make_shared<std::unordered_map<Move, Move>>();
};

template <class R>
GameHandle adapt(const py::object& host, const Traits& traits, Options& options) {
  return {std::make_shared<detail::GameAdapter<R>>(R(host, traits), options)};
}

/// `attributes` are the game's own settings. They are recorded, but cannot be overridden here.
GameHandle host_game(const py::object& host, const std::string& name, const Overrides& attributes,
                     const Overrides& overrides) {
  Spec spec{name, overrides};
  for (const auto& [key, value] : attributes) {
    if (Options(spec).given(key)) {
      throw SpecError(name + ": " + quote(key) + " belongs to the class, so give it to that");
    }
    spec.options.emplace_back(key, value);
  }
  Options options(spec);
  for (const auto& [key, value] : attributes) options.text(key, "", "any", "set by the class");

  Traits traits{.move_space = host.attr("move_space").cast<Move>(),
                .max_branching = host.attr("max_branching").cast<int>(),
                .default_limit = host.attr("limit").cast<std::uint32_t>(),
                .dice = host.attr("dice").cast<bool>(),
                .evaluated = host.attr("evaluated").cast<bool>(),
                .hosted = true};
  if (host.attr("base").is_none()) return adapt<HostedRules>(host, traits, options);

  const Traits& base = host.attr("base").cast<const GameHandle&>().game->traits();
  traits.threats = base.threats;
  traits.trusted = base.trusted && !host.attr("new_goal").cast<bool>();
  traits.ordered = base.ordered;
  traits.tactical = base.tactical;
  traits.sensible = base.sensible;
  return adapt<VariantRules>(host, traits, options);
}

}  // namespace

void bind_hosted(py::module_& module) { module.def("host_game", host_game); }

}  // namespace pierule::python
