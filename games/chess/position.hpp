#pragma once

#include "pierule/core/key.hpp"
#include "pierule/games/chess/moves.hpp"

namespace pierule::chess {

/// The board, as both chess games see it.
struct Position : Status {
  ByColour<Squares> pieces;
  Squares pawns = 0;
  Squares knights = 0;
  Squares diagonal = 0;  ///< Bishops and queens.
  Squares straight = 0;  ///< Rooks and queens.
  Squares castling = 0;  ///< The corners whose rooks keep the right.
  Squares passed = 0;    ///< The squares behind pawns that have just made a double step.
  Squares checkers = 0;  ///< Of the mover's king. `survey` finds these two.
  Squares pinned = 0;
  ByColour<std::uint8_t> king;

  Squares occupied() const { return pieces[Colour::Zero] | pieces[Colour::One]; }

  Squares all(Kind kind) const {
    switch (kind) {
      case Kind::Pawn: return pawns;
      case Kind::Knight: return knights;
      case Kind::Bishop: return diagonal & ~straight;
      case Kind::Rook: return straight & ~diagonal;
      case Kind::Queen: return diagonal & straight;
      default: return bit(king[Colour::Zero]) | bit(king[Colour::One]);
    }
  }

  /// Says what the piece on a square is. A king is whatever is nothing else.
  void mark(Cell cell, Kind kind) {
    if (kind == Kind::Pawn) pawns |= bit(cell);
    if (kind == Kind::Knight) knights |= bit(cell);
    if (kind == Kind::Bishop || kind == Kind::Queen) diagonal |= bit(cell);
    if (kind == Kind::Rook || kind == Kind::Queen) straight |= bit(cell);
  }

  /// The pieces of `colour` that would attack a square if just `blockers` were occupied.
  Squares attackers(Colour colour, Cell cell, Squares blockers) const {
    return pieces[colour] & (leapers(colour, cell) | (sight(cell).king & bit(king[colour])) |
                             (bishop_attacks(cell, blockers) & diagonal) |
                             (rook_attacks(cell, blockers) & straight));
  }

  bool in_check(Colour colour) const { return attackers(~colour, king[colour], occupied()) != 0; }

  struct Threats {
    Squares checkers;
    Squares shields;  ///< Pieces of either colour that stand alone in the way of a check.
  };

  PIERULE_INLINE Threats threats_to(Colour colour) const {
    const Cell target = king[colour];
    Threats found{leapers(~colour, target) & pieces[~colour], 0};
    const Squares aimed = (sight(target).bishop & diagonal) | (sight(target).rook & straight);
    for (const Cell slider : each(aimed & pieces[~colour])) {
      const Squares in_the_way = between(target, slider) & occupied();
      found.checkers |= Squares{in_the_way == 0} << slider;
      found.shields |= several(in_the_way) ? 0 : in_the_way;
    }
    return found;
  }

  /// Must follow every change of the board or the mover.
  PIERULE_INLINE void survey() {
    const Threats threats = threats_to(to_move);
    checkers = threats.checkers;
    pinned = threats.shields & pieces[to_move];
  }

  /// The mover's pawns that can legally capture en passant on a passed square.
  Squares en_passant_from(Cell to) const {
    const Squares victim = bit(to - forward(to_move));
    Squares able = 0;
    for (const Cell from : each(pawn_attacks(~to_move, bit(to)) & pawns & pieces[to_move])) {
      const Squares after = occupied() ^ bit(from) ^ bit(to) ^ victim;
      if ((attackers(~to_move, king[to_move], after) & ~victim) == 0) able |= bit(from);
    }
    return able;
  }

  /// Forgets the passed squares on which the mover cannot capture.
  void settle_en_passant() {
    passed &= ~occupied() & pawn_attacks(to_move, pawns & pieces[to_move]);
    for (const Cell to : each(passed)) {
      if (en_passant_from(to) == 0) passed ^= bit(to);
    }
  }

  /// Where the king lands if it may castle with the rook in this corner; or nowhere.
  Squares castles(Cell corner, Squares safe) const {
    const Cell from = king[to_move];
    const Cell to = corner > from ? from + 2 : from - 2;
    const Squares walk = bit(from) | bit((from + to) / 2) | bit(to);
    return ((between(from, corner) & occupied()) | (walk & ~safe)) == 0 ? bit(to) : 0;
  }

  bool captures_or_promotes(Step step) const {
    const Squares prey = pieces[~to_move] | ((pawns & bit(step.from)) != 0 ? passed : 0);
    return (prey & bit(step.to)) != 0 || step.promotion != Kind::Pawn;
  }

  struct Effect {
    bool progress;   ///< A capture or a pawn's move.
    Squares passed;  ///< By a double step.
  };

  /// Moves the pieces. The turn, `passed` and the survey are left to the caller.
  PIERULE_INLINE Effect make(Step step) {
    const Squares from = bit(step.from);
    const Squares to = bit(step.to);
    const bool pawn = (pawns & from) != 0;
    const bool progress = ((pawns & from) | (pieces[~to_move] & to)) != 0;
    const bool double_step = (int{pawn} & int{(step.from ^ step.to) == 16}) != 0;
    const bool royal = step.from == king[to_move];

    // Which kind moves is unpredictable, so every set is updated without a branch.
    const auto carry = [&](Squares& set) {
      set = (set & ~(from | to)) | (set >> step.from & 1) << step.to;
    };
    carry(pawns);
    carry(knights);
    carry(diagonal);
    carry(straight);
    pieces[to_move] ^= from | to;
    pieces[~to_move] &= ~to;
    king[to_move] = royal ? step.to : king[to_move];

    if ((pawns & to & (passed | last_ranks)) != 0) [[unlikely]]
      finish_pawn_move(step);
    if (castling != 0) {
      if (royal) finish_king_move(step);
      castling &= ~(from | to);
    }
    return {progress, Squares{double_step} << (step.from + step.to) / 2};
  }

  /// Whether there is at most one bishop or knight beside the kings.
  bool bare() const { return ((pawns | straight) == 0) && !several(knights | diagonal); }

  Key key() const { return key_of(pieces, pawns, knights, diagonal, straight, castling | passed); }

 private:
  /// The knights, and the pawns if they were of `colour`, that attack a square.
  Squares leapers(Colour colour, Cell cell) const {
    return (pawn_attacks(~colour, bit(cell)) & pawns) | (sight(cell).knight & knights);
  }

  void finish_pawn_move(Step step) {
    if (step.promotion != Kind::Pawn) {
      pawns ^= bit(step.to);
      return mark(step.to, step.promotion);
    }
    const Squares victim = bit(step.to - forward(to_move)) & pieces[~to_move];
    pawns ^= victim;
    pieces[~to_move] ^= victim;
  }

  void finish_king_move(Step step) {
    castling &= ~rank(to_move == Colour::Zero ? 0 : 7);
    if (step.to != step.from + 2 && step.to != step.from - 2) return;
    const Cell corner = step.to > step.from ? step.from + 3 : step.from - 4;
    const Squares rook = bit(corner) | bit((step.from + step.to) / 2);
    straight ^= rook;
    pieces[to_move] ^= rook;
  }
};

}  // namespace pierule::chess
