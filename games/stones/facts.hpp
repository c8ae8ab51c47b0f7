#pragma once

#include <cstdint>
#include <initializer_list>

namespace pierule::stones {

/// What parts know of each other. A fact is true of a game if any of its parts gives it.
enum class Fact : std::uint8_t {
  Squares,
  Hexagons,
  Parallelogram,  ///< The board is a square or a rhombus,
  EqualHalves,    ///< and both of its sides are even.
  Triangle,
  Hexagon,
  NearHexagon,
  Armies,  ///< Both colours begin with stones.

  LongTurns,  ///< Some turn may have several moves.
  Dagger,
  FreePass,  ///< `pass` is always legal.

  Drops,  ///< The first action is the drop, and a drop's move is its cell.
  Tiles,
  NewStones,     ///< An action brings stones onto the board.
  MovingStones,  ///< An action takes stones from cell to cell,
  Forward,       ///< and always nearer to the far row.
  Leaps,
  Pushes,
  Holes,  ///< Each move of a stone spoils a cell for good.
  Gravity,
  Fills,
  Links,      ///< Positions have links,
  LinkMoves,  ///< and it takes a move to make one, so that a full board may still offer moves.
  Captures,   ///< Enemy stones can be removed or turned:
  Takes,      ///< by a stone that moves onto them or over them,
  Ambushes,   ///< or by one that lands near them.
  Converts,   ///< They are turned, and stay on the board.
  Liberties,  ///< Groups are captured as in Go.
  WinningSuicide,
  MustCapture,
  CapturesBanned,
  FewCaptures,  ///< A game has only so many of them, or none.
  NoCrosscuts,
  Diagonals,    ///< Some rule relates squares that touch only at a corner.
  UsesHistory,  ///< What is legal can depend on any earlier position.

  WayToWin,
  Pattern,        ///< A goal is reached by a move, as a line or a connection is.
  FirstMoveWins,  ///< A restriction keeps the later moves of a turn from reaching one.
  LossCanWin,     ///< A colour may reach a goal by losing a stone.
  Connection,
  OrthogonalPaths,
  Atoll,
  FarRow,
  Score,
  Deadline,  ///< The game ends by a certain turn.
  StuckLoses,
  StuckWaits,  ///< The game ends, without passes, when neither colour can move.
  Evaluation,  ///< The parts' `lead` is worth searching by,
  Tactical,    ///< and best by alpha-beta;
  Misleading,  ///< or it says less than a playout does.
};

/// A promise holds of a game only if every one of its parts keeps it. So a part breaks each promise
/// that it does not name, and gets no shortcut until it says that it may.
enum class Promise : std::uint8_t {
  StonesStay,     ///< No stone moves or leaves the board.
  OneStoneAMove,  ///< No move adds or moves more than one stone.
  ExtraStoneNeverHurts,
  Candid,  ///< The part's facts tell of every stone that it moves or removes.

  // These allow the shortcuts of random playouts.
  AnyOrder,   ///< Random play is a random order of the empty cells, up to the first goal reached.
  OneWinner,  ///< A goal stays reached, and no board holds those of both colours.
  NoDraw,     ///< Every full board holds the goal of some colour.

  // Each of these says that a fused loop does all that the part does.
  PlainGo,
  PlainFalls,
  PlainSteps,
  PlainArrows,
  PlainRings,
  PlainJoins,
  PlainPushes,
};

template <class Enum>
class Flags {
 public:
  constexpr Flags() = default;
  constexpr Flags(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= bit(member);
  }

  constexpr bool has(Enum member) const { return (bits_ & bit(member)) != 0; }

  /// A copy that has `member` or lacks it.
  constexpr Flags with(Enum member, bool present = true) const {
    Flags flags = *this;
    flags.bits_ = present ? bits_ | bit(member) : bits_ & ~bit(member);
    return flags;
  }

  constexpr Flags without(Flags others) const {
    Flags flags = *this;
    flags.bits_ &= ~others.bits_;
    return flags;
  }

  constexpr void operator|=(Flags other) { bits_ |= other.bits_; }
  constexpr void operator&=(Flags other) { bits_ &= other.bits_; }

 private:
  static constexpr std::uint64_t bit(Enum member) {
    return std::uint64_t{1} << static_cast<int>(member);
  }

  std::uint64_t bits_ = 0;
};

using Facts = Flags<Fact>;
using Promises = Flags<Promise>;

/// What a part keeps if it neither adds, moves nor removes a stone.
inline constexpr Promises touches_no_stone{Promise::StonesStay, Promise::OneStoneAMove,
                                           Promise::Candid};

/// What a part keeps if it is no goal either.
inline constexpr Promises decides_nothing = touches_no_stone.with(Promise::OneWinner);

inline constexpr Promises every_loop{Promise::PlainGo,     Promise::PlainFalls, Promise::PlainSteps,
                                     Promise::PlainArrows, Promise::PlainRings, Promise::PlainJoins,
                                     Promise::PlainPushes};

/// What the parts keep that every game may be made of: a board, and single turns.
inline constexpr Promises every_promise{
    Promise::StonesStay, Promise::OneStoneAMove, Promise::ExtraStoneNeverHurts,
    Promise::Candid,     Promise::AnyOrder,      Promise::OneWinner,
    Promise::NoDraw,     Promise::PlainGo,       Promise::PlainFalls,
    Promise::PlainSteps, Promise::PlainArrows,   Promise::PlainRings,
    Promise::PlainJoins, Promise::PlainPushes};

}  // namespace pierule::stones
