#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "pierule/core/board.hpp"
#include "pierule/core/moves.hpp"
#include "pierule/games/jumpers/line_counts.hpp"

namespace pierule::jumpers {

/// Which stones are counted to give a move its length.
struct Measure {
  bool crosswise = false;  ///< Those in the row or in the column, not those in the line of travel.
  bool optional_friends = false;
};

/// The moves of Lines of Action and its kin: a stone goes straight, by a counted distance, over
/// friends but not over enemies.
///
/// A candidate is a stone, a direction and a slot, which stands for one way to count. Each legal
/// move is exactly one candidate, so listing, counting and drawing all use the same test.
template <int W>
class Jumps {
 public:
  using Set = Bitboard<W>;
  static constexpr int max_size = 13;

  struct Ends {
    std::uint8_t from;
    std::uint8_t to;
  };

  Jumps(const Grid& grid, Measure measure)
      : measure_(measure), longest_(grid.width() - 1), cells_(grid.span()) {
    for (Cell from = 0; from < grid.span(); ++from) {
      for (const Direction direction : directions(Adjacency::King)) lay(grid, from, direction);
    }
    if (grid.width() == 8 && !measure.crosswise && !measure.optional_friends)
      line_counts_ = &LineCounts::get();
  }

  /// Every move is less than this.
  Move size() const { return static_cast<Move>(ends_.size()); }
  Ends ends(Move move) const { return ends_[move]; }

  int most_moves(int stones) const {
    return 8 * stones * (measure_.optional_friends ? longest_ : measure_.crosswise ? 2 : 1);
  }

  void list(const Set& own, const Set& enemy, MoveList& list) const {
    scan(own, enemy, [&](Move move, bool legal) {
      if (legal) list.add(move);
      return false;
    });
  }

  int count(const Set& own, const Set& enemy) const {
    if (line_counts_ != nullptr) return line_counts_->count(own.words[0], enemy.words[0]);
    int total = 0;
    scan(own, enemy, [&](Move /*move*/, bool legal) {
      total += int{legal};
      return false;
    });
    return total;
  }

  bool any(const Set& own, const Set& enemy) const {
    return scan(own, enemy, [](Move /*move*/, bool legal) { return legal; });
  }

  /// A uniform draw from the legal moves, and `size()` too if `or_pass`; `size()` if there is none.
  [[gnu::flatten]] Move draw(const Set& own, const Set& enemy, bool or_pass, Random& random) const {
    return with_slots([&]<Slots S>() {
      constexpr int patience = 256;
      const auto slots = static_cast<unsigned>(slot_count<S>());
      const int candidates = 8 * own.count() * static_cast<int>(slots);
      for (int tries = 1;; ++tries) {
        const int drawn = random.below(candidates + int{or_pass});
        if (drawn == candidates || (tries == patience && !any(own, enemy))) return size();
        const unsigned direction = drawn & 7;
        const unsigned rest = drawn >> 3;
        const Lines& lines = cells_[own.nth(static_cast<int>(rest / slots))];
        const int length = distance<S>(lines, direction & 3, rest % slots, own | enemy, enemy);
        const Hop hop = lines.hops[direction][length];
        if (allows(lines, direction, hop, own, enemy)) return Move{hop.move};
      }
    });
  }

 private:
  /// One that would leave the board, or has no length, ends on its own stone and so is illegal.
  struct Hop {
    std::uint8_t to;
    std::uint8_t before;  ///< The cell from which it steps onto `to`.
    std::uint16_t move;
  };

  struct Lines {
    std::array<Set, 4> through;  ///< By axis, with the cell itself.
    std::array<Set, 8> rays;
    std::array<std::array<Hop, max_size + 1>, 8> hops;  ///< By direction and distance.
  };

  /// The line of travel; the row and the column; or every distance.
  enum class Slots : std::uint8_t { Line, Cross, Range };

  void lay(const Grid& grid, Cell from, Direction direction) {
    Lines& lines = cells_[from];
    const auto origin = static_cast<std::uint8_t>(from);
    lines.hops[direction].fill({origin, origin, 0});
    std::uint8_t before = origin;
    for (int length = 1; grid.step(before, direction) != no_cell; ++length) {
      const auto to = static_cast<std::uint8_t>(grid.step(before, direction));
      lines.hops[direction][length] = {to, before, static_cast<std::uint16_t>(size())};
      lines.rays[direction].add(to);
      ends_.push_back({origin, to});
      before = to;
    }
    lines.through[direction & 3] |= lines.rays[direction] | Set::of(from);
  }

  template <class Body>
  auto with_slots(Body body) const {
    if (measure_.optional_friends) return body.template operator()<Slots::Range>();
    if (measure_.crosswise) return body.template operator()<Slots::Cross>();
    return body.template operator()<Slots::Line>();
  }

  template <Slots S>
  int slot_count() const {
    if constexpr (S == Slots::Range) return longest_;
    return S == Slots::Cross ? 2 : 1;
  }

  /// The length that a slot gives, or 0.
  template <Slots S>
  int distance(const Lines& lines, unsigned axis, unsigned slot, const Set& stones,
               const Set& enemy) const {
    const auto on = [&](unsigned line, const Set& set) {
      return (lines.through[line] & set).count();
    };
    if constexpr (S == Slots::Line) {
      return on(axis, stones);
    } else if constexpr (S == Slots::Cross) {
      const int length = on(slot, stones);
      return slot == South && length == on(East, stones) ? 0 : length;
    } else {
      const int length = static_cast<int>(slot) + 1;
      const auto fits = [&](unsigned line) {
        return length <= on(line, stones) && length >= on(line, enemy);
      };
      return (measure_.crosswise ? fits(East) || fits(South) : fits(axis)) ? length : 0;
    }
  }

  bool allows(const Lines& lines, unsigned direction, Hop hop, const Set& own,
              const Set& enemy) const {
    const Set crossed = lines.rays[direction] ^ cells_[hop.before].rays[direction];
    return (int{crossed.meets(enemy)} | int{own.has(hop.to)}) == 0;
  }

  /// Calls `visit(move, legal)` on candidates until it gives true, and says whether it did.
  template <class Visit>
  [[gnu::flatten]] bool scan(const Set& own, const Set& enemy, Visit visit) const {
    return with_slots([&]<Slots S>() {
      const Set stones = own | enemy;
      for (const Cell from : own) {
        const Lines& lines = cells_[from];
        for (int slot = 0; slot < slot_count<S>(); ++slot) {
          for (unsigned axis = 0; axis < 4; ++axis) {
            const int length = distance<S>(lines, axis, slot, stones, enemy);
            if (S != Slots::Line && length == 0) continue;
            const auto offer = [&](unsigned direction) {
              const Hop hop = lines.hops[direction][length];
              return visit(hop.move, allows(lines, direction, hop, own, enemy));
            };
            if (offer(axis) || offer(axis + 4)) return true;
          }
        }
      }
      return false;
    });
  }

  Measure measure_;
  int longest_;
  std::vector<Lines> cells_;
  std::vector<Ends> ends_;
  const LineCounts* line_counts_ = nullptr;  ///< Where they hold.
};

}  // namespace pierule::jumpers
