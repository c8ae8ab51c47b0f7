#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pierule/games/stones/design.hpp"
#include "pierule/games/stones/fills.hpp"
#include "pierule/games/stones/memory.hpp"
#include "pierule/games/stones/part.hpp"

namespace pierule::stones {

/// The parts of one game, and what they ask of each other. They refer to it, so it cannot be moved.
template <int W>
struct Kit {
  using Set = Bitboard<W>;

  [[gnu::cold]] explicit Kit(const Design& design)
      : facts(design.facts),
        promises(design.promises),
        whole(design.whole),
        board(design.grid),
        touch(has(Fact::Squares) ? Adjacency::Orthogonal : Adjacency::Hexagonal) {
    for (const Declaration& part : design.parts) part.build(*this);
    // A cheap goal that is reached spares the test of a dear one.
    for (auto cheap = watched.rbegin(); cheap != watched.rend(); ++cheap) {
      const auto place = std::ranges::find(goals, *cheap);
      std::rotate(goals.begin(), place, place + 1);
    }
  }
  Kit(const Kit&) = delete;
  Kit& operator=(const Kit&) = delete;

  bool has(Fact fact) const { return facts.has(fact); }
  bool keeps(Promise promise) const { return promises.has(promise); }

  Move move_space() const { return actions.empty() ? 0 : actions.back()->end(); }

  /// Whether the drop is the one action, however it is restricted.
  bool drops_alone() const { return has(Fact::Drops) && actions.size() == 1; }

  /// Whether Go's captures are banned among stones that are only dropped, so that none ever leaves.
  bool all_breathe() const {
    return has(Fact::Liberties) && has(Fact::CapturesBanned) && !has(Fact::WinningSuicide) &&
           drops_alone();
  }

  /// Whether the legal moves are always just the empty cells.
  bool only_drops() const {
    return drops_alone() && restrictions.empty() && !has(Fact::FreePass) && schedule;
  }

  PIERULE_INLINE Set empty(const Position<W>& position) const {
    return board.cells() -
           (position.stones[Colour::Zero] | position.stones[Colour::One] | position.holes);
  }

  /// Takes enemy stones off the board, as the mover's captures.
  PIERULE_INLINE void seize(Position<W>& position, const Set& stones, Change<W>& change) const {
    position.enemy() -= stones;
    change.captured |= stones;
    count_prisoners(position, stones.count());
  }

  PIERULE_INLINE void count_prisoners(Position<W>& position, int count) const {
    if (prisoners) position[*prisoners][position.to_move] += count;
  }

  /// If `sampled`, only one of them is wanted.
  void gather(const Position<W>& position, Candidates<W>& candidates, bool sampled = false) const {
    if (position.pending != no_cell) return finisher->offer(position, candidates);
    for (const auto& action : actions) {
      if (!position.progress.may.allows(action->action_kind)) continue;
      sampled ? action->sketch(position, candidates) : action->offer(position, candidates);
    }
  }

  void narrow(const Position<W>& position, Landings<W>& landings) const {
    for (const auto& restriction : restrictions) restriction->narrow(position, landings);
  }

  bool allows(const Position<W>& position, Cell from, Cell to, const History& history) const {
    for (const auto& restriction : restrictions) {
      if (!restriction->allows(position, from, to, history)) return false;
    }
    return true;
  }

  bool reached(Colour colour, const Set& own, const Set& fresh, const Links<W>& links) const {
    for (const auto& goal : goals) {
      if (goal->reached(colour, own, fresh, links)) return true;
    }
    return false;
  }

  Set completing(Colour colour, const Set& own, const Set& cells, const Links<W>& links) const {
    Set found;
    for (const auto& goal : goals) found |= goal->completing(colour, own, cells, links);
    return found;
  }

  /// For a game of `OneWinner` that was played on without a look at the goals.
  Outcome verdict(const ByColour<Set>& stones, const Links<W>& links, Outcome otherwise) const {
    for (const Colour colour : both_colours) {
      const Set& own = stones[colour];
      if (own.any() && reached(colour, own, own, links)) return win_for(colour);
    }
    return otherwise;
  }

  /// The outcome of a game that ends without a winner.
  Outcome settle(const Position<W>& position) const {
    for (const auto& goal : goals) {
      if (const Outcome outcome = goal->settle(position); outcome != Outcome::Open) return outcome;
    }
    return Outcome::Draw;
  }

  const Facts facts;
  const Promises promises;
  const Grid whole;
  const Board<W> board;
  const Adjacency touch;  ///< How stones form groups and have liberties.

  std::vector<std::unique_ptr<const Part<W>>> parts;
  std::vector<const Action<W>*> actions;
  std::vector<const Restriction<W>*> restrictions;
  std::vector<const Effect<W>*> effects;
  std::vector<const Goal<W>*> goals;
  std::vector<const Goal<W>*> judges;        ///< Those that override `after_move`,
  std::vector<const Part<W>*> transformers;  ///< `transform`,
  std::vector<const Part<W>*> advisers;      ///< and `lead`.
  const Capture<W>* capture = nullptr;
  bool restricts_moves = false;  ///< Whether some restriction binds more than drops.

  // The rest is set by the parts as they are built.
  Memory memory;
  std::unique_ptr<const Protocol> protocol;
  std::optional<Schedule> schedule;  ///< If the turns follow one.
  std::uint32_t horizon = 1;         ///< From this turn on, a turn's number matters to no part.
  std::vector<const Goal<W>*>
      watched;  ///< The goals whose `completing` is cheap enough for playouts.
  const Action<W>* finisher = nullptr;  ///< Offers the moves while an action is pending.
  std::optional<CountSlot> prisoners;   ///< If each colour's captures are counted.
  const Playout<W>* playout = nullptr;
  std::optional<WideFill> wide_fill;  ///< Decides full boards, if its goal is the only one.
};

/// Makes a part, and lists it under its kind.
template <template <int> class P, int W, class... Arguments>
[[gnu::cold]] const P<W>* add(Kit<W>& kit, const Arguments&... arguments) {
  const auto* part = new P<W>(kit, arguments...);
  kit.parts.push_back(std::unique_ptr<const Part<W>>(part));
  if constexpr (std::derived_from<P<W>, Action<W>>) kit.actions.push_back(part);
  if constexpr (std::derived_from<P<W>, Restriction<W>>) {
    kit.restrictions.push_back(part);
    kit.restricts_moves = kit.restricts_moves || part->binds_moves();
  }
  if constexpr (std::derived_from<P<W>, Effect<W>>) kit.effects.push_back(part);
  if constexpr (std::derived_from<P<W>, Capture<W>>) kit.capture = part;
  if constexpr (std::derived_from<P<W>, Goal<W>>) {
    kit.goals.push_back(part);
    if constexpr (!std::same_as<decltype(&P<W>::after_move), decltype(&Goal<W>::after_move)>) {
      kit.judges.push_back(part);
    }
  }
  if constexpr (std::derived_from<P<W>, Playout<W>>) kit.playout = part;
  if constexpr (!std::same_as<decltype(&P<W>::transform), decltype(&Part<W>::transform)>) {
    kit.transformers.push_back(part);
  }
  if constexpr (!std::same_as<decltype(&P<W>::lead), decltype(&Part<W>::lead)>) {
    kit.advisers.push_back(part);
  }
  return part;
}

/// `own` without the cell `from`, which may be `no_cell`.
template <int W>
Bitboard<W> without(const Bitboard<W>& own, Cell from) {
  return from == no_cell ? own : own - Bitboard<W>::of(from);
}

/// Whether a symmetry takes each of the `sets` to one of the `images`.
template <class Sets>
bool maps_onto(const Symmetry& symmetry, const Sets& sets, const Sets& images) {
  return std::all_of(sets.begin(), sets.end(), [&](const auto& set) {
    return std::find(images.begin(), images.end(), symmetry(set)) != images.end();
  });
}

}  // namespace pierule::stones
