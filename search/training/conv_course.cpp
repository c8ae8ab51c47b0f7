// The convolutional network learns in rounds: all actors play a few moves, and then the learner
// takes its steps. It copies `mcts` at first, and goes from the smallest board to the one asked
// about.

#include <cmath>
#include <numeric>

#include "pierule/search/neural/conv_evaluator.hpp"
#include "pierule/search/parallel.hpp"
#include "pierule/search/training/actor.hpp"
#include "pierule/search/training/course.hpp"
#include "pierule/search/training/learner.hpp"

namespace pierule::training {
namespace {

constexpr int actor_count = 16;
constexpr int positions_in_round = 8;  ///< For each actor.
constexpr double uses_of_example = 4;
/// The microseconds that `mcts` gets for a move.
constexpr double cost_of_teaching = 300;
/// A pass forward and back, in passes forward.
constexpr double cost_of_learning = 5;

neural::Weights first_weights(const Request& request) {
  const neural::Vocabulary words = neural::vocabulary_of(request.boards.back()->game());
  const double effort = request.expected_effort();
  const int layers = effort < 2 ? 4 : effort < 8 ? 6 : 8;
  if (request.start)
    return std::get<neural::ConvNet>(request.start->network).weights.adapted(words, layers);
  Random random(derive_seed(request.seed, WeightStream));
  return neural::Weights::drawn(words, layers, random);
}

auto encoders_for(const Request& request, const neural::Vocabulary& words) {
  std::vector<std::shared_ptr<const neural::Encoder>> encoders;
  encoders.reserve(request.boards.size() + request.beside.size());
  for (const State* board : request.all_boards()) {
    encoders.push_back(std::make_shared<neural::Encoder>(board->game(), words));
  }
  return encoders;
}

double cost_of_mcts(const State& start) {
  return simulation_cost(mcts::best_method(start.game()), start);
}

class ConvCourse final : public Course {
 public:
  explicit ConvCourse(const Request& request)
      : seed_(request.seed),
        threads_(thread_count(request.threads, request.boards.back()->game().traits())),
        first_rate_(0.006 / std::sqrt(std::sqrt(std::max(2 * request.expected_effort(), 1.0)))),
        boards_(request.all_boards()),
        network_(std::make_shared<neural::ConvNet>(first_weights(request))),
        encoders_(encoders_for(request, network_->weights.vocabulary)),
        learner_(network_->weights, encoders_) {
    plan(request);
    enter(0);
  }

  double play_round(double progress, const std::stop_token& stop) override {
    std::size_t period = period_;
    while (period + 1 < periods_.size() && progress >= periods_[period].end) ++period;
    if (period != period_) enter(period);

    std::array<double, actor_count> costs{};
    share_out(actor_count, threads_, [&](int i) {
      costs[i] = cost_of_sim_[i] * static_cast<double>(actors_[i]->play(positions_in_round, stop));
    });
    double work = std::accumulate(costs.begin(), costs.end(), 0.0);
    collect();

    const auto rate = static_cast<float>(first_rate_ * (1 - 0.85 * progress));
    for (; steps_due_ >= 1 && !stop.stop_requested(); --steps_due_) {
      learner_.step(replay_, rate, derive_seed(seed_, LearnerStream), threads_);
      work += 100 + Learner::batch * cost_of_learning * cost_of_pass_;
    }
    network_->weights.rows = learner_.averaged().rows;
    network_->pack(false);
    return work;
  }

  neural::AnyNet network() const override { return *network_; }
  std::int64_t positions() const override { return positions_; }

 private:
  struct Period {
    Stage stage;
    double end;  ///< As a share of the training.
    int boards;  ///< The actors spread over so many, from that of the stage on.
  };

  void plan(const Request& request) {
    const double effort = std::max(request.expected_effort(), 1.0);
    const int sims = effort < 2 ? 8 : effort < 8 ? 12 : 16;
    const int last = static_cast<int>(request.boards.size()) - 1;
    // Each period takes a share of what the earlier ones leave.
    const auto add = [&](int board, double share, double true_starts) -> Stage& {
      const double begin = periods_.empty() ? 0 : periods_.back().end;
      const Stage stage{
          request.boards[board], board, encoders_[board], network_, sims, true_starts};
      const int boards = board < last ? 1 : static_cast<int>(boards_.size()) - last;
      return periods_.emplace_back(Period{stage, begin + share * (1 - begin), boards}).stage;
    };

    // A network that knows nothing plays so badly that its games teach it little.
    if (!request.start) {
      Stage& taught = add(0, 0.06 / effort, 0.2);
      taught.network = nullptr;
      taught.sims =
          std::clamp(static_cast<int>(cost_of_teaching / cost_of_mcts(*taught.start)), 32, 1000);
    }
    // The smaller boards share this, and the larger of them get most.
    const double growing = 0.9 / std::sqrt(std::sqrt(effort)) * last / (last + 0.5);
    const auto before = [&](int board) { return growing * board * board / (last * last); };
    for (int board = 0; board < last; ++board) {
      add(board, (before(board + 1) - before(board)) / (1 - before(board)), 0.2);
    }
    add(last, last > 0 ? 0.5 : 0.7, 0.2);
    add(last, 1, 0.6).sims = 2 * sims;
  }

  void enter(std::size_t period) {
    for (const auto& actor : actors_) actor->abandon_game();
    collect();
    period_ = period;
    actors_.clear();
    cost_of_pass_ = 0;
    for (int i = 0; i < actor_count; ++i) {
      Stage stage = periods_[period].stage;
      stage.board += i % periods_[period].boards;
      stage.start = boards_[stage.board];
      stage.encoder = encoders_[stage.board];
      const double pass = cost_of(network_->weights, stage.encoder->geometry());
      cost_of_pass_ += pass / actor_count;
      const double rules = 2 + mcts::moves_in_tree * stage.start->game().traits().surcharge;
      cost_of_sim_[i] = stage.network ? rules + pass : cost_of_mcts(*stage.start);
      actors_.push_back(std::make_unique<Actor>(stage, derive_seed(seed_, ActorStream, period, i)));
    }
  }

  void collect() {
    for (const auto& actor : actors_) {
      const int count = actor->deliver(replay_);
      positions_ += count;
      steps_due_ += uses_of_example * count / Learner::batch;
    }
  }

  std::uint64_t seed_;
  int threads_;
  double first_rate_;  ///< A long training does better with small steps.
  std::vector<const State*> boards_;
  std::shared_ptr<neural::ConvNet> network_;  ///< The one that the actors play with.
  std::vector<std::shared_ptr<const neural::Encoder>> encoders_;
  Learner learner_;
  Replay replay_;
  std::vector<Period> periods_;
  std::size_t period_ = 0;
  std::array<double, actor_count> cost_of_sim_ = {};
  double cost_of_pass_ = 0;
  std::vector<std::unique_ptr<Actor>> actors_;
  double steps_due_ = 0;
  std::int64_t positions_ = 0;
};

}  // namespace

std::unique_ptr<Course> convolutional_course(const Request& request) {
  return std::make_unique<ConvCourse>(request);
}

}  // namespace pierule::training
