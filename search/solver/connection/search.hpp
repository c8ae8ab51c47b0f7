#pragma once

#include <deque>
#include <vector>

#include "pierule/search/solver/connection/ordering.hpp"
#include "pierule/search/solver/connection/table.hpp"
#include "pierule/search/solver/connection/virtual.hpp"
#include "pierule/search/solver/crew.hpp"

namespace pierule::connection {

/// One thread's depth-first proof-number search, focused as Arneson, Hayward and Henderson
/// describe: it looks only at the likeliest moves, and at more as those are refuted.
///
/// A move outside the proof that refuted another is refuted by the same proof. So the moves left to
/// try shrink to the cells that all the refutations, and all the opponent's threats, share.
template <int W>
class Search {
  using Set = Bitboard<W>;
  using Known = Status<W>;

 public:
  explicit Search(ConnectionTable<W>& table) : table_(table) {}

  /// `position` is filled in.
  Known run(const Position<W>& position, Colour mover, solver::Crew::Worker& worker) {
    worker_ = &worker;
    path_.clear();
    return visit(position, mover, {infinite, infinite});
  }

 private:
  struct Child {
    Cell move;
    Place<W> place;
    ByColour<Set> captured;
    Known known;
  };
  struct Thresholds {
    std::uint32_t proof;
    std::uint32_t disproof;
  };

  static Place<W> place_of(const Position<W>& position, Colour mover) {
    return {position.free(), position.zeros_stones(), mover};
  }

  static Known won(Colour winner, Colour mover, const Set& cells) {
    return {.cells = cells,
            .moves = {},
            .proof = winner == mover ? 0 : infinite,
            .disproof = winner == mover ? infinite : 0,
            .work = 1,
            .winner = winner};
  }

  /// What is plain, or in the table.
  Known glance(const Position<W>& position, Colour mover) const {
    if (const Set wins = position.threats(mover); wins.any())
      return won(mover, mover, Set::of(wins.first()));
    if (const Set threats = position.threats(~mover); threats.count() > 1)
      return won(~mover, mover, Set::of(threats.first()) | Set::of(threats.nth(1)));
    return table_.find(place_of(position, mover)).value_or(Known{});
  }

  Known examine(const Position<W>& position, Colour mover) {
    worker_->count(1);
    if (const auto own = connections_.search(position, mover, true))
      return won(mover, mover, own->cells);
    Known known{.cells = position.threats(~mover), .moves = position.threats(~mover), .work = 1};
    if (known.moves.any()) return known;
    known.moves = position.free();
    if (const auto threats = connections_.search(position, ~mover, false)) {
      known.moves = threats->must_play;
      known.cells = threats->cells;
    }
    return known;
  }

  static Cell best_of(const Set& cells, const Weights<W>& weights) {
    Cell best = cells.first();
    for (const Cell cell : cells) best = weights[cell] > weights[best] ? cell : best;
    return best;
  }

  /// A move that the reply kills gives the opponent two stones for nothing. That cannot be the only
  /// way to win, unless passing wins; and once the opponent has any proof, passing loses.
  static Set worthwhile(const Position<W>& position, Colour mover, const Known& known) {
    if (position.threats(~mover).any()) return known.moves;
    Set futile;
    for (const Cell cell : known.moves) {
      if (position.killers(~mover, cell).any()) futile.add(cell);
    }
    return known.cells.none() && futile == position.free() ? futile : known.moves - futile;
  }

  static Known lost(const Position<W>& position, Colour mover, const Known& known) {
    Set cells = known.cells;
    for (const Cell cell : known.moves) {
      const Set killers = position.killers(~mover, cell);
      if (!killers.meets(cells)) cells.add(killers.first());
    }
    return won(~mover, mover, cells);
  }

  Child& child_for(Cell move, const Position<W>& position, Colour mover,
                   std::vector<Child>& children) {
    const auto found = std::ranges::find(children, move, &Child::move);
    if (found != children.end()) {
      if (!worker_->alone() && !found->known.solved())
        found->known = table_.find(found->place).value_or(found->known);
      return *found;
    }
    Position<W> after = position;
    after.take(mover, move);
    const ByColour<Set> captured = after.fill_in();
    return children.emplace_back(move, place_of(after, ~mover), captured, glance(after, ~mover));
  }

  struct Choice {
    Cell move = no_cell;
    std::uint32_t runner_up = infinite;
  };

  /// Takes in what the children in focus have shown, sets the numbers and chooses among them.
  Choice survey(const Position<W>& position, Colour mover, const Weights<W>& weights,
                std::vector<Child>& children, Known& known) {
    for (;;) {
      Set left = worthwhile(position, mover, known);
      if (left.none()) return known = lost(position, mover, known), Choice{};
      Choice choice;
      std::uint32_t least = infinite;
      known.proof = infinite;
      known.disproof = 0;
      const Child* solved = nullptr;
      for (int room = 1 + left.count() / 2; room > 0 && left.any() && !solved; --room) {
        const Cell move = best_of(left, weights);
        const Child& child = child_for(move, position, mover, children);
        if (child.known.solved()) solved = &child;
        // A cell that this move kills or captures is no better a move.
        left &= child.place.free | child.captured[~mover];
        known.proof = std::min(known.proof, child.known.disproof);
        known.disproof = std::min(known.disproof + child.known.proof, infinite - 1);
        const std::uint64_t crowded =
            std::uint64_t{child.known.disproof} * (1 + worker_->rivals(child.place.hash()));
        const auto effort =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(crowded, infinite - 1));
        if (effort < least) choice.move = move;
        choice.runner_up = std::min(choice.runner_up, std::max(least, effort));
        least = std::min(least, effort);
      }
      if (!solved) return choice;
      const Set cells = solved->known.cells | solved->captured[solved->known.winner];
      if (solved->known.winner == mover)
        return known = won(mover, mover, cells | Set::of(solved->move)), Choice{};
      known.moves &= cells;
      known.cells |= cells;
    }
  }

  /// Whether another thread has solved a position that this one is in.
  bool overtaken() const {
    return !worker_->alone() && std::ranges::any_of(path_, [&](const Place<W>& place) {
      return table_.find(place).value_or(Known{}).solved();
    });
  }

  Known visit(const Position<W>& position, Colour mover, Thresholds thresholds) {
    Known known = glance(position, mover);
    if (known.solved() || worker_->interrupted()) return known;
    const std::uint64_t before = worker_->nodes();
    const std::uint32_t earlier_work = known.work;
    if (known.work == 0) known = examine(position, mover);

    const Place<W> place = place_of(position, mover);
    if (frames_.size() == path_.size()) frames_.emplace_back();
    std::vector<Child>& children = frames_[path_.size()];
    children.clear();
    path_.push_back(place);
    const Weights<W> weights = known.moves.count() < 2 ? Weights<W>{} : weigh(position, mover);
    while (!known.solved()) {
      const Choice choice = survey(position, mover, weights, children, known);
      if (known.proof >= thresholds.proof || known.disproof >= thresholds.disproof ||
          worker_->interrupted() || overtaken())
        break;
      if (!worker_->alone()) table_.store(place, known);

      Child& child = *std::ranges::find(children, choice.move, &Child::move);
      const Thresholds next{
          thresholds.disproof - known.disproof + child.known.proof,
          std::max(std::min(thresholds.proof, choice.runner_up + choice.runner_up / 4 + 1),
                   child.known.disproof + 1)};
      Position<W> after = position;
      after.take(mover, child.move);
      after.fill_in();
      child.known = worker_->inside(child.place.hash(), [&] { return visit(after, ~mover, next); });
    }
    path_.pop_back();
    known.work = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(earlier_work + worker_->nodes() - before, 1, infinite));
    table_.store(place, known);
    return known;
  }

  ConnectionTable<W>& table_;
  solver::Crew::Worker* worker_ = nullptr;
  Connections<W> connections_;
  std::deque<std::vector<Child>> frames_;
  std::vector<Place<W>> path_;
};

}  // namespace pierule::connection
