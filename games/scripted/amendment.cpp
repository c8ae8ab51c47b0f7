// A stone game with a script that bars moves or adds a goal. The script sees the base game's
// stones.

#include "pierule/core/adapter.hpp"
#include "pierule/games/common/layouts.hpp"
#include "pierule/games/scripted/games.hpp"

namespace pierule::scripted {
namespace {

/// A state of the base game that copies like a value, and reuses its memory.
class Held {
 public:
  explicit Held(std::unique_ptr<pierule::State> state) : state_(std::move(state)) {}
  Held(const Held& other) : state_(other->clone()) {}
  Held& operator=(const Held& other) {
    if (this != &other) state_->assign(*other.state_);
    return *this;
  }

  pierule::State* operator->() { return state_.get(); }
  const pierule::State* operator->() const { return state_.get(); }

 private:
  std::unique_ptr<pierule::State> state_;
};

class AmendedRules {
 public:
  struct State : Status {
    Held base;
    Sheet sheet;
    std::array<Plane, 3> shown = {};  ///< What `sheet` has of each owner.
    std::string_view ending = {};     ///< If the amendment ended the game.
  };

  AmendedRules(std::shared_ptr<const Script> script, GamePtr base)
      : script_(std::move(script)),
        base_(std::move(base)),
        layout_(base_->layout()),
        filters_(script_->defines(Entry::Allows)),
        symmetries_(script_->lawful(layout_->symmetries)),
        planes_{place_of({"stones", Colour::Zero}), place_of({"stones", Colour::One}),
                place_of({"holes"})} {}

  Traits traits() const {
    Traits traits = base_->traits();
    --traits.move_space;  // These had room for `swap`.
    --traits.max_branching;
    traits.symmetries = count_keeping_colours(symmetries_);
    traits.trusted = traits.trusted && !script_->defines(Entry::Result);
    traits.hosted = script_->interpreted;
    traits.surcharge = script_->surcharge() / 4;
    return traits;
  }

  State start(History& history) const {
    State state{{}, Held(base_->start()), script_->start};
    show_stones(state);
    hand_over(state, history);
    return state;
  }

  void moves(const State& state, MoveList& list, const History& history) const {
    state.base->moves(list);
    if (!filters_) return;
    Call& call = prepared(state);
    const Move* const kept = std::remove_if(
        list.begin(), list.end(), [&](Move move) { return !allows(call, state, move, history); });
    while (list.end() != kept) list.remove_at(list.size() - 1);
  }

  Move random_move(const State& state, Random& random, const History& history) const {
    return drawn(state, random, history, [&] { return state.base->random_move(random); });
  }

  Move sensible_move(const State& state, Move last, Random& random, const History& history) const {
    return drawn(state, random, history, [&] { return state.base->sensible_move(last, random); });
  }

  Move urgent_move(const State& state, const History& history) const {
    const Move move = state.base->urgent_move();
    return move != no_move && allows(prepared(state), state, move, history) ? move : no_move;
  }

  void play(State& state, Move move, History& history) const {
    history.push_back(move);
    if (history.size() > longest_game) fault(std::nullopt, state.sheet, history);
    state.base->play(move);
    show_stones(state);
    describe(move, state.sheet);
    if (script_->defines(Entry::Play) && state.sheet.numbers[Target] != nowhere) {
      ask(Entry::Play, state, history);
      state.sheet.numbers = Call::of_this_thread().sheet.numbers;
    }
    if (script_->defines(Entry::Result)) {
      state.outcome = outcome_of(ask(Entry::Result, state, history));
      if (state.over()) state.ending = "amendment";
    }
    hand_over(state, history);
  }

  static bool depends_on_history(const State& state, const History& /*history*/) {
    return state.base->depends_on_history();
  }
  static float evaluate(const State& state) { return state.base->evaluate(); }
  static bool noisy(const State& state, Move move) { return state.base->noisy(move); }
  static Advice advice(const State& state, Move move, const History& /*history*/) {
    return state.base->advice(move);
  }
  static bool network(const State& state, Colour colour, Network& network) {
    const bool found = state.base->network(colour, network);
    network.pure = false;
    return found;
  }

  Key key(const State& state) const {
    Key key = state.base->key();
    script_->add_counters(key, state.sheet);
    return key;
  }

  void features(const State& state, Features& features) const {
    constexpr std::size_t added_by_adapter = 6;
    const Features& base = features_of(state);
    for (std::size_t i = 0; i < base.planes().size(); ++i) {
      const Field& field = layout_->fields.planes[i];
      features.plane(field.name, base.planes()[i], field.owner, field.direction);
    }
    for (std::size_t i = 0; i + added_by_adapter < base.counters().size(); ++i) {
      const Field& field = layout_->fields.counters[i];
      features.counter(field.name, base.counters()[i], field.owner);
    }
    script_->write_counters(state.sheet, features);
    features.counter("(the base game is over)", state.base->over());
  }

  void transform(State& state, const Symmetry& symmetry) const {
    state.base = Held(state.base->image(symmetry));
    script_->transform(state.sheet, symmetry);
    for (Plane& cells : state.shown) cells = symmetry(cells);
    if (symmetry.exchanges_colours) std::swap(state.shown[0], state.shown[1]);
  }

  Layout layout() const {
    return {.grid = layout_->grid,
            .adjacency = layout_->adjacency,
            .terrain = layout_->terrain,
            .symmetries = symmetries_,
            .load_smaller = script_->load_smaller};
  }

  MoveShape shape(Move move) const { return layout_->moves[move]; }
  std::string move_name(Move move) const { return base_->move_name(move); }

  std::vector<std::string> goals() const {
    std::vector<std::string> goals = base_->goals();
    if (script_->defines(Entry::Result)) goals.emplace_back("amendment");
    if (filters_) goals.emplace_back("no move allowed");
    return goals;
  }
  static std::string_view ending(const State& state) {
    return state.ending.empty() ? state.base->ending() : state.ending;
  }

  std::string explain(const Conventions& conventions) const {
    const std::string text = base_->explain() + ' ' + script_->rules_in_words;
    return conventions.misere ? text + " Misère: whoever would win by these rules loses." : text;
  }

  Scene scene(const State& state) const {
    Scene scene = state.base->scene();
    script_->draw_counters(state.sheet, scene);
    return scene;
  }

 private:
  static constexpr int tries = 8;

  /// -1 if the base game has no such plane.
  int place_of(const Field& field) const {
    const std::vector<Field>& planes = layout_->fields.planes;
    const auto found = std::ranges::find(planes, field);
    return found == planes.end() ? -1 : static_cast<int>(found - planes.begin());
  }

  static const Features& features_of(const State& state) {
    thread_local Features features;
    state.base->features(features);
    return features;
  }

  void show_stones(State& state) const {
    const std::span<const Plane> planes = features_of(state).planes();
    for (int owner = 0; owner <= neutral; ++owner) {
      if (planes_[owner] < 0) continue;
      const Plane& now = planes[planes_[owner]];
      for (const Cell cell : now ^ state.shown[owner]) {
        Content& content = state.sheet.cells[cell];
        if (now.has(cell) || content == owner)
          content = now.has(cell) ? static_cast<Content>(owner) : empty;
      }
      state.shown[owner] = now;
    }
  }

  void describe(Move move, Sheet& sheet) const {
    const MoveShape& shape = layout_->moves[move];
    sheet.numbers[Kind] = shape.target == no_cell ? -1 : 0;
    sheet.numbers[Source] = shape.source == no_cell ? nowhere : shape.source;
    sheet.numbers[Target] = shape.target == no_cell ? nowhere : shape.target;
  }

  [[noreturn, gnu::cold]] void fault(std::optional<Entry> entry, const Sheet& sheet,
                                     const History& history) const {
    fail(*script_, entry, sheet, history, [&](Move move) { return move_name(move); });
  }

  Call& prepared(const State& state) const {
    Call& call = Call::of_this_thread();
    script_->prepare(call, state.sheet);
    call.sheet.numbers[Written] = 0;
    return call;
  }

  std::int32_t ask(Entry entry, const State& state, const History& history) const {
    const std::int32_t answer = script_->run(prepared(state), entry);
    if (answer == Failed) fault(entry, state.sheet, history);
    return answer;
  }

  /// `call` was prepared for the state, and is left so. A pass is always allowed.
  bool allows(Call& call, const State& state, Move move, const History& history) const {
    if (!filters_ || layout_->moves[move].target == no_cell) return true;
    describe(move, call.sheet);
    const std::int32_t answer = script_->run(call, Entry::Allows);
    if (answer == Failed) {
      Sheet sheet = state.sheet;
      describe(move, sheet);
      fault(Entry::Allows, sheet, history);
    }
    if (call.sheet.numbers[Written] != 0) prepared(state);
    return answer != 0;
  }

  /// A few draws from the base game nearly always find a move, and spare the list. Gives `no_move`
  /// if none is allowed.
  template <class Draw>
  Move drawn(const State& state, Random& random, const History& history, Draw draw) const {
    Call& call = prepared(state);
    for (int i = 0; i < tries; ++i) {
      if (const Move move = draw(); allows(call, state, move, history)) return move;
    }
    thread_local MoveList list(0);
    if (list.capacity() < base_->traits().max_branching) list = base_->move_list();
    moves(state, list, history);
    return list.empty() ? no_move : list.pick(random);
  }

  void hand_over(State& state, const History& history) const {
    state.to_move = state.base->to_move();
    state.turn = state.base->turn();
    state.sheet.numbers[Mover] = static_cast<int>(state.to_move);
    if (!state.over()) state.outcome = state.base->outcome();
    Random random(0);
    if (!state.over() && filters_ && random_move(state, random, history) == no_move) {
      state.outcome = win_for(~state.to_move);
      state.ending = "no move allowed";
    }
  }

  std::shared_ptr<const Script> script_;
  GamePtr base_;
  const Layout* layout_;
  bool filters_;
  std::vector<Symmetry> symmetries_;
  std::array<int, 3> planes_;  ///< The base game's plane for each owner.
};

}  // namespace

GamePtr make_amended_game(std::shared_ptr<const Script> script, GamePtr base, Options& options) {
  return std::make_shared<detail::GameAdapter<AmendedRules>>(
      AmendedRules(std::move(script), std::move(base)), options);
}

}  // namespace pierule::scripted
