// A whole game from a script: the order of play, dice and passes around the designer's functions.

#include <atomic>

#include "pierule/core/adapter.hpp"
#include "pierule/games/common/layouts.hpp"
#include "pierule/games/common/turns.hpp"
#include "pierule/games/scripted/games.hpp"

namespace pierule::scripted {
namespace {

/// A number that no other state of the process has.
std::uint64_t fresh_stamp() {
  static std::atomic<std::uint64_t> threads = 0;
  thread_local std::uint64_t last = ++threads << 40;
  return ++last;
}

/// Keeps the first of equal moves.
void drop_repeats(Call& call, Move move_space) {
  const std::span moves(call.moves.data(), call.move_count);
  unsigned falls = 0;
  for (std::size_t i = 1; i < moves.size(); ++i) falls += unsigned{moves[i] <= moves[i - 1]};
  if (falls == 0) return;
  thread_local std::vector<std::uint8_t> marks;
  if (marks.size() < move_space) marks.resize(move_space);
  std::uint8_t* const seen = marks.data();
  int kept = 0;
  for (const Move move : moves) {
    moves[kept] = move;
    kept += int{std::exchange(seen[move], 1) == 0};
  }
  for (const Move move : moves.first(kept)) seen[move] = 0;
  call.move_count = kept;
}

class BoardRules {
 public:
  struct State : Status {
    TurnCount count;
    bool stranded = false;    ///< Whether the game ended for want of a move.
    std::uint64_t stamp = 0;  ///< By which a thread knows that it has this state's moves at hand.
    Sheet sheet;
  };

  BoardRules(std::shared_ptr<const Script> script, Equipment equipment, const Turns& turns)
      : script_(std::move(script)),
        gear_(std::move(equipment)),
        numbers_(script_->grid, gear_.actions, gear_.faces),
        turns_(turns),
        judges_(script_->defines(Entry::Result)),
        symmetries_(
            script_->lawful(symmetries_keeping(script_->grid, gear_.homes, turns.colour_blind()))) {
  }

  Traits traits() const {
    return {.move_space = numbers_.end(),
            .max_branching = std::min(static_cast<int>(numbers_.end()), most_moves + 1),
            .default_limit = gear_.default_limit,
            .symmetries = count_keeping_colours(symmetries_),
            .dice = has_dice(),
            .evaluated = script_->defines(Entry::Evaluate),
            .hosted = script_->interpreted,
            .surcharge = script_->surcharge()};
  }

  State start(History& history) const {
    State state{{}, {}, false, 0, script_->start};
    offer(state, gear_.throws_each_turn, history);
    return state;
  }

  void moves(const State& state, MoveList& list, const History& history) const {
    if (state.to_move == Colour::Chance) {
      for (Move move = numbers_.first_throw(); move < numbers_.end(); ++move) list.add(move);
      return;
    }
    const std::span<const Move> own = listed(state, history);
    for (const Move move : own) list.add(move);
    if (adds_pass(state, own)) list.add(numbers_.pass());
  }

  double chance(const State& /*state*/, Move move) const {
    return gear_.odds[move - numbers_.first_throw()];
  }

  Move random_move(const State& state, Random& random, const History& history) const {
    if (state.to_move == Colour::Chance) {
      Move move = numbers_.first_throw();
      for (double left = random.fraction(); move + 1 < numbers_.end(); ++move) {
        left -= chance(state, move);
        if (left < 0) break;
      }
      return move;
    }
    const std::span<const Move> own = listed(state, history);
    const auto count = static_cast<int>(own.size());
    const int drawn = random.below(count + int{adds_pass(state, own)});
    return drawn < count ? own[drawn] : numbers_.pass();
  }

  void play(State& state, Move move, History& history) const {
    history.push_back(move);
    if (history.size() > longest_game) fault(std::nullopt, state.sheet, history);
    auto& numbers = state.sheet.numbers;
    state.to_move = static_cast<Colour>(numbers[Mover]);
    if (move > numbers_.pass()) {
      numbers[Face] = gear_.faces[move - numbers_.first_throw()];
      return offer(state, false, history);
    }

    const auto [action, source, target] = numbers_.parts(move);
    numbers[Kind] = action;
    numbers[Source] = source == no_cell ? nowhere : source;
    numbers[Target] = target == no_cell ? nowhere : target;
    const bool passed = move == numbers_.pass();
    const bool declined = passed && numbers[Made] == 0;
    numbers[Passes] = declined && state.count.made == 0 ? std::min(numbers[Passes] + 1, 2) : 0;
    numbers[GoesOn] = 0;
    numbers[Rolls] = has_dice() ? 0 : -1;
    Call& call = Call::of_this_thread();
    if (!passed) {
      ask(call, Entry::Play, state.sheet, history);
      script_->copy(call.sheet, state.sheet);
    }
    const bool spares_dagger = declined && state.count.made > 0;  // The rules know no such pass.
    if (judges_ && !spares_dagger)
      state.outcome = outcome_of(ask(call, Entry::Result, state.sheet, history));
    if (!state.over() && numbers[Passes] == 2 && !has_dice()) state.outcome = Outcome::Draw;

    if (numbers[GoesOn] != 0 && !state.over()) {
      ++numbers[Made];
      return offer(state, numbers[Rolls] > 0, history);
    }
    end_own_turn(state, declined);
    if (!state.over()) offer(state, gear_.throws_each_turn, history);
  }

  static bool depends_on_history(const State& /*state*/, const History& /*history*/) {
    return false;
  }

  float evaluate(const State& state) const {
    if (!script_->defines(Entry::Evaluate)) return 0;
    const std::int32_t millionths = ask(Call::of_this_thread(), Entry::Evaluate, state.sheet, {});
    return 0.999e-6F * static_cast<float>(millionths);  // A guess stays short of a proof.
  }

  Key key(const State& state) const {
    const auto& numbers = state.sheet.numbers;
    Key key = key_of(std::array{numbers[Mover], numbers[Made], numbers[Passes], numbers[Face]});
    for (int cell = 0; cell < grid().span(); cell += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &state.sheet.cells[cell], sizeof word);
      key.add_word(word);
    }
    script_->add_counters(key, state.sheet);
    turns_.add_to(key, state, state.count);
    return key;
  }

  void features(const State& state, Features& features) const {
    std::array<Plane, Features::capacity> pieces;  // NOLINT: only those in use are cleared.
    std::fill_n(pieces.begin(), 4 * gear_.pieces.size(), Plane{});
    for (const Cell cell : grid().cells()) {  // Empty cells go where no owner's do.
      const Content content = state.sheet.cells[cell];
      pieces[content < 0 ? 3 : content].add(cell);
    }
    for (std::size_t kind = 0; kind < gear_.pieces.size(); ++kind) {
      const std::string& name = gear_.pieces[kind].name;
      for (const Colour colour : both_colours)
        features.plane(name, pieces[4 * kind + index(colour)], colour);
      features.plane(name, pieces[4 * kind + neutral]);
    }
    const auto& numbers = state.sheet.numbers;
    script_->write_counters(state.sheet, features);
    features.counter("(moves of its own turn)", numbers[Made] / 2.0);
    features.counter("(passes)", numbers[Passes]);
    turns_.describe(state, state.count, features);
    if (has_dice()) features.held("(thrower)", static_cast<Colour>(numbers[Mover]));
    for (std::size_t i = 0; i < gear_.faces.size(); ++i) {
      const auto move = static_cast<Move>(numbers_.first_throw() + i);
      features.counter(numbers_.shape(move).kind, numbers[Face] == gear_.faces[i]);
    }
  }

  void transform(State& state, const Symmetry& symmetry) const {
    script_->transform(state.sheet, symmetry);
    turns_.transform(state.count, symmetry);
    state.stamp = fresh_stamp();
  }

  Layout layout() const {
    Layout layout{.grid = grid(),
                  .adjacency = script_->touch,
                  .symmetries = symmetries_,
                  .load_smaller = script_->load_smaller};
    add_terrain(layout, "(home)", gear_.homes);
    for (Symmetry& symmetry : layout.symmetries) {
      for (Move move = 0; move < numbers_.end(); ++move)
        symmetry.moves.push_back(numbers_.image(move, symmetry));
    }
    return layout;
  }

  MoveShape shape(Move move) const { return numbers_.shape(move); }
  std::string move_name(Move move) const { return numbers_.name(move); }

  std::vector<std::string> goals() const {
    if (judges_) return {"win", "no move"};
    return {"no move"};
  }
  static std::string_view ending(const State& state) { return state.stranded ? "no move" : "win"; }

  std::string explain(const Conventions& conventions) const {
    std::string text = script_->rules_in_words;
    if (!turns_.single()) text += ' ' + turns_.sentence();
    return conventions.misere ? text + " Misère: whoever would win by these rules loses." : text;
  }

  Scene scene(const State& state) const {
    Scene scene = grid().scene();
    auto space = scene.cells.begin();
    for (const Cell cell : grid().cells()) {
      const bool first = gear_.homes[Colour::Zero].has(cell);
      if (first != gear_.homes[Colour::One].has(cell))
        space->owner = first ? Colour::Zero : Colour::One;
      ++space;
      const Content content = state.sheet.cells[cell];
      if (content == empty) continue;
      std::optional<Colour> owner;
      if ((content & 3) != neutral) owner = static_cast<Colour>(content & 3);
      scene.pieces.push_back({grid().point(cell), owner, gear_.pieces[content >> 2].label});
    }
    script_->draw_counters(state.sheet, scene);
    if (state.over()) return scene;
    if (const int face = state.sheet.numbers[Face]; face != nowhere)
      scene.notes.push_back("throw: " + std::to_string(face));
    if (!turns_.single()) scene.notes.push_back(turns_.note(state, state.count));
    return scene;
  }

 private:
  const Grid& grid() const { return script_->grid; }
  bool has_dice() const { return !gear_.faces.empty(); }

  [[noreturn, gnu::cold]] void fault(std::optional<Entry> entry, const Sheet& sheet,
                                     const History& history) const {
    fail(*script_, entry, sheet, history, [&](Move move) { return move_name(move); });
  }

  std::int32_t ask(Call& call, Entry entry, const Sheet& sheet, const History& history) const {
    script_->prepare(call, sheet);
    const std::int32_t answer = script_->run(call, entry);
    if (answer == Failed) fault(entry, sheet, history);
    return answer;
  }

  /// The moves that the script gives. They are good until the thread lists others.
  std::span<const Move> listed(const State& state, const History& history) const {
    Call& call = Call::of_this_thread();
    if (call.listed != state.stamp) {
      call.listed = call.move_count = 0;
      ask(call, Entry::Moves, state.sheet, history);
      drop_repeats(call, numbers_.end());
      call.listed = state.stamp;
    }
    return {call.moves.data(), static_cast<std::size_t>(call.move_count)};
  }

  /// For a mover who is stuck, or who may decline to use the dagger.
  bool adds_pass(const State& state, std::span<const Move> own) const {
    return own.empty() || (turns_.may_pass(state.count) && state.sheet.numbers[Made] == 0 &&
                           std::ranges::find(own, numbers_.pass()) == own.end());
  }

  /// Ends what the game calls a turn. `turns` may give the mover another, unless this was declined.
  void end_own_turn(State& state, bool declined) const {
    turns_.advance(state, state.count, declined, [] { return true; });
    auto& numbers = state.sheet.numbers;
    numbers[Mover] = static_cast<int>(state.to_move);
    numbers[Made] = 0;
    numbers[Face] = nowhere;
  }

  /// Hands the position to the dice or the mover. A turn that has begun ends where it cannot go on.
  void offer(State& state, bool throws, const History& history) const {
    state.stamp = fresh_stamp();
    if (throws) {
      state.to_move = Colour::Chance;
      state.sheet.numbers[Face] = nowhere;
      return;
    }
    if (!listed(state, history).empty()) return;
    const bool begun = state.sheet.numbers[Made] > 0;
    if (begun || state.count.made > 0) {
      end_own_turn(state, !begun);
      return offer(state, gear_.throws_each_turn, history);
    }
    const std::int32_t answer = ask(Call::of_this_thread(), Entry::Stuck, state.sheet, history);
    if (answer == MustPass) return;
    state.outcome = outcome_of(answer);
    state.stranded = true;
  }

  std::shared_ptr<const Script> script_;
  Equipment gear_;
  Numbering numbers_;
  Turns turns_;
  bool judges_;
  std::vector<Symmetry> symmetries_;
};

}  // namespace

GamePtr make_board_game(std::shared_ptr<const Script> script, Equipment equipment,
                        Options& options) {
  const Turns turns = Turns::read(options);
  return make_game(BoardRules(std::move(script), std::move(equipment), turns), options);
}

}  // namespace pierule::scripted
