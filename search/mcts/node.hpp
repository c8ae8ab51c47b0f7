#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "pierule/core/key.hpp"
#include "pierule/core/random.hpp"
#include "pierule/core/types.hpp"

namespace pierule::mcts {

/// A place in the tree's arena, in units of 8 bytes. The root lies at 0 and is nobody's child, so
/// that link also stands for none.
using Link = std::uint32_t;
inline constexpr Link no_link = 0;
/// Stands in the place of a link while a thread makes the children.
inline constexpr Link pending_link = ~Link{0};

/// A proof is an infinite sum of rewards. Later rewards leave it as it is, and selection shuns a
/// lost child without a test.
inline constexpr double proven_win = std::numeric_limits<double>::infinity();
inline constexpr double proven_loss = -proven_win;

/// The children of one node, in seeded random order but for any killers, so that "the first of
/// equals" is a fair tie break. This header is followed in the arena by one column for each field
/// of a child: 20 bytes a child, and 8 more with RAVE or 4 more with minimax values or priors.
struct Children {
  Key signature = {};  ///< Of the parent's state, if the tree is to be reused.
  std::int32_t count = 0;
  std::int32_t descents = 0;     ///< The sum of the children's visits.
  std::uint32_t latch = 0;       ///< Its lock in a shared search; and scratch for `Tree::compact`.
  Colour colour = Colour::Zero;  ///< Who chooses among them.
  Player owner = Player::First;  ///< Whose rewards they hold: the chooser, or under chance `First`.
  bool rave : 1 = false;         ///< Whether the RAVE columns exist.
  bool minimax : 1 = false;      ///< Whether `values` exists instead.
  bool guided : 1 = false;       ///< Whether `priors` and `worth` exist instead.
  /// Whether these are only the first few children, all that a node of few visits needs. After the
  /// columns lies the `Random` that shuffled them, from which they grow into all.
  bool bud : 1 = false;
  bool swap_first = false;  ///< Whether child 0 is `swap`.

  std::size_t bytes() const {
    const std::size_t each = 20 + (rave ? 8 : 0) + (minimax || guided ? 4 : 0);
    return (sizeof(Children) + each * count + (guided ? 4 : 0) + (bud ? sizeof(Random) : 0) + 7) /
           8 * 8;
  }

  /// Sums of rewards between 0 and 1. A float would stop counting within a minute's search.
  double* rewards() { return column<double>(0); }
  std::int32_t* visits() { return column<std::int32_t>(8); }
  Link* links() { return column<Link>(12); }
  Move* moves() { return column<Move>(16); }
  float* rave_rewards() { return column<float>(20); }
  float* rave_visits() { return column<float>(24); }
  /// Minimax values of the evaluations below, from 0 to 1, and 0 before the first visit.
  float* values() { return column<float>(20); }
  /// How likely each move was thought to be the best, before any search.
  float* priors() { return column<float>(20); }
  /// The mean of the parent's own evaluation and of all rewards since.
  float& worth() { return *column<float>(24); }

  Random& shuffler() { return *column<Random>(20); }

  const double* rewards() const { return column<double>(0); }
  const std::int32_t* visits() const { return column<std::int32_t>(8); }
  const Link* links() const { return column<Link>(12); }
  const Move* moves() const { return column<Move>(16); }
  const float* rave_rewards() const { return column<float>(20); }
  const float* rave_visits() const { return column<float>(24); }
  const float* values() const { return column<float>(20); }
  const float* priors() const { return column<float>(20); }
  float worth() const { return *column<float>(24); }

  /// The mean reward of a child that has a visit: infinite if it is proven.
  double mean(int i) const { return rewards()[i] / visits()[i]; }

  /// The player who wins by force once child `i` is played, if that is known.
  Player proven_winner(int i) const {
    if (rewards()[i] == proven_win) return owner;
    return rewards()[i] == proven_loss ? ~owner : Player::Nobody;
  }

  /// The same for the parent.
  Player proven_winner() const {
    int wins = 0;
    int losses = 0;
    for (int i = 0; i < count; ++i) {
      wins += int{rewards()[i] == proven_win};
      losses += int{rewards()[i] == proven_loss};
    }
    if (wins >= (colour == Colour::Chance ? count : 1)) return owner;
    return losses == count && !bud ? ~owner : Player::Nobody;
  }

 private:
  template <class T>
  T* column(std::size_t offset) const {
    auto* columns = reinterpret_cast<std::byte*>(const_cast<Children*>(this) + 1);
    return reinterpret_cast<T*>(columns + offset * count);
  }
};

static_assert(sizeof(Children) == 32);

}  // namespace pierule::mcts
