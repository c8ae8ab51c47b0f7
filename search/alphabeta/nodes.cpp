#include <cmath>

#include "pierule/search/alphabeta/worker.hpp"

namespace pierule::alphabeta {
namespace {

/// How many noisy moves may follow the last move of the depth.
constexpr int quiescence_depth = 8;
/// Throws use up no depth, until so many fall in a row that they might never end.
constexpr int free_throws = 8;

/// The colour whose holder a state is scored for.
Colour viewpoint(const State& state) {
  return state.to_move() == Colour::Chance ? Colour::Zero : state.to_move();
}

Score final_score(const State& state, int ply) {
  if (!is_win(state.outcome())) return 0;
  return state.outcome() == win_for(viewpoint(state)) ? win - ply : ply - win;
}

Score clamped(double score, Score least, Score most) {
  return static_cast<Score>(std::clamp<double>(score, least, most));
}

}  // namespace

Worker::Value Worker::evaluate(int ply) {
  const State& state = *frames_[ply].state;
  const Score score = guess(evaluator_->evaluate_after(std::span(line_).first(ply), state));
  return {viewpoint(state) == Colour::Zero ? score : -score, {.guessed = true}};
}

/// Principal variation search: a scout only asks whether the move beats `alpha`, which is cheaper
/// than asking by how much.
Worker::Value Worker::try_move(int ply, Move move, int depth, Score alpha, Score beta, bool scout) {
  if (scout && beta - alpha > 1) {
    const Value value = descend(ply, move, depth - 1, alpha, alpha + 1);
    if (halted_ || value.score <= alpha || value.score >= beta) return value;
  }
  return descend(ply, move, depth - 1, alpha, beta);
}

/// Searches the state after a move. The window and the score are those of the state before it.
Worker::Value Worker::descend(int ply, Move move, int depth, Score alpha, Score beta) {
  if (!count_node()) return {};
  if (std::ssize(frames_) == ply + 1) add_frame();
  const Frame& parent = frames_[ply];
  Frame& child = frames_[ply + 1];
  const State& before = *parent.state;
  State& after = *child.state;
  after.assign(before);
  after.play(move);
  line_[ply] = move;

  const bool thrown = before.to_move() == Colour::Chance;
  child.throws = thrown ? parent.throws + 1 : 0;
  child.principal = parent.principal && !thrown && beta - alpha > 1;
  child.variation.clear();

  // Comparing players covers a colour that moves twice, and swap, after which the same colour is to
  // move in other hands.
  const bool same = before.holder(viewpoint(before)) == after.holder(viewpoint(after));
  Value value = same ? search(ply + 1, depth, alpha, beta) : search(ply + 1, depth, -beta, -alpha);
  if (!same) value.score = -value.score;
  value.basis.historic = value.basis.historic || after.depends_on_history();
  return value;
}

Worker::Value Worker::search(int ply, int depth, Score alpha, Score beta) {
  const State& state = *frames_[ply].state;
  if (state.over()) return {final_score(state, ply)};

  const Score fastest_win = win - ply - 1;
  if (alpha >= fastest_win) return {fastest_win};
  if (beta <= -fastest_win) return {-fastest_win};

  if (ply == most_plies) return evaluate(ply);
  if (depth > 0) return search_with_table(ply, depth, alpha, beta);
  if (has_noise_ && depth > -quiescence_depth && state.to_move() != Colour::Chance) {
    return maximise(ply, depth, alpha, beta, no_hint);
  }
  return evaluate(ply);
}

Worker::Value Worker::search_with_table(int ply, int depth, Score alpha, Score beta) {
  const Frame& frame = frames_[ply];
  const State& state = *frame.state;
  const bool chance = state.to_move() == Colour::Chance;
  const bool historic = state.depends_on_history();
  const Key key = state.key();

  const std::optional<Entry> entry = job_->table.find(key);
  // A principal node is searched in any case, for the sake of its variation.
  if (entry && entry->depth >= depth && (chance || !frame.principal) && !historic &&
      static_cast<std::uint32_t>(entry->reach) < state.moves_left()) {
    const Score score = delayed(entry->score, ply);
    if (entry->settles(score, alpha, beta)) {
      return {score, {.reach = entry->reach, .guessed = entry->depth != Entry::any_depth}};
    }
  }

  const Hint hint = entry ? entry->hint : no_hint;
  const Value value =
      chance ? average(ply, depth, alpha, beta) : maximise(ply, depth, alpha, beta, hint);
  if (halted_ || historic || value.basis.historic || value.basis.reach > Entry::most_reach) {
    return value;
  }

  Bound bound = Bound::Exact;
  if (value.score <= alpha) bound = Bound::Upper;
  if (value.score >= beta) bound = Bound::Lower;
  job_->table.store(key, {.score = delayed(value.score, -ply),
                          .bound = bound,
                          .hint = bound == Bound::Upper ? hint : static_cast<Hint>(value.move),
                          .depth = value.basis.guessed ? depth : Entry::any_depth,
                          .reach = value.basis.reach});
  return value;
}

void Worker::queue_moves(int ply, Hint hint, bool only_noisy) {
  Frame& frame = frames_[ply];
  const State& state = *frame.state;
  const Colour colour = state.to_move();
  state.moves(frame.moves);
  frame.queue.clear();
  for (const Move move : frame.moves) {
    const bool noisy = has_noise_ && state.noisy(move);
    if (only_noisy && !noisy) continue;
    frame.queue.add(move, ordering_.urgency(colour, ply, move, hint, noisy));
  }
}

/// With no depth left, the mover may take the evaluation or make a noisy move.
Worker::Value Worker::maximise(int ply, int depth, Score alpha, Score beta, Hint hint) {
  Frame& frame = frames_[ply];
  const bool quiescing = depth <= 0;
  Value best = quiescing ? evaluate(ply) : Value{-infinite};
  if (best.score >= beta) return best;

  const Score enough = std::min(beta, win - ply - 1);
  queue_moves(ply, hint, quiescing);
  while (!frame.queue.empty()) {
    const Move move = frame.queue.take();
    alpha = std::max(alpha, best.score);
    const Value value = try_move(ply, move, depth, alpha, beta, depth > 1 && best.move != no_move);
    if (halted_) break;

    // A cutoff holds whatever the other moves are worth, so it rests on its own move alone.
    if (value.score >= enough) best.basis = {};
    best.basis.add(value.basis);
    if (value.score <= best.score) continue;

    best.score = value.score;
    best.move = move;
    if (frame.principal && value.score > alpha) extend_variation(ply, move);
    if (value.score >= enough) {
      if (!quiescing) ordering_.note_cutoff(frame.state->to_move(), ply, move, depth);
      break;
    }
  }
  return best;
}

/// Expectimax with Ballard's Star1: each throw gets the window outside which the mean is outside
/// ours, even if all the throws still to come are won, or all lost.
Worker::Value Worker::average(int ply, int depth, Score alpha, Score beta) {
  Frame& frame = frames_[ply];
  frame.state->moves(frame.moves);
  if (frame.throws >= free_throws) --depth;

  // A mean is certain only if every throw is, so no cutoff may claim a certain win or loss.
  if (alpha < -best_guess) alpha = -infinite;
  if (beta > best_guess) beta = infinite;

  Basis basis;
  double sum = 0;
  double odds_left = 1;
  Score least = infinite;
  Score most = -infinite;
  for (const Move move : frame.moves) {
    const double odds = frame.state->chance(move);
    if (odds <= 0) continue;
    odds_left = std::max(odds_left - odds, 0.0);
    const double swing = odds_left * win;
    const Score low = clamped(std::floor((alpha - sum - swing) / odds), -infinite, win);
    const Score high = clamped(std::ceil((beta - sum + swing) / odds), low + 1, infinite);

    const Value value = descend(ply, move, depth, low, high);
    if (halted_) return {};
    basis.add(value.basis);
    sum += odds * value.score;
    if (value.score <= low) return {clamped(std::ceil(sum + swing), -best_guess, alpha), basis};
    if (value.score >= high) return {clamped(std::floor(sum - swing), beta, best_guess), basis};
    least = std::min(least, value.score);
    most = std::max(most, value.score);
  }
  if (least > best_guess || most < -best_guess) {
    return {clamped(std::round(sum), least, most), basis};
  }
  return {clamped(std::round(sum), -best_guess, best_guess), basis};
}

}  // namespace pierule::alphabeta
