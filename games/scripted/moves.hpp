#pragma once

#include <string>
#include <vector>

#include "pierule/core/layout.hpp"

namespace pierule::scripted {

/// A kind of move, which names no cell, one or two.
struct Action {
  std::string name;
  std::vector<std::string> words;  ///< Before, between and after the names of its cells.
  bool unordered;                  ///< Whether its two cells may be exchanged.
  Move first;                      ///< A move is `first + source * span + target`.
};

/// The numbers of a board game's moves: those of each action, then `pass`, then the throws.
class Numbering {
 public:
  struct Parts {
    int action;  ///< -1 for `pass`.
    Cell source;
    Cell target;
  };

  Numbering(const Grid& grid, std::vector<Action> actions, const std::vector<int>& faces);

  Move pass() const { return pass_; }
  Move first_throw() const { return pass_ + 1; }
  Move end() const { return first_throw() + static_cast<Move>(throws_.size()); }

  /// For any move but a throw.
  Parts parts(Move move) const {
    if (move == pass_) return {-1, no_cell, no_cell};
    int action = 0;
    while (action + 1 < std::ssize(actions_) && move >= actions_[action + 1].first) ++action;
    const auto place = static_cast<int>(move - actions_[action].first);
    const std::size_t cells = actions_[action].words.size() - 1;
    if (cells == 2) return {action, place / grid_.span(), place % grid_.span()};
    return {action, no_cell, cells == 1 ? place : no_cell};
  }

  std::string name(Move move) const;
  MoveShape shape(Move move) const;
  Move image(Move move, const Symmetry& symmetry) const;

 private:
  Grid grid_;
  std::vector<Action> actions_;
  std::vector<std::string> throws_;
  Move pass_ = 0;
};

}  // namespace pierule::scripted
