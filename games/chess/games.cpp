#include <algorithm>

#include "pierule/core/adapter.hpp"
#include "pierule/core/error.hpp"
#include "pierule/games/catalogue.hpp"
#include "pierule/games/chess/census.hpp"
#include "pierule/games/chess/evaluation.hpp"
#include "pierule/games/chess/features.hpp"
#include "pierule/games/chess/fen.hpp"
#include "pierule/games/chess/generator.hpp"
#include "pierule/games/common/turns.hpp"

namespace pierule::chess {
namespace {

constexpr std::string_view lull_feature = "moves without progress";

/// What the games share.
class Chessboard {
 public:
  static float evaluate(const Position& position) { return chess::evaluate(position); }

  static MoveShape shape(Move move) { return shape_of(move); }
  static void transform(Position& position, const Symmetry& symmetry) {
    chess::transform(position, symmetry);
  }

  static std::string_view ending(const Position& /*position*/) { return "checkmate"; }
  static std::vector<std::string> goals() { return {"checkmate"}; }

  static std::string move_name(Move move) {
    const Step step = step_of(move);
    std::string name = grid().name(step.from, step.to);
    if (step.promotion != Kind::Pawn) name += letters[static_cast<std::size_t>(step.promotion)];
    return name;
  }

 protected:
  static Outcome without_moves(const Position& position) {
    return position.checkers != 0 ? win_for(~position.to_move) : Outcome::Draw;
  }

  static int count_all(const Position& position) {
    return simd::run([&]<int N>() {
      if constexpr (N < 4) {
        return chess::count_moves<Scope::All>(position);
      } else {
        return Census(position).count();
      }
    });
  }

  static std::uint64_t replies_to(const Position& position, const MoveList& moves) {
    return simd::run([&]<int>() {
      std::uint64_t replies = 0;
      for (const Move move : moves) {
        Position next = position;
        next.passed = next.make(step_of(move)).passed;
        next.end_turn();
        next.settle_en_passant();
        replies += Census(next).count();
      }
      return replies;
    });
  }

  static void hand_over(Position& position) {
    position.end_turn();
    position.survey();
    position.settle_en_passant();
  }

  static Scene draw(const Position& position) {
    const Grid board = grid();
    Scene scene = board.scene();
    for (const Colour colour : both_colours) {
      for (std::size_t kind = 0; kind < letters.size(); ++kind) {
        const std::string label(1, static_cast<char>(letters[kind] - 'a' + 'A'));
        for (const Cell cell :
             each(position.all(static_cast<Kind>(kind)) & position.pieces[colour]))
          scene.pieces.push_back({board.point(cell), colour, label});
      }
    }
    scene.notes.emplace_back("colour 0 is White");
    const auto note = [&](std::string text, Squares squares) {
      for (const Cell cell : each(squares)) text.append(" ").append(board.name(cell));
      if (squares != 0) scene.notes.push_back(std::move(text));
    };
    note("check from", position.checkers);
    note("castling rights:", position.castling);
    note("en passant:", position.passed);
    return scene;
  }
};

class Orthodox : public Chessboard {
  static constexpr int longest_lull = 100;

 public:
  struct State : Position {
    std::uint8_t clock = 0;  ///< Moves since the last capture or pawn move.
    bool repeated = false;   ///< Whether repetition drew the game.
    /// By mover, a bit for each signature that has occurred once, and twice, since the clock began.
    ByColour<std::array<std::uint64_t, 2>> marks = {};
  };

  explicit Orthodox(const Fen& fen)
      : start_{fen.position, static_cast<std::uint8_t>(std::min(fen.clock, longest_lull))} {}

  static Traits traits() {
    return {.move_space = move_space,
            .max_branching = max_branching,
            .remembers = true,
            .tactical = true,
            .playout_step = 0.05};
  }

  State start(History& history) const {
    State state = start_;
    judge(state, history);
    return state;
  }

  static void moves(const State& state, MoveList& list, const History& /*history*/) {
    list_moves<Scope::All>(state, list);
  }

  static int count_moves(const State& state, const History& /*history*/) {
    return count_all(state);
  }

  /// Unless a move might draw, the positions after it need no judging.
  static std::optional<std::uint64_t> count_replies(const State& state, const MoveList& moves) {
    constexpr int shortest_repetition = 8;
    if (state.clock + 1 >= shortest_repetition || std::popcount(state.occupied()) <= 4) return {};
    return replies_to(state, moves);
  }

  static Move random_move(const State& state, Random& random, const History& /*history*/) {
    return chess::random_move<Scope::All>(state, random);
  }

  [[gnu::flatten]] static void play(State& state, Move move, History& history) {
    make(state, step_of(move));
    hand_over(state);
    judge(state, history);
  }

  /// One census of the moves finds the checks, the mates and the next move.
  static Outcome playout(const State& start, Random& random, std::uint32_t moves_left, Trace* trace,
                         History& history) {
    return simd::run([&]<int>() {
      State state = start;
      for (bool drawn = false;; --moves_left) {
        const Census census(state);
        const std::optional<Step> move = census.draw(random);
        state.checkers = census.checkers;
        if (!move) return without_moves(state);
        if (drawn) return Outcome::Draw;
        if (moves_left == 0) return Outcome::Capped;
        const Step step = *move;
        if (trace != nullptr) trace->add(state.to_move, move_of(step));
        make(state, step);
        state.end_turn();
        state.settle_en_passant();
        drawn = repeats(state, history) || is_lifeless(state);
      }
    });
  }

  /// The shortest win repeats no position, and a repetition only draws. So until a position has
  /// stood twice, the game has the value that it would have without the rule.
  static bool forget(State& state, History& history) {
    const auto recent = std::min<std::ptrdiff_t>(state.clock + 1, std::ssize(history));
    for (auto one = history.end() - recent; one != history.end(); ++one) {
      if (std::find(one + 1, history.end(), *one) != history.end()) return false;
    }
    history.clear();
    state.marks = {};
    return true;
  }

  static bool depends_on_history(const State& state, const History& /*history*/) {
    return state.repeated;
  }

  static bool noisy(const State& state, Move move) {
    return state.captures_or_promotes(step_of(move));
  }

  static Key key(const State& state) {
    Key key = state.key();
    key.add(state.clock);
    return key;
  }

  Layout layout() const { return make_layout(start_.castling != 0); }

  static void features(const State& state, Features& features) {
    describe(state, features);
    features.counter(lull_feature, state.clock / float{longest_lull});
  }

  static Scene scene(const State& state) {
    Scene scene = draw(state);
    scene.notes.push_back("moves without a capture or a pawn move: " + std::to_string(state.clock));
    return scene;
  }

 private:
  PIERULE_INLINE static void make(State& state, Step step) {
    const Position::Effect effect = state.make(step);
    const std::uint64_t kept = effect.progress ? 0 : ~std::uint64_t{0};
    state.clock = (state.clock + 1) & kept;
    for (auto& [once, twice] : state.marks.values) {
      once &= kept;
      twice &= kept;
    }
    state.passed = effect.passed;
  }

  static bool is_lifeless(const State& state) {
    return state.clock >= longest_lull || state.bare();
  }

  /// Notes the position, and says whether it stands for the third time.
  static bool repeats(State& state, History& history) {
    const std::uint64_t now = signature(state);
    history.push_back(now);
    // The history is searched only if this signature's bit has come up twice before.
    const std::uint64_t mark = std::uint64_t{1} << (now * golden_ratio >> 58);
    auto& [once, twice] = state.marks[state.to_move];
    const bool suspect = (twice & mark) != 0;
    twice |= once & mark;
    once |= mark;
    return suspect && stands_third_time(state, history);
  }

  static void judge(State& state, History& history) {
    const bool third_time = repeats(state, history);
    if (!can_move(state)) {
      state.outcome = without_moves(state);
    } else if (is_lifeless(state) || third_time) {
      state.outcome = Outcome::Draw;
      state.repeated = !is_lifeless(state);
    }
  }

  /// Tells apart positions with the same pawns and mover. Playouts need one after every move, so
  /// its words are mixed side by side, where a `Key` takes them one after another.
  static std::uint64_t signature(const Position& p) {
    const auto fold = [](std::uint64_t a, std::uint64_t b, std::uint64_t salt) {
      const __uint128_t product =
          static_cast<__uint128_t>(a ^ scramble(salt)) * (b ^ scramble(~salt));
      return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    };
    return fold(p.pieces[Colour::Zero], p.knights, 1) + fold(p.pieces[Colour::One], p.diagonal, 2) +
           fold(p.castling | p.passed, p.straight, 3);
  }

  static bool stands_third_time(const State& state, const History& history) {
    const std::size_t now = history.size() - 1;
    const std::size_t reach = std::min<std::size_t>(state.clock, now);
    if (reach < 8) return false;
    int earlier = 0;
    for (std::size_t back = 4; back <= reach; back += 2)
      earlier += int{history[now - back] == history[now]};
    return earlier >= 2;
  }

  State start_;
};

/// Chess in which a draw by repetition, a lull or too little material is left to the players, so
/// that only the lack of a move ends it. It needs no clock and no history.
class ClaimedDraws : public Chessboard {
 public:
  using State = Position;

  explicit ClaimedDraws(const Fen& fen) : start_(fen.position) { judge(start_); }

  static Traits traits() {
    return {.move_space = move_space,
            .max_branching = max_branching,
            .default_limit = 1000,
            .tactical = true,
            .playout_step = 0.05};
  }

  State start() const { return start_; }

  static void moves(const State& state, MoveList& list) { list_moves<Scope::All>(state, list); }
  static int count_moves(const State& state) { return count_all(state); }

  static std::optional<std::uint64_t> count_replies(const State& state, const MoveList& moves) {
    return replies_to(state, moves);
  }

  static Move random_move(const State& state, Random& random) {
    return chess::random_move<Scope::All>(state, random);
  }

  static void play(State& state, Move move) {
    state.passed = state.make(step_of(move)).passed;
    hand_over(state);
    judge(state);
  }

  static bool noisy(const State& state, Move move) {
    return state.captures_or_promotes(step_of(move));
  }

  static Key key(const State& state) { return state.key(); }

  Layout layout() const { return make_layout(start_.castling != 0); }

  static void features(const State& state, Features& features) {
    describe(state, features);
    features.counter(lull_feature, 0);  // So that a model of the usual game fits this one.
  }

  static Scene scene(const State& state) { return draw(state); }

 private:
  static void judge(State& state) {
    if (!can_move(state)) state.outcome = without_moves(state);
  }

  State start_;
};

/// Within a turn, `passed` gathers the mover's own double steps.
class TruncatedProgressive : public Chessboard {
 public:
  struct State : Position {
    std::uint16_t made = 0;       ///< Moves so far in this turn.
    std::uint8_t idle_turns = 0;  ///< Finished in a row, without a capture or a pawn move.
    bool progress = false;        ///< Whether this turn has had one of those.
  };

  explicit TruncatedProgressive(int draw_turns)
      : start_{Fen::parse(usual_array).position}, draw_turns_(draw_turns) {}

  static Traits traits() { return {.move_space = move_space, .max_branching = max_branching}; }

  State start() const { return start_; }

  static void moves(const State& state, MoveList& list) {
    if (state.made > 0) return list_moves<Scope::Quiet>(state, list);
    list_moves<Scope::All>(state, list);
  }

  static int count_moves(const State& state) {
    return state.made > 0 ? chess::count_moves<Scope::Quiet>(state)
                          : chess::count_moves<Scope::All>(state);
  }

  static Move random_move(const State& state, Random& random) {
    return state.made > 0 ? chess::random_move<Scope::Quiet>(state, random)
                          : chess::random_move<Scope::All>(state, random);
  }

  void play(State& state, Move move) const {
    const Step step = step_of(move);
    const bool first = state.made == 0;
    const bool cut_short = first && (state.checkers != 0 || state.captures_or_promotes(step));
    const Squares earlier = first ? 0 : state.passed;
    const Position::Effect effect = state.make(step);
    state.passed = (earlier & ~shifted(bit(step.from), -forward(state.to_move))) | effect.passed;
    state.progress = state.progress || effect.progress;

    if (++state.made < state.turn && !cut_short && !(first && state.in_check(~state.to_move))) {
      state.survey();
      if (count_moves(state) == 0) state.outcome = Outcome::Draw;
      return;
    }
    state.idle_turns = state.progress ? 0 : state.idle_turns + 1;
    state.progress = false;
    state.made = 0;
    hand_over(state);
    if (!can_move(state)) {
      state.outcome = without_moves(state);
    } else if (state.idle_turns >= draw_turns_ || state.bare()) {
      state.outcome = Outcome::Draw;
    }
  }

  static bool noisy(const State& state, Move move) {
    return state.made == 0 && state.captures_or_promotes(step_of(move));
  }

  static Key key(const State& state) {
    Key key = state.key();
    const unsigned idle = state.progress ? 0xFFU : state.idle_turns;
    key.add(std::uint64_t{state.turn} << 32 | unsigned{state.made} << 8 | idle);
    return key;
  }

  static Layout layout() { return make_layout(true); }

  void features(const State& state, Features& features) const {
    describe(state, features);
    describe_turn(state, no_limit, features);
    features.counter("first move of the turn", state.made == 0);
    features.counter("last move of the turn", state.made + 1U == state.turn);
    features.counter("moves left", squashed(state.turn - state.made));
    features.counter("progress in this turn", state.progress);
    const int idle = state.progress ? 0 : state.idle_turns;
    features.counter("turns without progress", static_cast<float>(idle) / draw_turns_);
  }

  static Scene scene(const State& state) {
    Scene scene = draw(state);
    scene.notes.push_back("move " + std::to_string(state.made + 1) + " of " +
                          std::to_string(state.turn) + " in this turn");
    scene.notes.push_back("turns without a capture or a pawn move: " +
                          std::to_string(state.idle_turns));
    return scene;
  }

 private:
  State start_;
  int draw_turns_;
};

Fen read_fen(Options& options) {
  const std::string text =
      options.text("fen", usual_array, "FEN, with _ for each space", "the start position");
  try {
    Fen fen = Fen::parse(text);
    options.respell("fen", fen.text);
    return fen;
  } catch (const SpecError& error) {
    options.refuse(std::string("bad fen: ") + error.what());
  }
}

}  // namespace
}  // namespace pierule::chess

namespace pierule {

void add_chess_games(Catalogue& games) {
  games.add({"chess", "Chess", "Traditional; after the FIDE Laws of Chess",
             "Checkmate the enemy king. Stalemate, 100 moves without a capture or a pawn move, a "
             "third repetition, and kings with at most one bishop or knight are draws at once.",
             [](Options& options) {
               const chess::Fen fen = chess::read_fen(options);
               const std::string draws = options.choice(
                   "draws", "automatic", {"automatic", "claimed"},
                   "whether repetition, 100 idle moves and too little material end the game");
               return draws == "claimed" ? make_game(chess::ClaimedDraws(fen), options)
                                         : make_game(chess::Orthodox(fen), options);
             }});
  games.add({"truncated-progressive-chess", "Truncated Progressive Chess",
             "Inventor unnamed; published on sagme.blogspot.com, 2009",
             "Chess in which turn n has n moves. A capture, promotion, check or escape from check "
             "can only be a turn's first move, and is then the whole turn.",
             [](Options& options) {
               const int draw_turns = options.integer(
                   "draw_turns", 10, 1, 100, "turns without a capture or a pawn move that draw");
               return make_game(chess::TruncatedProgressive(draw_turns), options);
             }});
}

}  // namespace pierule
