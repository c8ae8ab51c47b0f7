#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "pierule/core/game.hpp"
#include "pierule/core/registry.hpp"
#include "pierule/search/evaluation.hpp"
#include "pierule/search/mcts/node.hpp"

// The replaceable parts of the search. Each thread has its own, so a part may keep scratch space.

namespace pierule::mcts {

/// Which statistics of a move, beyond those of its own child, a selection rule reads.
enum class Sharing : std::uint8_t {
  None,
  Below,     ///< The RAVE columns: how the move did anywhere below the node.
  Inherited  ///< The same, begun from those of the nearest ancestor of the same colour.
};

class Selection {
 public:
  virtual ~Selection() = default;

  /// The child to descend to, where a colour is to move. A simulation that is still under way
  /// counts as a visit with no reward, which turns other threads away.
  virtual int select(const Children& children) = 0;
  virtual Sharing sharing() const { return Sharing::None; }
  /// Whether it reads `Children::values`, as only a rule that shares nothing may.
  virtual bool reads_values() const { return false; }
  /// Whether it reads `Children::priors` and `worth`, and so neither of the above.
  virtual bool reads_priors() const { return false; }
  /// Whether it begins by taking each child once, in their order, and reads nothing until then.
  virtual bool tries_in_order() const { return false; }
  /// Its weight of exploration, if it has one.
  virtual std::optional<double> weight() const { return std::nullopt; }
};

class Playout {
 public:
  virtual ~Playout() = default;

  /// Plays until the game is over or `most` moves are played, and notes them in `trace` if there is
  /// one. `most` may be `no_limit`.
  virtual void play(State& state, Random& random, std::uint32_t most, Trace* trace) = 0;
  /// Whether it follows the game's advice, from which RAVE then starts too.
  virtual bool advised() const { return false; }
  /// Hears what the latest playout was worth to colour 0, from 0 to 1.
  virtual void learn(float /*reward*/) {}
  /// Forgets what it has learnt.
  virtual void reset() {}
};

class FinalChoice {
 public:
  virtual ~FinalChoice() = default;

  /// The child to play. There may have been no simulation at all.
  virtual int choose(const Children& root) = 0;
};

/// The options of the bot that a part may heed.
struct Tuning {
  std::optional<double> c = {};  ///< The weight of exploration, if the user gave one.
  bool evaluated = false;        ///< Whether rewards are evaluations, which vary less than results.
  Guidance guidance = {};
};

template <class Part>
struct PartEntry {
  std::string name;
  std::string about;
  std::function<std::unique_ptr<Part>(const Game&, const Tuning&)> make;
};

/// The parts that `mcts(select=..., playout=..., choice=...)` can name. A program may add its own.
struct Registries {
  Registry<PartEntry<Selection>> selections{"selection rule"};
  Registry<PartEntry<Playout>> playouts{"playout policy"};
  Registry<PartEntry<FinalChoice>> choices{"final choice"};
};

Registries& registries();

/// Whether `State::urgent_move` ever finds a move.
inline bool sees_threats(const Game& game) {
  return game.traits().threats && !game.conventions().misere;
}

/// Whether `State::sensible_move` differs from a uniform draw.
inline bool has_sense(const Game& game) {
  return game.traits().sensible && !game.conventions().misere;
}

/// Whether a playout from here skips the moves.
bool has_shortcut(const State& state);

/// The natural logarithm of a positive count, with the same bits on every machine.
double portable_log(std::int32_t count);

}  // namespace pierule::mcts
