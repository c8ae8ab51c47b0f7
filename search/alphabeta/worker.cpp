#include "pierule/search/alphabeta/worker.hpp"

namespace pierule::alphabeta {

Worker::Worker(const Game& game, std::unique_ptr<Evaluator> evaluator)
    : evaluator_(std::move(evaluator)),
      has_noise_(game.has_noise()),
      ordering_(game.traits().move_space) {
  const int branching = game.traits().max_branching;
  frames_.reserve(most_plies + 1);
  frames_.push_back({game.start(), game.move_list(), MoveQueue(branching)});
  frames_[0].variation.reserve(most_plies);
}

void Worker::add_frame() {
  const int branching = frames_[0].moves.capacity();
  frames_.push_back({frames_[0].state->clone(), MoveList(branching), MoveQueue(branching)});
  frames_.back().variation.reserve(most_plies);
}

void Worker::run(Job& job, std::uint64_t seed) {
  prepare(job, seed);
  for (int depth = 1; !job.done; ++depth) {
    const bool settled = job.each_move ? score_each_move(depth) : iterate(depth);
    if (halted_) return;
    if (settled || depth == job.depth) job.done = true;
  }
}

void Worker::prepare(Job& job, std::uint64_t seed) {
  job_ = &job;
  deadline_ = job.deadline;
  allowance_ = 0;
  halted_ = false;
  ordering_.clear();

  Frame& root = frames_[0];
  root.state->assign(job.root);
  root.state->moves(root.moves);
  // The first of equal moves is chosen, so the shuffle is what breaks ties.
  Random random(seed);
  for (int i = root.moves.size() - 1; i > 0; --i) {
    std::iter_swap(root.moves.begin() + i, root.moves.begin() + random.below(i + 1));
  }
  result_ = {.move = root.moves[0], .variation = {root.moves[0]}};
}

/// Returns whether deeper search could change nothing. The best move so far is searched first, so
/// whatever beats it may be played even if the iteration is never finished.
bool Worker::iterate(int depth) {
  Frame& root = frames_[0];
  Score best = -infinite;
  Basis basis;
  for (Move* move = root.moves.begin(); move != root.moves.end(); ++move) {
    const Value value = try_move(0, *move, depth, best, infinite, best > -infinite);
    if (halted_) return false;
    basis.add(value.basis);
    if (value.score <= best) continue;

    best = value.score;
    extend_variation(0, *move);
    result_.move = *move;
    result_.score = best;
    result_.begun = depth;
    result_.proven = best > best_guess;
    result_.variation = root.variation;
    std::rotate(root.moves.begin(), move, move + 1);
  }
  result_.depth = depth;
  result_.proven = !basis.guessed || is_certain(best);
  // The table and noisy moves can show a win beyond the depth while a faster one is still unseen.
  return !basis.guessed || (is_certain(best) && distance(best) <= depth);
}

/// Like `iterate`, with a full window for every move. Scores of different depths do not compare, so
/// an unfinished iteration is dropped, unless it is the first.
bool Worker::score_each_move(int depth) {
  Frame& root = frames_[0];
  std::vector<Scored> scored;
  bool settled = true;
  for (const Move move : root.moves) {
    const Value value = try_move(0, move, depth, -infinite, infinite, false);
    if (halted_) break;
    const bool guessed = value.basis.guessed;
    settled = settled && (!guessed || (is_certain(value.score) && distance(value.score) <= depth));
    const auto place =
        std::ranges::upper_bound(scored, value.score, std::greater(), &Scored::score);
    if (place == scored.begin()) extend_variation(0, move);
    scored.insert(place, {move, value.score, !guessed || is_certain(value.score)});
  }
  if (scored.empty() || (halted_ && depth > 1)) return false;

  result_.move = scored[0].move;
  result_.score = scored[0].score;
  result_.begun = depth;
  result_.variation = root.variation;
  result_.moves = std::move(scored);
  if (halted_) return false;
  result_.depth = depth;
  result_.proven = settled;
  Move* const best = std::ranges::find(root.moves, result_.move);
  std::rotate(root.moves.begin(), best, best + 1);
  return settled;
}

/// Returns whether the search may go on to one more node.
bool Worker::count_node() {
  if (allowance_ == 0) {
    constexpr std::int64_t batch = 256;
    const std::int64_t left = job_->nodes_left.fetch_sub(batch, std::memory_order_relaxed);
    allowance_ = std::clamp<std::int64_t>(left, 0, batch);
  }
  halted_ = allowance_ == 0 || deadline_.expired() || job_->done.load(std::memory_order_relaxed);
  if (halted_) return false;
  --allowance_;
  ++result_.nodes;
  return true;
}

void Worker::extend_variation(int ply, Move move) {
  std::vector<Move>& variation = frames_[ply].variation;
  const std::vector<Move>& rest = frames_[ply + 1].variation;
  variation.clear();
  variation.push_back(move);
  variation.insert(variation.end(), rest.begin(), rest.end());
}

}  // namespace pierule::alphabeta
