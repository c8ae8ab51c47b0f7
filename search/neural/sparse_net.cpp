#include "pierule/search/neural/sparse_net.hpp"

#include <cmath>
#include <numeric>

#include "pierule/core/simd.hpp"
#include "pierule/search/learning/observation.hpp"
#include "pierule/search/neural/functions.hpp"

namespace pierule::neural {

SparseNet::SparseNet(Vocabulary words, const Grid& board)
    : vocabulary(std::move(words)),
      grid(board),
      patterns(std::make_shared<Patterns>(grid, vocabulary.planes.size())),
      dense(first_counter + vocabulary.counters.size()),
      row_of_input(patterns->count()),
      rows(patterns->count()) {
  std::iota(row_of_input.begin(), row_of_input.end(), 0);
}

SparseNet SparseNet::adapted(const Vocabulary& words, const Grid& board) const {
  SparseNet next(words, board);
  std::copy_n(dense.begin(), first_counter, next.dense.begin());
  for (std::size_t i = 0; i < words.counters.size(); ++i) {
    const int place = place_of(words.counters[i], vocabulary.counters);
    if (place >= 0) next.dense[first_counter + i] = dense[first_counter + place];
  }
  const auto copy = [&](int from, int count, int to) {
    for (int i = 0; i < count; ++i) next.rows[to + i] = rows[row_of_input[from + i]];
  };
  copy(0, has_board(board) ? patterns->cell_input(0, 0) : patterns->shared_count(), 0);
  for (int plane = 0; plane < std::ssize(words.planes) && has_board(board); ++plane) {
    const int place = place_of(words.planes[plane], vocabulary.planes);
    if (place >= 0)
      copy(patterns->cell_input(place, 0), grid.span(), next.patterns->cell_input(plane, 0));
  }
  return next;
}

Vocabulary sparse_vocabulary_of(const Game& game) {
  const Layout& layout = learning::layout_for("a model", game);
  Vocabulary words{layout.grid.tiling(), {}, {}, {}};
  for (const Field& field : layout.fields.planes) words.planes.push_back(field.label());
  for (const Field& field : layout.fields.counters) words.counters.push_back(field.label());
  if (game.has_evaluation()) words.counters.emplace_back(evaluation_counter);
  if (game.conventions().misere) words.counters.emplace_back(misere_counter);
  // It learns the terrain by heart, so one of other terrain does not fit.
  for (const auto& terrain : layout.terrain) words.kinds.push_back(terrain.field.label());
  return words;
}

SparseEvaluator::SparseEvaluator(const Game& game, std::shared_ptr<const SparseNet> network)
    : network_(std::move(network)),
      evaluated_(game.has_evaluation()),
      words_((network_->grid.span() + 63) / 64) {
  const std::vector<Field>& fields = game.layout()->fields.planes;
  worth_.resize(fields.size());
  for (const Colour colour : both_colours) {
    const auto pieces = std::ranges::find(fields, colour, &Field::owner);
    if (pieces != fields.end())
      worth_[pieces - fields.begin()] = 1 + static_cast<int>(index(colour));
  }
  start_afresh();
}

void SparseEvaluator::start_afresh() {
  planes_.assign(worth_.size(), {});
  inputs_ = network_->patterns->empty_inputs();
  sum_ = {};
}

float SparseEvaluator::evaluate(const State& state) {
  state.features(features_);
  const float own = evaluated_ ? state.evaluate() : 0;
  input_ = {state.to_move() == Colour::Chance ? 2 : static_cast<int>(index(state.to_move())),
            own / (1 - 0.75F * std::abs(own)), features_.counters()};
  const float logit = simd::run([&]<int N>() {
    follow<N>(features_.planes());
    return logit_of(*network_, hidden_layer<N>(*network_, sum_, input_), input_);
  });
  return short_of_certain * squashed(logit);
}

// Where both colours stand on one cell, as on a race track, the tuples see only colour 0.
template <int N>
void SparseEvaluator::follow(std::span<const Plane> planes) {
  const Patterns& patterns = *network_->patterns;
  const Row* rows = network_->rows.data();
  const int* row_of = network_->row_of_input.data();
  int* inputs = inputs_.data();
  Sum<N> sum(sum_);
  Sum<N> lost;
  for (int word = 0; word < words_; ++word) {
    std::array<std::uint64_t, 3> before{};
    std::array<std::uint64_t, 3> after{};
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
      const std::uint64_t now = after[worth_[plane]] = planes[plane].words[word];
      const std::uint64_t was = before[worth_[plane]] =
          std::exchange(planes_[plane].words[word], now);
      for (std::uint64_t changed = was ^ now; changed != 0; changed &= changed - 1) {
        const int bit = std::countr_zero(changed);
        sum.add(rows[row_of[patterns.cell_input(static_cast<int>(plane), 64 * word + bit)]],
                (now >> bit & 1) != 0 ? 1 : -1);
      }
    }
    for (std::uint64_t changed = (before[1] ^ after[1]) | (before[2] ^ after[2]); changed != 0;
         changed &= changed - 1) {
      const int bit = std::countr_zero(changed);
      const auto content = [&](const auto& sets) {
        return static_cast<int>((sets[1] >> bit & 1) + 2 * ((sets[2] & ~sets[1]) >> bit & 1));
      };
      const int change = content(after) - content(before);
      for (const auto [tuple, step] : patterns.tuples_with(64 * word + bit)) {
        lost.add(rows[row_of[inputs[tuple]]]);
        sum.add(rows[row_of[inputs[tuple] += change * step]]);
      }
    }
  }
  sum.add(lost.row(), -1);
  sum_ = sum.row();
}

void SparseEvaluator::list_rows(std::vector<int>& rows) const {
  const std::vector<int>& row_of = network_->row_of_input;
  for (const int input : inputs_) {
    if (row_of[input] != 0) rows.push_back(row_of[input]);
  }
  for (int plane = 0; plane < std::ssize(planes_); ++plane) {
    for (const Cell cell : planes_[plane])
      rows.push_back(row_of[network_->patterns->cell_input(plane, cell)]);
  }
}

}  // namespace pierule::neural
