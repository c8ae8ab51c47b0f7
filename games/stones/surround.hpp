#pragma once

#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/liberties.hpp"

namespace pierule::stones {

/// Random play where the parts are just those of Go, fused into one loop. It skips nothing: it
/// draws the same numbers as the parts would, and plays the same game.
template <int W>
class Surround {
  using Set = Bitboard<W>;

 public:
  static std::optional<Surround> of(const Kit<W>& kit) {
    const Recipe& recipe = kit.recipe;
    const bool go = recipe.captures() && recipe.ko == Ko::Simple && recipe.pass && recipe.area &&
                    recipe.single_moves();
    // With those, these counts leave room for no other part: the restrictions are suicide and ko.
    const bool alone = kit.actions.size() == 1 && kit.restrictions.size() == 2 &&
                       kit.effects.size() == 1 && kit.goals.size() == 1;
    return go && alone ? std::optional(Surround(kit)) : std::nullopt;
  }

  [[gnu::flatten]] Outcome playout(const Position<W>& start, Move pass, Random& random,
                                   std::uint32_t moves_left, Trace* trace) const {
    Play play{start.own(), start.enemy(), lifted(kit_->board.cells(), start.ko)};
    Colour mover = start.to_move;
    for (int passes = start.progress.passes; passes < 2; mover = ~mover) {
      if (moves_left-- == 0) return Outcome::Capped;
      const Cell cell = drop(play, random);
      passes = cell == no_cell ? passes + 1 : 0;
      if (trace != nullptr) trace->add(mover, cell == no_cell ? pass : static_cast<Move>(cell));
      std::swap(play.own, play.enemy);
    }
    Position<W> end;
    end.stones[mover] = play.own;
    end.stones[~mover] = play.enemy;
    return kit_->goals.front()->settle(end);
  }

 private:
  struct Play {
    Set own;
    Set enemy;
    Set open;  ///< The board without the ko.
  };

  explicit Surround(const Kit<W>& kit)
      : kit_(&kit), touch_(kit.recipe.group_adjacency()), around_(kit.board.grid().span()) {
    for (const Cell cell : kit.board.cells()) {
      around_[cell] = kit.board.neighbours(Set::of(cell), touch_);
    }
  }

  /// Plays a uniformly drawn drop, or passes and gives `no_cell`.
  Cell drop(Play& play, Random& random) const {
    const Board<W>& board = kit_->board;
    const Set empty = board.cells() - play.own - play.enemy;
    Set candidates = empty & std::exchange(play.open, board.cells());
    for (int count = candidates.count();; --count) {
      const int drawn = random.below(count + 1);
      if (drawn == count) return no_cell;
      const Cell cell = candidates.nth(drawn);
      const Set stone = Set::of(cell);
      const Set& around = around_[cell];
      const Set air = empty - stone;
      const Set prey = smothered(board, touch_, around, play.enemy, air);
      if (!around.meets(air | prey) &&
          smothered(board, touch_, stone, play.own | stone, air).any()) {
        candidates -= stone;
        continue;
      }
      play.own |= stone;
      play.enemy -= prey;
      if (prey.count() == 1 && around - play.enemy == prey) play.open -= prey;
      return cell;
    }
  }

  const Kit<W>* kit_;
  Adjacency touch_;
  std::vector<Set> around_;
};

}  // namespace pierule::stones
