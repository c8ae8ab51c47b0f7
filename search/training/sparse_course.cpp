// The sparse network learns from one round's games while the actors play the next round.

#include <numeric>

#include "pierule/search/neural/rounding.hpp"
#include "pierule/search/parallel.hpp"
#include "pierule/search/training/course.hpp"
#include "pierule/search/training/sparse_learner.hpp"

namespace pierule::training {
namespace {

using neural::Row;
using neural::SparseNet;

constexpr int actor_count = 16;
constexpr int evaluations_in_round = 2000;  ///< For each actor.
constexpr double first_rate = 0.015;
constexpr double last_rate = 0.0005;

SparseNet first_network(const Request& request) {
  const Game& game = request.boards.back()->game();
  const neural::Vocabulary words = neural::sparse_vocabulary_of(game);
  if (request.start)
    return std::get<SparseNet>(request.start->network).adapted(words, game.layout()->grid);

  // It begins as the game's own evaluation: the hidden units differ, but their weights cancel.
  SparseNet network(words, game.layout()->grid);
  Random random(derive_seed(request.seed, WeightStream));
  const auto draw = [&](float size) {
    Row row;
    for (int c = 0; c < neural::channels; c += 2) {
      row[c] = row[c + 1] = size * static_cast<float>(2 * random.fraction() - 1);
    }
    return row;
  };
  for (Row& row : network.rows) row = draw(0.02F);
  for (int mover = 0; mover < SparseNet::movers; ++mover) {
    network.dense[SparseNet::first_bias + mover] = draw(0.2F);
    network.dense[SparseNet::first_weights + mover] =
        Row::of([](int c) { return c % 2 == 0 ? 0.25F : -0.25F; });
  }
  network.dense[SparseNet::output][SparseNet::movers] = 1;
  return network;
}

class SparseCourse final : public Course {
 public:
  explicit SparseCourse(const Request& request)
      : threads_(thread_count(request.threads, request.boards.back()->game().traits())),
        random_(derive_seed(request.seed, LearnerStream)),
        learner_(first_network(request), *request.boards.back()->game().layout(),
                 request.start != nullptr),
        network_(std::make_shared<SparseNet>(learner_.network())) {
    const std::vector<const State*> starts = request.all_boards();
    for (int i = 0; i < actor_count; ++i) {
      const State& start = *starts[request.boards.size() - 1 + i % (1 + request.beside.size())];
      actors_.emplace_back(start, network_, derive_seed(request.seed, ActorStream, i));
    }
    const Grid& grid = network_->grid;
    cost_of_evaluation_ =
        0.5 + grid.cells().count() / 400.0 + request.boards.back()->game().traits().surcharge;
  }

  double play_round(double progress, const std::stop_token& /*stop*/) override {
    std::array<int, actor_count> judged{};
    std::size_t rows = 0;
    share_out(1 + actor_count, threads_, [&](int job) {
      if (job > 0) {
        judged[job - 1] = actors_[job - 1].play(evaluations_in_round, fresh_[job - 1]);
        return;
      }
      const auto rate = static_cast<float>(first_rate + (last_rate - first_rate) * progress);
      for (int left = static_cast<int>(due_.size()); left > 0; --left) {
        std::swap(due_[random_.below(left)], due_[left - 1]);
        learner_.learn(due_[left - 1], rate);
        rows += due_[left - 1].rows.size() + 100;
      }
    });

    positions_ += std::ssize(due_);
    due_.clear();
    for (std::vector<SparseExample>& examples : fresh_) {
      std::ranges::move(examples, std::back_inserter(due_));
      examples.clear();
    }
    network_->rows = learner_.network().rows;
    network_->dense = learner_.network().dense;
    return cost_of_evaluation_ * std::reduce(judged.begin(), judged.end()) +
           0.012 * static_cast<double>(rows);
  }

  /// Multiples of 2^-12 add up exactly.
  neural::AnyNet network() const override {
    constexpr float unit = 1 << 12;
    SparseNet network = *network_;
    for (Row& row : network.rows) {
      row =
          Row::of([&](int c) { return static_cast<float>(neural::rounded(row[c] * unit)) / unit; });
    }
    return network;
  }

  std::int64_t positions() const override { return positions_; }

 private:
  int threads_;
  Random random_;
  SparseLearner learner_;
  std::shared_ptr<SparseNet> network_;  ///< The one that the actors play with.
  std::vector<SparseActor> actors_;
  std::array<std::vector<SparseExample>, actor_count> fresh_;
  std::vector<SparseExample> due_;
  double cost_of_evaluation_;
  std::int64_t positions_ = 0;
};

}  // namespace

std::unique_ptr<Course> sparse_course(const Request& request) {
  return std::make_unique<SparseCourse>(request);
}

}  // namespace pierule::training
