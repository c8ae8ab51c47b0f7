#pragma once

// The legal moves of a position. One generator hands them over in sets, and a sink lists them,
// counts them or draws one.

#include "pierule/core/moves.hpp"
#include "pierule/games/chess/position.hpp"

namespace pierule::chess {

/// A quiet move does not capture, promote or give check. The mover must not be in check.
enum class Scope : std::uint8_t { All, Quiet };

/// A `Sink` has `piece(from, targets)`, and `pawns(by, targets)` and `promoting(by, targets)` for
/// pawns that all add `by` to their squares. A queen comes twice: as a bishop and as a rook.
template <Scope S, class Sink>
class Generator {
  static constexpr bool quiet = S == Scope::Quiet;

 public:
  PIERULE_INLINE Generator(const Position& position, Sink& sink)
      : p_(position),
        sink_(sink),
        us_(position.to_move),
        king_(position.king[us_]),
        their_king_(position.king[~us_]),
        own_(position.pieces[us_]),
        occupied_(position.occupied()),
        open_(quiet ? ~occupied_ : ~own_),
        shields_(quiet ? position.threats_to(~us_).shields & own_ : 0) {}

  PIERULE_INLINE void run() {
    king_moves();
    if (p_.checkers != 0) {
      if (several(p_.checkers)) return;
      open_ = p_.checkers | between(king_, lowest(p_.checkers));
    }
    piece_moves();
    pawn_moves(p_.pawns & own_ & ~bound(), open_);
    for (const Cell from : each(p_.pawns & bound())) pawn_moves(bit(from), open_ & leeway(from));
    if constexpr (!quiet) {
      for (const Cell to : each(p_.passed)) {
        for (const Cell from : each(p_.en_passant_from(to))) sink_.piece(from, bit(to));
      }
    }
  }

 private:
  /// The pieces that must keep to a line: lest they expose their king or, if quiet, the other.
  Squares bound() const { return p_.pinned | shields_; }

  PIERULE_INLINE Squares leeway(Cell from) const {
    if ((bound() & bit(from)) == 0) [[likely]]
      return every_square;
    return ((p_.pinned & bit(from)) != 0 ? line_through(king_, from) : every_square) &
           ((shields_ & bit(from)) != 0 ? line_through(their_king_, from) : every_square);
  }

  PIERULE_INLINE void piece_moves() {
    const Squares knight_checks = quiet ? sight(their_king_).knight : 0;
    const Squares bishop_checks = quiet ? bishop_attacks(their_king_, occupied_) : 0;
    const Squares rook_checks = quiet ? rook_attacks(their_king_, occupied_) : 0;
    const auto allowed = [&](Cell from) {
      return open_ & leeway(from) & ~((p_.diagonal & bit(from)) != 0 ? bishop_checks : 0) &
             ~((p_.straight & bit(from)) != 0 ? rook_checks : 0);
    };
    for (const Cell from : each(p_.knights & own_ & ~bound()))
      sink_.piece(from, sight(from).knight & open_ & ~knight_checks);
    for (const Cell from : each(p_.diagonal & own_))
      sink_.piece(from, bishop_attacks(from, occupied_) & allowed(from));
    for (const Cell from : each(p_.straight & own_))
      sink_.piece(from, rook_attacks(from, occupied_) & allowed(from));
  }

  PIERULE_INLINE void pawn_moves(Squares pawns, Squares allowed) {
    const int ahead = forward(us_);
    if constexpr (quiet) allowed &= ~last_ranks & ~pawn_attacks(~us_, bit(their_king_));
    const Squares stepped = shifted(pawns, ahead) & ~occupied_;
    const Squares third_rank = rank(us_ == Colour::Zero ? 2 : 5);
    sink_.pawns(2 * ahead, shifted(stepped & third_rank, ahead) & ~occupied_ & allowed);

    const Squares prey = p_.pieces[~us_] & allowed;
    const Squares pushes = stepped & allowed;
    const Squares left = shifted(pawns & ~file_a, ahead - 1) & prey;
    const Squares right = shifted(pawns & ~file_h, ahead + 1) & prey;
    sink_.pawns(ahead, pushes & ~last_ranks);
    if constexpr (quiet) return;
    sink_.pawns(ahead - 1, left & ~last_ranks);
    sink_.pawns(ahead + 1, right & ~last_ranks);
    if (((pushes | left | right) & last_ranks) != 0) {
      sink_.promoting(ahead, pushes & last_ranks);
      sink_.promoting(ahead - 1, left & last_ranks);
      sink_.promoting(ahead + 1, right & last_ranks);
    }
  }

  PIERULE_INLINE void king_moves() {
    // Castling needs the square beside the king to be empty, so it too is ruled out here.
    const Squares steps = sight(king_).king & open_;
    if (steps == 0) return;
    const Squares safe = ~attacked();
    Squares targets = steps & safe & (quiet ? leeway(king_) : every_square);
    for (const Cell corner : each(p_.castling & own_)) {
      const Squares landing = p_.castles(corner, safe);
      if (landing != 0 && (!quiet || !castling_checks(lowest(landing)))) targets |= landing;
    }
    sink_.piece(king_, targets);
  }

  /// What the enemy attacks, seeing through the mover's king.
  PIERULE_INLINE Squares attacked() const {
    const Squares enemy = p_.pieces[~us_];
    const Squares blockers = occupied_ ^ bit(king_);
    Squares seen = pawn_attacks(~us_, p_.pawns & enemy) | sight(their_king_).king;
    for (const Cell from : each(p_.knights & enemy)) seen |= sight(from).knight;
    for (const Cell from : each(p_.diagonal & enemy)) seen |= bishop_attacks(from, blockers);
    for (const Cell from : each(p_.straight & enemy)) seen |= rook_attacks(from, blockers);
    return seen;
  }

  bool castling_checks(Cell to) const {
    Position after = p_;
    after.make(step_of(move_of(king_, to)));
    return after.in_check(~us_);
  }

  const Position& p_;
  Sink& sink_;
  Colour us_;
  Cell king_;
  Cell their_king_;
  Squares own_;
  Squares occupied_;
  Squares open_;  ///< Where a piece may land.
  Squares shields_;
};

struct Lister {
  MoveList& list;

  void piece(Cell from, Squares targets) {
    for (const Cell to : each(targets)) list.add(move_of(from, to));
  }
  void pawns(int by, Squares targets) {
    for (const Cell to : each(targets)) list.add(move_of(to - by, to));
  }
  void promoting(int by, Squares targets) {
    for (const Cell to : each(targets)) {
      for (Move kind = 4; kind > 0; --kind) list.add(move_of(to - by, to) + kind);
    }
  }
};

struct Counter {
  int count = 0;

  void piece(Cell /*from*/, Squares targets) { count += std::popcount(targets); }
  void pawns(int /*by*/, Squares targets) { count += std::popcount(targets); }
  void promoting(int /*by*/, Squares targets) { count += 4 * std::popcount(targets); }
};

/// Keeps the sets, and unpacks only the one into which the draw falls.
class Picker {
 public:
  void piece(Cell from, Squares targets) { keep(targets, from, 0, 0); }
  void pawns(int by, Squares targets) { keep(targets, -by, 63, 0); }
  void promoting(int by, Squares targets) {
    for (int kind = 1; kind <= 4; ++kind) keep(targets, -by, 63, kind);
  }

  Move pick(Random& random) const {
    const int n = random.below(count_);
    std::size_t i = 0;
    while (groups_[i].end <= n) ++i;
    const Group& group = groups_[i];
    const Cell to = nth_bit(group.targets, group.end - 1 - n);
    return move_of((to & group.follows) + group.origin, to) + group.promotion;
  }

 private:
  struct Group {
    Squares targets;
    int end;  ///< How many moves this group and the earlier ones hold.
    std::int8_t origin;
    std::uint8_t follows;  ///< A mask: all of a square if the origin is relative to the target.
    std::uint8_t promotion;
  };

  /// An empty set is written too, and then overwritten: that is cheaper than a branch.
  PIERULE_INLINE void keep(Squares targets, int origin, std::uint8_t follows, int promotion) {
    count_ += std::popcount(targets);
    groups_[size_] = {targets, count_, static_cast<std::int8_t>(origin), follows,
                      static_cast<std::uint8_t>(promotion)};
    size_ += std::size_t{targets != 0};
  }

  /// The free pawns together fill at most 16 groups, and no piece more than four of its own.
  std::array<Group, 16 + 16 * 4> groups_;
  std::size_t size_ = 0;
  int count_ = 0;
};

/// Nine queens, the other pieces and both castlings, each with all its room.
inline constexpr int max_branching = 9 * 27 + 2 * (14 + 13 + 8) + 8 + 2;

template <Scope S>
[[gnu::flatten]] void list_moves(const Position& position, MoveList& list) {
  Lister sink{list};
  Generator<S, Lister>(position, sink).run();
}

template <Scope S>
[[gnu::flatten, gnu::noinline]] int count_moves(const Position& position) {
  Counter sink;
  Generator<S, Counter>(position, sink).run();
  return sink.count;
}

template <Scope S>
[[gnu::flatten]] Move random_move(const Position& position, Random& random) {
  Picker sink;
  Generator<S, Picker>(position, sink).run();
  return sink.pick(random);
}

/// Nearly always some unpinned piece has a step to make, which settles it.
inline bool can_move(const Position& p) {
  const Squares own = p.pieces[p.to_move];
  if (p.checkers == 0) {
    const Squares free = own & ~p.pinned;
    if ((shifted(p.pawns & free, forward(p.to_move)) & ~p.occupied()) != 0) return true;
    for (const Cell from : each((p.knights | p.diagonal | p.straight) & free)) {
      const Sight& seen = sight(from);
      const Squares slides = (p.straight & bit(from)) != 0 ? seen.rook : seen.bishop;
      if ((((p.knights & bit(from)) != 0 ? seen.knight : slides & seen.king) & ~own) != 0)
        return true;
    }
  }
  const Cell king = p.king[p.to_move];
  for (const Cell to : each(sight(king).king & ~own)) {
    if (p.attackers(~p.to_move, to, p.occupied() ^ bit(king)) == 0) return true;
  }
  return count_moves<Scope::All>(p) > 0;
}

}  // namespace pierule::chess
