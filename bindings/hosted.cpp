// Games whose rules are written in Python. The package's `Host` speaks for them.

#include "bindings/handles.hpp"
#include "pierule/core/adapter.hpp"
#include "pierule/core/text.hpp"

namespace pierule::python {
namespace {

/// Shares something that holds Python objects. A searcher may let go of it on any thread.
template <class T>
std::shared_ptr<const T> share(T value) {
  return {new T(std::move(value)), [](const T* last) {
            if (Py_IsInitialized() == 0) return;  // The GIL can no longer be had.
            const py::gil_scoped_acquire acquired;
            delete last;
          }};
}

struct Node {
  py::object position;
  std::vector<Move> moves;
  std::vector<double> odds;
};

template <bool Evaluated>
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

  float evaluate(const State& state) const
    requires Evaluated
  {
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

 private:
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

template <bool Evaluated>
GameHandle adapt(const py::object& host, const Traits& traits, Options& options) {
  using Rules = HostedRules<Evaluated>;
  return {std::make_shared<detail::GameAdapter<Rules>>(Rules(host, traits), options)};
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

  const Traits traits{.move_space = host.attr("move_space").cast<Move>(),
                      .max_branching = host.attr("max_branching").cast<int>(),
                      .default_limit = host.attr("limit").cast<std::uint32_t>(),
                      .dice = host.attr("dice").cast<bool>(),
                      .hosted = true};
  return host.attr("evaluated").cast<bool>() ? adapt<true>(host, traits, options)
                                             : adapt<false>(host, traits, options);
}

}  // namespace

void bind_hosted(py::module_& module) { module.def("host_game", host_game); }

}  // namespace pierule::python
