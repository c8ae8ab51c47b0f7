#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

#include "pierule/core/bitboard.hpp"
#include "pierule/core/types.hpp"

namespace pierule {

/// Room for the moves of one position, allocated once. Size it by the game's `max_branching`.
class MoveList {
 public:
  explicit MoveList(int capacity) : moves_(capacity) {}

  void add(Move move) {
    assert(size_ < moves_.size());
    moves_[size_++] = move;
  }

  /// Adds `base + cell` for each of the cells.
  template <int W>
  void add(const Bitboard<W>& cells, Move base = 0) {
    for (const Cell cell : cells) add(base + cell);
  }

  /// Removes the move at `i`, and puts the last one in its place.
  void remove_at(int i) { moves_[i] = moves_[--size_]; }
  void clear() { size_ = 0; }

  int capacity() const { return static_cast<int>(moves_.size()); }
  int size() const { return static_cast<int>(size_); }
  bool empty() const { return size_ == 0; }
  bool has(Move move) const { return std::find(begin(), end(), move) != end(); }
  Move operator[](int i) const { return moves_[i]; }
  Move pick(Random& random) const { return moves_[random.below(size())]; }

  Move* begin() { return moves_.data(); }
  Move* end() { return begin() + size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return begin() + size_; }

 private:
  std::vector<Move> moves_;
  std::size_t size_ = 0;  // Not a type that a move could alias, so that it stays in a register.
};

/// This thread's spare list, emptied. It is good until the next call on the thread.
MoveList& spare_list(int capacity);

/// Which colour was first to play each move of a playout, as a bit per move: all that RAVE asks.
class Trace {
 public:
  explicit Trace(Move move_space) {
    for (auto& bits : played_.values)
      bits.resize(std::max<std::size_t>(move_space / 64 + 1, max_words));
  }

  bool has(Colour colour, Move move) const {
    return (played_[colour][move / 64] >> (move % 64) & 1) != 0;
  }
  const std::uint64_t* words(Colour colour) const { return played_[colour].data(); }

  /// Notes a move that came after those noted so far.
  void add(Colour colour, Move move) {
    played_[colour][move / 64] |= std::uint64_t{1} << (move % 64) & ~played_[~colour][move / 64];
  }

  /// The same for many moves, in a game whose moves are cells.
  template <int W>
  void add(Colour colour, const Bitboard<W>& cells) {
    for (int i = 0; i < W; ++i) played_[colour][i] |= cells.words[i] & ~played_[~colour][i];
  }

  /// Notes a move that came before those noted so far.
  void add_earlier(Colour colour, Move move) {
    played_[~colour][move / 64] &= ~(std::uint64_t{1} << (move % 64));
    add(colour, move);
  }

  void clear() {
    for (auto& bits : played_.values) std::fill(bits.begin(), bits.end(), 0);
  }

 private:
  ByColour<std::vector<std::uint64_t>> played_;
};

}  // namespace pierule
