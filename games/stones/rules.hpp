#pragma once

#include "pierule/games/common/lead.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/sense.hpp"
#include "pierule/games/stones/shortcut.hpp"

namespace pierule::stones {

/// Plays the game that a kit's parts make up.
template <int W>
class StoneRules {
  using Set = Bitboard<W>;

 public:
  using State = Position<W>;

  [[gnu::cold]] StoneRules(std::unique_ptr<const Kit<W>> kit, const State& setup,
                           const Design& design)
      : kit_(std::move(kit)),
        setup_(setup),
        pass_(kit_->move_space()),
        only_drops_(kit_->only_drops()),
        sees_threats_(!kit_->watched.empty() && kit_->has(Fact::Drops)),
        may_be_stuck_(may_be_stuck(*kit_)),
        endless_(!design.must_end()),
        judges_all_(kit_->has(Fact::LossCanWin) && !kit_->keeps(Promise::StonesStay)),
        shortcut_(Shortcut<W>::of(*kit_)),
        sense_(SensiblePlay<W>::of(*kit_)),
        sheet_(design, may_be_stuck_),
        smaller_(design.smaller()),
        symmetries_(symmetries_where(kit_->board.grid(), [&](const CellMap& map, bool exchanges) {
          const Symmetry symmetry{map, exchanges};
          return kit_->protocol->symmetric(symmetry) &&
                 std::ranges::all_of(kit_->parts,
                                     [&](const auto& part) { return part->symmetric(symmetry); });
        })) {}

  [[gnu::cold]] Traits traits() const {
    const Kit<W>& kit = *kit_;
    const int cells = kit.board.cells().count();
    int branching = 1;
    for (const auto& action : kit.actions) branching += action->moves_per_cell * cells;
    return {.move_space = pass_ + 1,
            .max_branching = branching,
            .default_limit = endless_ ? static_cast<std::uint32_t>(std::max(1000, 10 * cells)) : 0,
            .symmetries = static_cast<int>(
                std::ranges::count(symmetries_, false, &Symmetry::exchanges_colours)),
            .remembers = uses_history(),
            .threats = sees_threats_,
            .evaluated = kit.has(Fact::Evaluation),
            .trusted =
                !kit.has(Fact::Connection) && !kit.has(Fact::Misleading) &&
                (!kit.has(Fact::Score) || kit.has(Fact::MovingStones) || kit.has(Fact::Converts)),
            .sensible = sense_.has_value(),
            .tactical = sees_threats_ || kit.has(Fact::Tactical),
            .playout_step = hurries() ? 0.08 : 0};
  }

  std::string explain(const Conventions& conventions) const { return sheet_.text(conventions); }

  State start(History& history) const {
    State state = setup_;
    begin_turn(state, history);
    return state;
  }

  void moves(const State& state, MoveList& list, const History& history) const {
    if (only_drops_) return list.add(kit_->empty(state));
    any_move(state, history, [&](Move move) { return list.add(move), false; });
    if (state.progress.may.pass) list.add(pass_);
  }

  int count_moves(const State& state, const History& history) const {
    if (only_drops_) return kit_->empty(state).count();
    Candidates<W> candidates;
    kit_->gather(state, candidates);
    int count = candidates.total() + int{state.progress.may.pass};
    for (const auto& bundle : candidates) {
      if (bundle.confirmer == nullptr) continue;
      for (const Cell cell : bundle.cells) {
        count -= int{bundle.confirmer->confirm(state, bundle.base + cell, history) == no_move};
      }
    }
    return count;
  }

  Move random_move(const State& state, Random& random, const History& history) const {
    if (only_drops_) return kit_->empty(state).pick(random);
    return draw(state, random, history, false);
  }

  void play(State& state, Move move, History& history) const {
    if (shortcut_) return shortcut_->drop(state, static_cast<Cell>(move));
    play_by_parts(state, move, history);
  }

  Outcome playout(const State& state, Random& random, std::uint32_t moves_left,
                  Trace* trace) const {
    if (kit_->playout) return kit_->playout->play(state, random, moves_left, trace);
    if (hurries()) return hurry(state, random, moves_left, trace);
    return shortcut_ ? shortcut_->playout(state, random, moves_left, trace) : Outcome::Open;
  }

  bool playouts(const State& state, Random& random, std::uint32_t moves_left, int count,
                Outcomes& tally) const {
    if (kit_->playout) return kit_->playout->play_many(state, random, moves_left, count, tally);
    return shortcut_ && shortcut_->playouts(state, random, moves_left, count, tally);
  }

  /// It looks only at drops, and at the goals whose threats are cheap to find.
  Move urgent_move(const State& state, const History& history) const {
    if (!sees_threats_ || !state.progress.may.place) return no_move;
    const Set empty = kit_->empty(state);
    for (const Colour colour : {state.to_move, ~state.to_move}) {
      Landings<W> landings{};
      for (const Goal<W>* goal : kit_->watched) {
        landings.cells |= goal->completing(colour, state.stones[colour], empty, state.links);
      }
      if (landings.cells.none()) continue;
      kit_->narrow(state, landings);
      for (const Cell cell : landings.cells) {
        if (kit_->allows(state, no_cell, cell, history)) return cell;
      }
    }
    return no_move;
  }

  Move sensible_move(const State& state, Move last, Random& random, const History& history) const {
    Move move = urgent_move(state, history);
    if (move == no_move && sense_) move = sense_->draw(state, last, random, history);
    return move != no_move ? move : random_move(state, random, history);
  }

  Advice advice(const State& state, Move move, const History& history) const {
    if (move == urgent_move(state, history)) return Advice::Pressing;
    return sense_ ? sense_->advice(state, move, history) : Advice::None;
  }

  /// Connections are left to the searchers, which have the network.
  float evaluate(const State& state) const {
    float lead = 0;
    for (const auto& part : kit_->advisers) lead += part->lead(state);
    return value_of_lead(lead, 1);
  }

  bool network(const State& state, Colour colour, Network& network) const {
    if (!kit_->has(Fact::Connection)) return false;
    for (const auto& goal : kit_->goals) goal->wire_up(state, colour, network);
    network.pure = shortcut_ && shortcut_->decisive() && !kit_->has(Fact::LongTurns);
    return true;
  }

  bool race(const State& state, Race& race) const {
    if (!kit_->keeps(Promise::PlainFalls)) return false;
    race = {};
    for (Cell cell = 0; cell < kit_->board.grid().span(); ++cell) {
      const bool free = kit_->empty(state).has(cell);
      race.owners.push_back(free ? Colour::Chance
                                 : static_cast<Colour>(state.stones[Colour::One].has(cell)));
      race.supports.push_back(free && kit_->has(Fact::Gravity) ? kit_->board.step(cell, South)
                                                               : no_cell);
    }
    for (const auto& goal : kit_->goals) goal->list_lines(race);
    return true;
  }

  bool depends_on_history(const State& state, const History& history) const {
    if (!uses_history() || state.history_mattered) return state.history_mattered;
    return !state.over() && count_moves(state, history) != count_moves(state, {});
  }

  Key key(const State& state) const {
    Key key = key_of(state.stones, state.progress.packed());
    if (kit_->horizon > 1) key.add(std::min(state.turn, kit_->horizon));
    if (only_drops_ && kit_->effects.empty()) return key;
    kit_->memory.add_to(key, state);
    if (kit_->has(Fact::Links)) key.add(state.links);
    if (kit_->has(Fact::Holes)) key.add(state.holes);
    return key;
  }

  void transform(State& state, const Symmetry& symmetry) const {
    state.stones = symmetry(state.stones);
    kit_->memory.transform(state, symmetry);
    if (symmetry.exchanges_colours) kit_->protocol->transform(state.progress, symmetry);
    for (const Part<W>* part : kit_->transformers) part->transform(state, symmetry);
  }

  [[gnu::cold]] Layout layout() const {
    Layout layout{.grid = kit_->board.grid(), .symmetries = symmetries_, .smaller = smaller_};
    if (!kit_->has(Fact::Diagonals)) layout.adjacency = kit_->touch;
    for (const auto& part : kit_->parts) part->terrain(layout.terrain);

    Layout by_shapes = layout;
    for (Move move = 0; move <= pass_; ++move) by_shapes.moves.push_back(shape(move));
    by_shapes.complete();
    layout.symmetries = std::move(by_shapes.symmetries);
    for (Symmetry& symmetry : layout.symmetries) {
      for (const auto& action : kit_->actions) action->map_moves(symmetry);
    }
    return layout;
  }

  void features(const State& state, Features& features) const {
    const Progress& progress = state.progress;
    features.plane("stones", state.stones);
    kit_->protocol->features(state, progress, features);
    describe_turn(state, kit_->horizon, features);
    if (kit_->has(Fact::FreePass) || may_be_stuck_) features.counter("passes", progress.passes);
    if (may_be_stuck_) {
      const Allowed& may = progress.may;
      features.counter("must pass", may.pass && !may.place && !may.move);
    }
    kit_->memory.features(state, features);
    for (const auto& part : kit_->parts) part->features(state, features);
  }

  MoveShape shape(Move move) const {
    if (move != pass_) return action_of(move).shape(move);
    const bool legal = kit_->has(Fact::FreePass) || may_be_stuck_ || kit_->has(Fact::Dagger);
    return {legal ? "pass" : ""};
  }

  [[gnu::cold]] std::vector<std::string> goals() const {
    std::vector<std::string> names;
    for (const auto& goal : kit_->goals) names.emplace_back(goal->name);
    if (kit_->has(Fact::StuckLoses)) names.emplace_back(no_move_left);
    return names;
  }

  /// For a game that is won. It asks the goals in the order in which play does.
  std::string_view ending(const State& state) const {
    const bool stuck_loses = kit_->has(Fact::StuckLoses);
    if (kit_->goals.size() == 1 && !stuck_loses) return kit_->goals.back()->name;
    const Colour winner = state.outcome == Outcome::ZeroWins ? Colour::Zero : Colour::One;
    const Set& own = state.stones[winner];
    for (const auto& goal : kit_->goals) {
      if (own.any() && goal->reached(winner, own, own, state.links)) return goal->name;
    }
    State last_turn = state;
    last_turn.to_move = ~state.to_move;
    --last_turn.turn;
    for (const auto& goal : kit_->judges) {
      if (is_win(goal->after_move(last_turn))) return goal->name;
    }
    for (const auto& goal : kit_->goals) {
      if (state.progress.passes < 2 && is_win(goal->turn_ended(last_turn))) return goal->name;
    }
    for (const auto& goal : kit_->goals) {
      if (!stuck_loses && is_win(goal->settle(state))) return goal->name;
    }
    return no_move_left;
  }

  std::string move_name(Move move) const {
    return move == pass_ ? "pass" : action_of(move).name(move);
  }

  [[gnu::cold]] Scene scene(const State& state) const {
    Scene scene = kit_->board.scene(state.stones);
    const std::string note = kit_->protocol->note(state, state.progress);
    if (!note.empty() && !state.over()) scene.notes.push_back(note);
    for (const auto& part : kit_->parts) part->draw(state, scene);
    return scene;
  }

 private:
  static constexpr std::string_view no_move_left = "no move";

  /// What a playout spares. The question whether there is a move is answered by drawing one.
  struct Haste {
    Random& random;
    bool judges;  ///< If not, the goals are left until the end.
    Move drawn = no_move;
  };

  /// Whether a player can be left with nothing but a pass.
  static bool may_be_stuck(const Kit<W>& kit) {
    return !kit.has(Fact::StuckLoses) && !kit.has(Fact::FreePass) &&
           (std::ranges::any_of(kit.restrictions, &Restriction<W>::can_strand) ||
            !kit.has(Fact::Drops) || kit.has(Fact::LinkMoves) || kit.has(Fact::Takes));
  }

  bool uses_history() const { return kit_->has(Fact::UsesHistory); }

  const Action<W>& action_of(Move move) const {
    auto action = kit_->actions.begin();
    while (move >= (*action)->end()) ++action;
    return **action;
  }

  /// Gives `no_move` if there is none. If `sampled`, the parts may take their cheapest way.
  Move draw(const State& state, Random& random, const History& history, bool sampled) const {
    if (kit_->drops_alone() && state.progress.may.place)
      return draw_drop(state, random, history, sampled);
    Candidates<W> candidates;
    kit_->gather(state, candidates, sampled);
    for (;;) {
      const int drawn = random.below(candidates.total() + int{state.progress.may.pass});
      if (drawn == candidates.total()) return state.progress.may.pass ? pass_ : no_move;
      const auto [candidate, confirmer] = candidates.take(drawn);
      const Move move = confirmer ? confirmer->confirm(state, candidate, history) : candidate;
      if (move != no_move) return move;
    }
  }

  /// Where drops are the only action, one set of cells holds all the candidates.
  Move draw_drop(const State& state, Random& random, const History& history, bool sampled) const {
    Landings<W> landings{.cells = kit_->empty(state), .sampled = sampled};
    kit_->narrow(state, landings);
    for (int count = landings.cells.count();; --count) {
      const int drawn = random.below(count + int{state.progress.may.pass});
      if (drawn == count) return state.progress.may.pass ? pass_ : no_move;
      const Cell cell = landings.cells.nth(drawn);
      if (!landings.doubtful.has(cell) || kit_->allows(state, no_cell, cell, history)) return cell;
      landings.cells.remove(cell);
    }
  }

  /// Whether `hurry` has anything to spare, and nothing quicker serves.
  bool hurries() const {
    return !kit_->playout && !shortcut_ && !uses_history() && !sense_ &&
           (judges_late() || !kit_->restrictions.empty());
  }

  bool judges_late() const {
    return kit_->keeps(Promise::OneWinner) && kit_->keeps(Promise::StonesStay);
  }

  Outcome hurry(State state, Random& random, std::uint32_t moves_left, Trace* trace) const {
    History none;
    Haste haste{random, !judges_late()};
    for (; moves_left > 0 && !state.over(); --moves_left) {
      Move move = std::exchange(haste.drawn, no_move);
      if (move == no_move || state.progress.may.pass) move = draw(state, random, none, true);
      if (trace != nullptr) trace->add(state.to_move, move);
      play_by_parts(state, move, none, &haste);
    }
    const Outcome outcome = state.over() ? state.outcome : Outcome::Capped;
    if (haste.judges) return outcome;
    // Half a tile reaches no goal.
    if (state.pending != no_cell) state.enemy().remove(state.pending);
    return kit_->verdict(state.stones, state.links, outcome);
  }

  void play_by_parts(State& state, Move move, History& history, Haste* haste = nullptr) const {
    Progress& progress = state.progress;
    state.history_mattered = false;
    const Action<W>* action = move == pass_ ? nullptr : &action_of(move);
    Change<W> change;
    if (action == nullptr) {
      progress.passes = progress.made == 0 ? progress.passes + 1 : 0;
      if (progress.passes == 2) state.outcome = kit_->settle(state);
    } else {
      action->apply(state, move, change);
      if (state.pending != no_cell) {
        const bool places = kit_->finisher->action_kind == ActionKind::Place;
        progress.may = {.place = places, .move = !places};
        return;
      }
      for (const auto& effect : kit_->effects) effect->apply(state, change);
      if (haste == nullptr || haste->judges) state.outcome = judge(state, change);
      progress.passes = 0;
    }

    const bool ended = advance_turn(state, progress, [&] {
      if (action != nullptr && turn_goes_on(state, *action, change, history, haste)) return true;
      for (const auto& goal : kit_->goals) {
        if (!state.over()) state.outcome = goal->turn_ended(state);
      }
      progress.may = {};
      return false;
    });
    if (ended && !state.over()) begin_turn(state, history, haste);
  }

  /// Tells the protocol and the restrictions of a move, any of which may end the turn.
  bool turn_goes_on(State& state, const Action<W>& action, const Change<W>& change,
                    History& history, Haste* haste) const {
    Progress& progress = state.progress;
    progress.may = kit_->protocol->after(action.action_kind, state, progress);
    for (const auto& restriction : kit_->restrictions) {
      if (!restriction->moved(state, change, history)) progress.may = {};
    }
    return !state.over() && progress.may.any() && can_play(state, history, haste);
  }

  /// Visits the legal moves other than `pass`, until `visit` says true.
  template <class Visit>
  bool any_move(const State& state, const History& history, Visit visit) const {
    Candidates<W> candidates;
    kit_->gather(state, candidates);
    for (const auto& bundle : candidates) {
      for (const Cell cell : bundle.cells) {
        Move move = bundle.base + cell;
        if (bundle.confirmer != nullptr) move = bundle.confirmer->confirm(state, move, history);
        if (move != no_move && visit(move)) return true;
      }
    }
    return false;
  }

  bool has_move(State& state, const History& history, Haste* haste) const {
    if (haste != nullptr && !state.progress.may.pass) {
      haste->drawn = draw(state, haste->random, history, true);
      return haste->drawn != no_move;
    }
    const Action<W>& main = *kit_->actions.front();
    if (state.progress.may.allows(main.action_kind) && main.surely_has_move(state)) return true;
    const auto first = [](Move) { return true; };
    if (any_move(state, history, first)) return true;
    state.history_mattered =
        state.history_mattered || (uses_history() && any_move(state, {}, first));
    return false;
  }

  /// Completes `progress.may` with the protocol's fallback and the free pass, and says whether
  /// there is a legal move.
  bool can_play(State& state, const History& history, Haste* haste) const {
    if (only_drops_) return kit_->empty(state).any();
    Allowed& may = state.progress.may;
    const Allowed other = kit_->protocol->instead(state, state.progress);
    const bool found = other.any() && has_move(state, history, haste);
    if (other.any() && !found) may = other;
    may.pass = may.pass || kit_->has(Fact::FreePass);
    return found || may.pass || has_move(state, history, haste);
  }

  /// A colour wins by reaching a goal, whoever moved. If both do, the mover wins.
  Outcome judge(const State& state, const Change<W>& change) const {
    const bool barred = state.progress.made > 0 && kit_->has(Fact::FirstMoveWins) &&
                        kit_->effects.empty() && kit_->drops_alone();
    for (const Colour colour : {state.to_move, ~state.to_move}) {
      if (barred) break;
      const Set& fresh = judges_all_ ? state.stones[colour] : change.fresh[colour];
      if (fresh.any() && kit_->reached(colour, state.stones[colour], fresh, state.links)) {
        return win_for(colour);
      }
    }
    for (const Goal<W>* goal : kit_->judges) {
      if (const Outcome outcome = goal->after_move(state); outcome != Outcome::Open) return outcome;
    }
    return Outcome::Open;
  }

  /// Says whether the mover has a legal move.
  bool open_turn(State& state, History& history, Haste* haste = nullptr) const {
    for (const auto& restriction : kit_->restrictions) restriction->turn_began(state, history);
    state.progress.may = kit_->protocol->begin(state);
    return can_play(state, history, haste);
  }

  /// For a mover without a move: whether the game ends there, with no passes.
  bool at_a_standstill(State& state, History& history) const {
    if (kit_->empty(state).none() && !kit_->has(Fact::LinkMoves) && !kit_->has(Fact::Takes))
      return true;
    if (!kit_->has(Fact::StuckWaits)) return false;
    State passed = state;
    passed.progress.passes = 1;
    passed.end_turn();
    const bool goes_on = open_turn(passed, history);
    state.history_mattered = passed.history_mattered;
    return !goes_on;
  }

  void begin_turn(State& state, History& history, Haste* haste = nullptr) const {
    if (open_turn(state, history, haste)) return;
    if (kit_->has(Fact::StuckLoses)) {
      state.outcome = win_for(~state.to_move);
    } else if (at_a_standstill(state, history)) {
      state.outcome = kit_->settle(state);
    } else {
      state.progress.may = {.pass = true};
    }
  }

  std::unique_ptr<const Kit<W>> kit_;
  State setup_;
  Move pass_;
  bool only_drops_;
  bool sees_threats_;
  bool may_be_stuck_;
  bool endless_;
  bool judges_all_;  // Whether old stones can complete a goal too.
  std::optional<Shortcut<W>> shortcut_;
  std::optional<SensiblePlay<W>> sense_;
  RuleSheet sheet_;
  OptionValues smaller_;
  std::vector<Symmetry> symmetries_;
};

}  // namespace pierule::stones
