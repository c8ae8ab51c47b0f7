#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/core/key.hpp"
#include "pierule/core/layout.hpp"
#include "pierule/core/moves.hpp"
#include "pierule/core/network.hpp"
#include "pierule/core/race.hpp"
#include "pierule/core/random.hpp"
#include "pierule/core/referee.hpp"
#include "pierule/core/scene.hpp"
#include "pierule/core/types.hpp"

namespace pierule {

/// What rules say of their game as a whole.
struct Traits {
  Move move_space = 0;    ///< Every move is less than this.
  int max_branching = 0;  ///< No position has more moves than this.
  /// The default of `max_moves`: 0 if every game must end, and otherwise at least 500.
  std::uint32_t default_limit = 0;
  int symmetries = 1;  ///< How many leave the colours as they are, the identity included.
  bool dice = false;
  bool remembers = false;  ///< Whether the history can change the moves or the outcome.
  bool threats = false;    ///< Whether `urgent_move` has anything to look for.
  bool evaluated = true;   ///< False if these options leave `evaluate` nothing to say.
  bool trusted = true;     ///< Whether `evaluate` says more of a position than a playout does.
  bool ordered = false;    ///< Whether a move played later says little of the same move now.
  bool hosted = false;     ///< Whether an interpreter runs them, on the calling thread alone.
  bool sensible = false;   ///< Whether `sensible_move` knows better than a uniform draw.
  bool tactical = false;   ///< Whether alpha-beta beats MCTS at equal time, so that `best` uses it.
  /// Microseconds that a move takes beyond one of built-in rules. Studies are sized by it.
  double surcharge = 0;
  /// Microseconds that `playout` takes for each move, if it still makes them one by one.
  double playout_step = 0;
};

/// The keys of earlier positions, for superko and threefold repetition. The caller owns it, and
/// rules that use it push what they want to find again.
using History = std::vector<std::uint64_t>;

/// Rules that need the history take it as a last argument of `start`, `moves`, `play`, and of
/// `random_move` and `count_moves` if they have them. They also say whether it made a difference
/// to a state's moves or outcome, so that searchers keep such results out of their tables.
template <class R>
concept Remembers = requires(const R& rules, typename R::State& state, Move move, MoveList& list,
                             History& history) {
  { rules.start(history) } -> std::same_as<typename R::State>;
  rules.moves(state, list, history);
  rules.play(state, move, history);
  { rules.depends_on_history(state, history) } -> std::same_as<bool>;
};

template <class R>
concept Forgets = requires(const R& rules, typename R::State& state, Move move, MoveList& list) {
  { rules.start() } -> std::same_as<typename R::State>;
  rules.moves(state, list);
  rules.play(state, move);
};

/// A game: immutable rules and a small state. Swap, misère and the move limit are not its business.
///
/// - `moves` appends the legal moves. It is never asked once the game is over, and until then there
///   is at least one. `play` takes one of them and sets the state's `Status`. Neither allocates.
/// - `key` covers the position and the bounded memory that affects play, such as a ko. The colour
///   to move and the outcome are added for it.
template <class R>
concept Rules = std::derived_from<typename R::State, Status> && std::copyable<typename R::State> &&
                (Remembers<R> || Forgets<R>) &&
                requires(const R& rules, const typename R::State& state, Move move) {
                  { rules.traits() } -> std::same_as<Traits>;
                  { rules.key(state) } -> std::same_as<Key>;
                  { rules.move_name(move) } -> std::same_as<std::string>;
                  { rules.scene(state) } -> std::same_as<Scene>;
                };

// Optional abilities. The adapter finds them, and does without those that are missing.

/// The probability of a throw. Needed if chance ever moves.
template <class R>
concept HasDice = requires(const R& rules, const typename R::State& state, Move move) {
  { rules.chance(state, move) } -> std::same_as<double>;
};

/// A uniformly drawn legal move, or a throw with its odds, without the list.
template <class R>
concept DrawsMoves = requires(const R& rules, const typename R::State& state, Random& random) {
  { rules.random_move(state, random) } -> std::same_as<Move>;
} || requires(const R& rules, const typename R::State& state, Random& random, History& history) {
  { rules.random_move(state, random, history) } -> std::same_as<Move>;
};

/// The number of legal moves, without the list.
template <class R>
concept CountsMoves = requires(const R& rules, const typename R::State& state) {
  { rules.count_moves(state) } -> std::same_as<int>;
} || requires(const R& rules, const typename R::State& state, History& history) {
  { rules.count_moves(state, history) } -> std::same_as<int>;
};

/// An outcome distributed exactly as that of uniformly random play, found by a shortcut. It is
/// `Open` where the shortcut does not hold, as when more than `moves_left` moves might be needed.
template <class R>
concept HasPlayout = requires(const R& rules, const typename R::State& state, Random& random,
                              std::uint32_t moves_left, Trace* trace) {
  { rules.playout(state, random, moves_left, trace) } -> std::same_as<Outcome>;
};

/// The same for rules that need the history, which it may use up.
template <class R>
concept HasPlayoutWithHistory = requires(const R& rules, const typename R::State& state,
                                         Random& random, Trace* trace, History& history) {
  { rules.playout(state, random, no_limit, trace, history) } -> std::same_as<Outcome>;
};

/// Adds the outcomes of `count` such playouts to `tally`, several boards at a time; or says false.
template <class R>
concept HasPlayouts = requires(const R& rules, const typename R::State& state, Random& random,
                               std::uint32_t moves_left, int count, Outcomes& tally) {
  { rules.playouts(state, random, moves_left, count, tally) } -> std::same_as<bool>;
};

/// A guess at colour 0's result, strictly between -1 and 1.
template <class R>
concept Evaluates = requires(const R& rules, const typename R::State& state) {
  { rules.evaluate(state) } -> std::same_as<float>;
};

/// Fills in a colour's network, and says false if this game has none.
template <class R>
concept HasNetwork = requires(const R& rules, const typename R::State& state, Network& network) {
  { rules.network(state, Colour::Zero, network) } -> std::same_as<bool>;
};

/// Fills in the race for a line, and says false if this game is none.
template <class R>
concept HasRace = requires(const R& rules, const typename R::State& state, Race& race) {
  { rules.race(state, race) } -> std::same_as<bool>;
};

/// Drops the history, if it cannot change the state's value under best play, and says whether it
/// did.
template <class R>
concept CanForget = requires(const R& rules, typename R::State& state, History& history) {
  { rules.forget(state, history) } -> std::same_as<bool>;
};

/// A legal move that wins at once; or else one that stops the opponent from doing so; or `no_move`.
/// It may miss either. `Traits::threats` says whether it can ever find one.
template <class R>
concept SeesThreats = requires(const R& rules, const typename R::State& state, History& history) {
  { rules.urgent_move(state, history) } -> std::same_as<Move>;
};

/// What a game thinks of a move at first sight. Sensible play avoids the harmful ones.
enum class Advice : std::uint8_t { Harmful, Poor, None, Good, Pressing };

/// Random play that does not undo its own work, where uniform play would: it spares its eyes, say.
/// `last` is the move before, or `no_move`. `advice` rates a legal move at first sight.
template <class R>
concept HasSense = requires(const R& rules, const typename R::State& state, Move move,
                            Random& random, History& history) {
  { rules.sensible_move(state, move, random, history) } -> std::same_as<Move>;
  { rules.advice(state, move, history) } -> std::same_as<Advice>;
};

/// Whether a move upsets the evaluation, as a capture does.
template <class R>
concept MarksNoise = requires(const R& rules, const typename R::State& state, Move move) {
  { rules.noisy(state, move) } -> std::same_as<bool>;
};

/// A state's image under one of the symmetries that leave the rules and the colours as they are.
template <class R>
concept HasSymmetries = requires(const R& rules, const typename R::State& state, int symmetry) {
  { rules.transformed(state, symmetry) } -> std::same_as<typename R::State>;
};

/// Typed features, which a network learns from. They cover all that `key` does. The colour to move,
/// the outcome and swap are added for them. `shape` is asked of every number below `move_space`.
template <class R>
concept HasFeatures =
    requires(const R& rules, const typename R::State& state, Features& features, Move move) {
      { rules.layout() } -> std::same_as<Layout>;
      rules.features(state, features);
      { rules.shape(move) } -> std::same_as<MoveShape>;
    };

/// Turns a state into its image under a symmetry of the layout; its `Status` is already that of the
/// image. Rules that have this need no `transformed`.
template <class R>
concept HasImages =
    HasFeatures<R> && requires(const R& rules, typename R::State& state, const Symmetry& symmetry) {
      rules.transform(state, symmetry);
    };

/// The goal that ended a game, in a word or two that outlive it. `goals` lists those that can win.
template <class R>
concept NamesEndings = requires(const R& rules, const typename R::State& state) {
  { rules.ending(state) } -> std::same_as<std::string_view>;
  { rules.goals() } -> std::same_as<std::vector<std::string>>;
};

/// The rules in words, where they depend on the options. They tell of misère themselves.
template <class R>
concept Explains = requires(const R& rules, const Conventions& conventions) {
  { rules.explain(conventions) } -> std::same_as<std::string>;
};

}  // namespace pierule
