#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/core/options.hpp"
#include "pierule/core/referee.hpp"
#include "pierule/core/rules.hpp"

namespace pierule {

class Game;

/// A position of any game, with swap, misère and the move limit applied. It must not outlive its
/// game. Searchers are compiled once against this interface; the loops that matter for speed lie
/// behind it, inlined for each game by the adapter.
class State {
 public:
  virtual ~State() = default;

  const Game& game() const { return *game_; }

  Colour to_move() const { return referee_.status().to_move; }
  Outcome outcome() const { return referee_.status().outcome; }
  bool over() const { return referee_.status().over(); }
  std::uint32_t turn() const { return referee_.status().turn; }
  std::uint32_t moves_played() const { return referee_.moves_played(); }
  std::uint32_t moves_left() const { return referee_.moves_left(); }
  bool swapped() const { return referee_.swapped(); }
  bool may_swap() const { return referee_.may_swap(); }

  /// The player who holds a colour now. Nobody holds chance.
  Player holder(Colour colour) const {
    if (colour == Colour::Chance) return Player::Nobody;
    return (colour == Colour::One) != swapped() ? Player::Second : Player::First;
  }
  Player player() const { return holder(to_move()); }
  Player winner() const {
    if (!is_win(outcome())) return Player::Nobody;
    return holder(outcome() == Outcome::ZeroWins ? Colour::Zero : Colour::One);
  }

  /// Lets this state, and its copies, play on past the move limit.
  void lift_limit() { referee_.lift_limit(); }

  /// The legal move of this name. Throws `IllegalMoveError`, with the nearest legal name.
  Move parse_move(std::string_view name) const;

  virtual std::unique_ptr<State> clone() const = 0;
  /// Becomes a copy of a state of the same game, in the memory that it already has.
  virtual void assign(const State& other) = 0;

  /// Replaces the contents of `list` by the legal moves: none if the game is over.
  virtual void moves(MoveList& list) const = 0;
  /// The probability of a legal move of chance.
  virtual double chance(Move move) const = 0;
  /// A uniformly drawn legal move, or a throw with its odds. The game must not be over.
  virtual Move random_move(Random& random) const = 0;
  /// Plays a legal move.
  virtual void play(Move move) = 0;

  /// Plays random moves, one by one, until the game is over or `count` are played.
  virtual void play_random(Random& random, std::uint32_t count, Trace* trace) = 0;
  /// Ends the game as random play would, by a shortcut if there is one. After it only `outcome`,
  /// `winner` and `holder` mean anything, until the next `assign`.
  virtual void playout(Random& random, Trace* trace) = 0;

  /// Adds the outcomes of `count` playouts to `tally`, if the game can play several at once from
  /// here. Otherwise it says false. No player swaps in them.
  virtual bool playouts(Random& random, int count, Outcomes& tally) const = 0;

  /// The number of sequences of exactly `depth` moves. Meaningless once `stop` is requested.
  virtual std::uint64_t perft(int depth, const std::stop_token& stop) const = 0;

  /// Equal for states that play alike by colour, leaving aside the move limit and the history.
  virtual Key key() const = 0;
  /// The same for all images of a state under the game's symmetries.
  virtual Key canonical_key() const = 0;
  /// Whether the move limit or the history decided this state's outcome or its moves. What is
  /// learnt through such a state does not hold for others with its key.
  virtual bool depends_on_history() const = 0;

  /// The game's guess at colour 0's result, between -1 and 1; 0 if it has no evaluation.
  virtual float evaluate() const = 0;
  virtual bool noisy(Move move) const = 0;
  /// A move that wins at once or else stops a loss, if the game sees one; otherwise `no_move`.
  virtual Move urgent_move() const = 0;
  /// A random move that does no plain harm, where `Traits::sensible` says that the game can tell.
  /// `last` is the move before, or `no_move`.
  virtual Move sensible_move(Move /*last*/, Random& random) const { return random_move(random); }
  virtual Advice advice(Move /*move*/) const { return Advice::None; }
  /// Fills in a colour's network, and says false if this is no connection game.
  virtual bool network(Colour colour, Network& network) const = 0;
  /// Fills in the race for a line, and says false if this game is none.
  virtual bool race(Race& /*race*/) const { return false; }
  /// Drops the history, if it cannot change the value under best play, and says whether it did.
  virtual bool forget() { return false; }

  /// Replaces the contents of `features`. It stays empty if the game has no `layout`.
  virtual void features(Features& features) const { features.clear(); }
  /// The image under a symmetry of the layout, without the history. Null if the rules make none.
  virtual std::unique_ptr<State> image(const Symmetry& /*symmetry*/) const { return nullptr; }
  /// How a game that is over ended: one of the game's `goals`, "draw" or "move limit".
  virtual std::string_view ending() const;

  virtual Scene scene() const = 0;

 protected:
  State(const Game& game, const Referee& referee) : game_(&game), referee_(referee) {}
  State(const State&) = default;
  State& operator=(const State&) = default;

  const Game* game_;
  Referee referee_;
};

/// Reads the options that every game has, and refuses any other that is still unread.
Conventions read_conventions(Options& options, const Traits& traits);

/// Any game, with its options. It is immutable, so threads may share it.
class Game {
 public:
  virtual ~Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  /// Its name and every option; `options().full_spec()` loads it again.
  const Options& options() const { return options_; }
  const Conventions& conventions() const { return conventions_; }

  /// The traits of the rules, with room for `swap` in the move space and the branching.
  const Traits& traits() const { return traits_; }
  bool has_evaluation() const { return has_evaluation_; }
  /// Whether `State::noisy` can ever be true.
  bool has_noise() const { return has_noise_; }

  /// Unlike its address, no other game of the process ever has this number.
  std::uint64_t serial() const { return serial_; }

  /// The last of the move space, whether or not the option is on.
  Move swap_move() const { return traits_.move_space - 1; }

  std::string move_name(Move move) const {
    return move == swap_move() ? "swap" : rules_move_name(move);
  }

  MoveList move_list() const { return MoveList(traits_.max_branching); }

  virtual std::unique_ptr<State> start() const = 0;

  /// What its features mean; null if it has none. It is made when first asked for.
  virtual const Layout* layout() const { return nullptr; }
  /// The ways to win, as `State::ending` names them.
  virtual std::vector<std::string> goals() const { return {"win"}; }
  /// The rules of this variant in words; empty if those of the catalogue serve.
  virtual std::string explain() const { return {}; }

 protected:
  /// Calls `read_conventions`.
  Game(Options& options, Traits traits, bool has_evaluation, bool has_noise = false);

 private:
  virtual std::string rules_move_name(Move move) const = 0;
  static std::uint64_t next_serial();

  std::uint64_t serial_ = next_serial();
  Conventions conventions_;
  Options options_;
  Traits traits_;
  bool has_evaluation_;
  bool has_noise_;
};

using GamePtr = std::shared_ptr<const Game>;

}  // namespace pierule
