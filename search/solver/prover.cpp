#include "pierule/search/solver/prover.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "pierule/search/solver/guide.hpp"
#include "pierule/search/solver/position.hpp"

namespace pierule::solver {
namespace {

constexpr std::uint32_t infinite = UINT32_MAX;

/// A shorter round is over before other threads have started.
constexpr std::uint64_t least_shared_quota = 20'000;

/// Threads keep apart only where a visit takes this many nodes.
constexpr float least_shared_work = 200;

/// A model is asked where a visit takes this many nodes for each microsecond of its answer.
constexpr float least_guided_work = 20;

/// The same, as the other player sees it.
Knowledge reversed(Knowledge knowledge) {
  std::swap(knowledge.proof, knowledge.disproof);
  knowledge.low = static_cast<std::int8_t>(-std::exchange(knowledge.high, -knowledge.low));
  knowledge.attacking ^= 1;
  return knowledge;
}

void conclude(Knowledge& knowledge, bool success) {
  knowledge.proof = success ? 0 : infinite;
  knowledge.disproof = success ? infinite : 0;
}

/// Lets the bounds answer the question, if they can.
void apply_bounds(Knowledge& knowledge) {
  const int needed = knowledge.attacking ? 1 : 0;
  if (knowledge.low >= needed) conclude(knowledge, true);
  if (knowledge.high < needed) conclude(knowledge, false);
}

bool answered(const Knowledge& knowledge) {
  return knowledge.proof == 0 || knowledge.disproof == 0;
}

}  // namespace

class Prover::Search {
 public:
  explicit Search(Prover& prover)
      : identity_(prover.game_),
        table_(prover.table_),
        guide_(prover.game_, prover.model_),
        moves_(prover.game_.move_list()) {
    for (auto& merit : merit_.values) merit.resize(prover.game_.traits().move_space);
  }

  Knowledge run(const State& state, const Key& key, Player attacker, int horizon, bool depth_first,
                Crew::Worker& worker) {
    attacker_ = attacker;
    horizon_ = horizon;
    depth_first_ = depth_first;
    worker_ = &worker;
    return search(state, key, 0, {infinite, infinite});
  }

 private:
  struct Child {
    Key key;
    Move move;
    bool same_mover;
    Knowledge knowledge;  ///< For the parent's mover.
  };
  struct Frame {
    std::unique_ptr<State> child;
    std::vector<Child> children;
    float usual_work = 1e6F;  ///< The nodes that a visit at this depth has lately taken.
  };
  /// A search returns once either of its numbers has come to its threshold.
  struct Thresholds {
    std::uint64_t proof;
    std::uint64_t disproof;
  };

  Knowledge search(const State& state, const Key& key, int depth, Thresholds thresholds);
  void order_moves(const State& state, const Frame& frame);
  void expand(const State& state, const Key& key, int depth);
  void refresh(std::vector<Child>& children, bool attacking, int reach) const;
  Knowledge recall(const Key& key, bool attacking, int reach) const;
  Child* uncrowded(std::vector<Child>& children, Child* best) const;

  Identity identity_;
  ProofTable& table_;
  Guide guide_;
  MoveList moves_;
  std::deque<Frame> frames_;
  ByColour<std::vector<float>> merit_;  ///< Of each move, by the proofs that it has begun.

  Crew::Worker* worker_ = nullptr;
  Player attacker_ = Player::First;
  bool depth_first_ = false;
  int horizon_ = 0;
};

Prover::Prover(const Game& game, std::size_t memory, Crew& crew, EvaluatorMaker model)
    : game_(game), table_(memory), crew_(crew), model_(std::move(model)) {}

Prover::~Prover() = default;

Prover::Answer Prover::attack(const State& state, const Key& key, Player attacker, int horizon,
                              std::uint64_t quota) {
  const bool together = crew_.threads() > 1 && quota >= least_shared_quota;
  while (std::ssize(searches_) < (together ? crew_.threads() : 1))
    searches_.push_back(std::make_unique<Search>(*this));
  table_.share(together, quota / 32);

  Answer answer{{}, false};
  std::mutex mutex;
  crew_.round(quota, together, [&](Crew::Worker& worker) {
    Knowledge found =
        searches_[worker.number()]->run(state, key, attacker, horizon, depth_first_, worker);
    if (state.player() != attacker) found = reversed(found);
    const std::scoped_lock lock(mutex);
    answer = {{std::max<double>(answer.bounds.low, found.low),
               std::min<double>(answer.bounds.high, found.high)},
              answer.finished || answered(found)};
  });
  return answer;
}

Knowledge Prover::Search::recall(const Key& key, bool attacking, int reach) const {
  Knowledge knowledge;
  if (const std::optional<Knowledge> stored = table_.find(key)) {
    knowledge = *stored;
    const bool attack_failed = (attacking ? stored->disproof : stored->proof) == 0;
    if (stored->attacking != attacking || (attack_failed ? stored->reach < reach : depth_first_)) {
      knowledge.proof = knowledge.disproof = 1;
    }
  }
  knowledge.attacking = attacking;
  if (reach == 0) conclude(knowledge, !attacking);
  apply_bounds(knowledge);
  return knowledge;
}

/// Wins and blocks come first.
void Prover::Search::order_moves(const State& state, const Frame& frame) {
  state.moves(moves_);
  const bool guided = guide_ && frame.usual_work > least_guided_work * guide_.cost();
  const std::span<const float> merit = guided ? guide_.priors(state) : merit_[state.to_move()];
  std::ranges::sort(moves_, {}, [&](Move move) { return std::pair(-merit[move], move); });
  if (Move* urgent = std::ranges::find(moves_, state.urgent_move()); urgent != moves_.end()) {
    std::rotate(moves_.begin(), urgent, urgent + 1);
  }
}

/// Lists the children, likeliest first; or only one, if it wins at once.
void Prover::Search::expand(const State& state, const Key& key, int depth) {
  if (std::cmp_equal(depth, frames_.size())) frames_.push_back({state.clone(), {}});
  State& next = *frames_[depth].child;
  std::vector<Child>& children = frames_[depth].children;
  const Player mover = state.player();
  const bool attacking = mover == attacker_;

  order_moves(state, frames_[depth]);
  children.clear();
  for (const Move move : moves_) {
    next.assign(state);
    next.play(move);
    worker_->count(1);
    Child child{{}, move, next.player() == mover, {.attacking = attacking}};
    if (next.over()) {
      child.knowledge.low = child.knowledge.high = static_cast<std::int8_t>(payoff(next, mover));
      apply_bounds(child.knowledge);
      if (child.knowledge.low == 1) return children.assign(1, child);
    } else {
      child.key = identity_.forgetting(next, key, move);
      table_.prefetch(child.key);
    }
    children.push_back(child);
  }
  refresh(children, attacking, horizon_ - depth - 1);
}

void Prover::Search::refresh(std::vector<Child>& children, bool attacking, int reach) const {
  for (Child& child : children) {
    if (answered(child.knowledge)) continue;
    const Knowledge known = recall(child.key, attacking == child.same_mover, reach);
    child.knowledge = child.same_mover ? known : reversed(known);
  }
}

/// If another thread is in the best child, the best of the rest, provided that it is nearly as
/// good.
Prover::Search::Child* Prover::Search::uncrowded(std::vector<Child>& children, Child* best) const {
  if (worker_->rivals(best->key.high) == 0) return best;
  // Until one move has failed, a depth-first search most likely needs no other.
  const auto failed = [](const Child& child) { return child.knowledge.disproof == 0; };
  if (depth_first_ && std::ranges::none_of(children, failed)) return best;
  std::uint64_t least = 4 * std::uint64_t{best->knowledge.proof};
  for (Child& child : children) {
    if (failed(child) || child.knowledge.proof >= least || worker_->rivals(child.key.high) > 0)
      continue;
    least = child.knowledge.proof;
    best = &child;
  }
  return best;
}

Knowledge Prover::Search::search(const State& state, const Key& key, int depth,
                                 Thresholds thresholds) {
  const int reach = horizon_ - depth;
  Knowledge node = recall(key, state.player() == attacker_, reach);
  if (answered(node)) return node;

  const std::uint64_t first_node = worker_->nodes();
  expand(state, key, depth);
  Frame& frame = frames_[depth];
  Child* best = nullptr;
  for (;;) {
    best = &frame.children.front();
    std::uint64_t runner_up = infinite;
    std::uint64_t hardest = 0;
    std::uint64_t open = 0;
    std::int8_t high = -1;
    for (Child& child : frame.children) {
      const Knowledge& known = child.knowledge;
      node.low = std::max(node.low, known.low);
      high = std::max(high, known.high);
      hardest = std::max<std::uint64_t>(hardest, known.disproof);
      open += known.disproof > 0 ? 1 : 0;
      if (known.proof < best->knowledge.proof) {
        runner_up = std::exchange(best, &child)->knowledge.proof;
      } else if (&child != best) {
        runner_up = std::min<std::uint64_t>(runner_up, known.proof);
      }
    }
    node.high = std::min(node.high, high);
    node.proof = best->knowledge.proof;
    // A sum would count a transposition once for every path to it.
    node.disproof = open == 0 ? 0 : std::min<std::uint64_t>(hardest + open - 1, infinite - 1);
    if (node.proof == 0) conclude(node, true);
    apply_bounds(node);
    if (node.proof >= thresholds.proof || node.disproof >= thresholds.disproof) break;
    if (worker_->interrupted()) break;
    const bool shared = !worker_->alone() && frame.usual_work > least_shared_work;
    if (shared) best = uncrowded(frame.children, best);

    // The best child may run well past the runner-up, so that the search seldom changes its mind.
    Thresholds next{infinite, infinite};
    if (!depth_first_) next.proof = std::min(thresholds.proof, 2 * runner_up + 1);
    next.proof = std::max<std::uint64_t>(next.proof, best->knowledge.proof + 1);
    if (thresholds.disproof < infinite) next.disproof = thresholds.disproof - (open - 1);
    if (!best->same_mover) std::swap(next.proof, next.disproof);
    frame.child->assign(state);
    frame.child->play(best->move);
    if (state.game().traits().remembers) frame.child->forget();
    const auto descend = [&] { return search(*frame.child, best->key, depth + 1, next); };
    const std::uint64_t before = worker_->nodes();
    const Knowledge found = shared ? worker_->inside(best->key.high, descend) : descend();
    best->knowledge = best->same_mover ? found : reversed(found);
    // After a long absence the others have news. After a short one, they might undo this thread's.
    if (shared && worker_->nodes() - before > least_shared_work)
      refresh(frame.children, state.player() == attacker_, reach - 1);
  }

  if (node.proof == 0) ++merit_[state.to_move()][best->move];
  node.reach = reach;
  const std::uint64_t work = worker_->nodes() - first_node;
  frame.usual_work += (static_cast<float>(work) - frame.usual_work) / 16;
  table_.store(key, node, work);
  return node;
}

}  // namespace pierule::solver
