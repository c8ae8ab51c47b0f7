#include "pierule/search/neural/pass.hpp"

#include "pierule/core/simd.hpp"
#include "pierule/search/neural/rounding.hpp"

namespace pierule::neural {
namespace {

constexpr int half = channels / 2;
using Half = std::array<float, half>;

std::span<const float> numbers(const std::array<Row, 2>& pooled) {
  return {flat(pooled.data()), std::size_t{2} * channels};
}

/// `start` plus the product of `inputs` and a matrix.
template <int N>
Row dense(const Row& start, std::span<const float> inputs, const Row* matrix) {
  Sum<N> sum(start);
  for (const float input : inputs) sum.add(*matrix++, input);
  return sum.row();
}

void add_outer(std::span<const float> inputs, const Row& by_sum, Row* by_matrix) {
  for (const float input : inputs) (by_matrix++)->add(by_sum, input);
}

/// The gradient by a row's worth of the inputs of `dense`.
Row by_inputs(const Row* matrix, const Row& by_sum) {
  Row row;
  for (float& number : row.at) number = dot(*matrix++, by_sum);
  return row;
}

template <int N>
Row total(const std::vector<Row>& rows) {
  Sum<N> sum;
  for (const Row& row : rows) sum.add(row);
  return sum.row();
}

std::array<Row, 2> pool(const std::vector<Row>& rows) {
  std::array<Row, 2> pooled;
  auto& [mean, most] = pooled;
  const auto count = std::ssize(rows);
  // Four rows at a time, since the running values go through memory.
  std::ptrdiff_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const Row* __restrict four = &rows[i];
#pragma GCC unroll 1
    for (int c = 0; c < channels; ++c) {
      const std::array x{relu(four[0][c]), relu(four[1][c]), relu(four[2][c]), relu(four[3][c])};
      mean[c] += (x[0] + x[1]) + (x[2] + x[3]);
      most[c] = larger(most[c], larger(larger(x[0], x[1]), larger(x[2], x[3])));
    }
  }
  for (; i < count; ++i) {
    mean = Row::of([&](int c) { return pooled[0][c] + relu(rows[i][c]); });
    most = Row::of([&](int c) { return larger(pooled[1][c], rows[i][c]); });
  }
  mean = Row::of([&](int c) { return pooled[0][c] / static_cast<float>(count); });
  return pooled;
}

/// Back through a dense layer over `pool(rows)`. Cells that tie for a maximum share its gradient.
void unpool(const std::vector<Row>& rows, const Row& most, const Row* matrix, const Row& by_sum,
            std::vector<Row>& by_rows) {
  Row ties;
  for (const Row& row : rows)
    ties = Row::of([&](int c) { return ties[c] + gated(row[c] == most[c], 1); });
  Row by_mean;
  by_mean.add(by_inputs(matrix, by_sum), 1 / static_cast<float>(rows.size()));
  Row by_most = by_inputs(matrix + channels, by_sum);
  by_most = Row::of([&](int c) { return by_most[c] / larger(ties[c], 1); });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    by_rows[i] = Row::of([&, &row = rows[i]](int c) {
      return by_rows[i][c] + gated(row[c] > 0, by_mean[c] + gated(row[c] == most[c], by_most[c]));
    });
  }
}

/// A move's own hidden layer, which hears its cells, its kind, its way and the whole board.
struct Scorer {
  Scorer(const Weights& all, const std::vector<Row>& ends, const Row& output, Input::Choice move) {
    const Row& kind = all.rows[all.kinds + move.kind];
    const Row& way = all.rows[all.first_way + move.way];
    const Row& source = ends[move.source];
    const Row& target = ends[move.target];
#pragma GCC unroll 1
    for (int c = 0; c < half; ++c) {
      hidden[c] = relu(source[c] + target[half + c] + output[c] + kind[c] + way[c]);
      weights[c] = kind[half + c] + way[half + c];
    }
  }

  float logit() const {
    Half terms{};
#pragma GCC unroll 1
    for (int c = 0; c < half; ++c) terms[c] = hidden[c] * weights[c];
    return sum_of(terms);
  }

  Half hidden{};
  Half weights{};
};

void add_half(Row& row, int first, const Half& terms) {
#pragma GCC unroll 1
  for (int c = 0; c < half; ++c) row[first + c] += terms[c];
}

}  // namespace

Pass::Pass(const Geometry& geometry, std::unique_ptr<Convolutions> convolutions)
    : convolutions_(std::move(convolutions)),
      stream_(geometry.cells()),
      midway_(stream_),
      ends_(geometry.cells() + 1) {}

float Pass::forward(const ConvNet& network, const Input& input, std::span<float> logits) {
  const Weights& weights = network.weights;
  const Row* rows = weights.rows.data();
  const int layers = weights.layers();
  for (int layer = 0; layer <= layers; ++layer) {
    Row bias = rows[weights.convolutions[layer].biases()];
    if (layer == 0) {
      simd::run([&]<int N>() {
        bias = dense<N>(bias, input.counters, rows + weights.counters_to_stem);
        std::ranges::fill(stream_, Row{});
      });
    } else if (layer == Weights::pooling_layer) {
      simd::run([&]<int N>() {
        midway_ = stream_;
        pooled_midway_ = pool(stream_);
        bias = dense<N>(bias, numbers(pooled_midway_), rows + weights.pooled_to_layer);
      });
    }
    convolutions_->forward(network, layer, layer == 0 ? input.planes.data() : flat(stream_.data()),
                           bias, stream_.data());
  }

  simd::run([&]<int N>() {
    pooled_ = pool(stream_);
    const Row* to_hidden = rows + weights.pooled_to_hidden;
    const Row sum = dense<N>(dense<N>(to_hidden[2 * channels], numbers(pooled_), to_hidden),
                             input.counters, rows + weights.counters_to_hidden);
    hidden_ = Row::of([&](int c) { return relu(sum[c]); });
    const Row* to_output = rows + weights.hidden_to_output;
    output_ = dense<N>(to_output[channels], hidden_.at, to_output);
    if (!logits.empty()) std::ranges::fill(ends_, Row{});
  });
  if (!logits.empty()) {
    convolutions_->forward(network, layers + 1, flat(stream_.data()),
                           rows[weights.convolutions.back().biases()], ends_.data());
    simd::run([&]<int>() { score_moves(weights, input, logits); });
  }
  return output_[half];
}

void Pass::score_moves(const Weights& weights, const Input& input, std::span<float> logits) const {
  for (std::size_t i = 0; i < logits.size(); ++i) {
    logits[i] = Scorer(weights, ends_, output_, input.moves[i]).logit();
  }
}

/// Fills `by_ends_`, and gives the gradient by `output_`.
Row Pass::back_from_moves(const Weights& weights, const Input& input,
                          std::span<const float> by_logits, Row* gradient) {
  by_ends_.assign(ends_.size(), {});
  Row by_output;
  for (std::size_t i = 0; i < by_logits.size(); ++i) {
    const Input::Choice move = input.moves[i];
    const Scorer scorer(weights, ends_, output_, move);
    Half by_sum{};
    Half by_weights{};
#pragma GCC unroll 1
    for (int c = 0; c < half; ++c) {
      by_sum[c] = gated(scorer.hidden[c] > 0, by_logits[i] * scorer.weights[c]);
      by_weights[c] = by_logits[i] * scorer.hidden[c];
    }
    add_half(by_ends_[move.source], 0, by_sum);
    add_half(by_ends_[move.target], half, by_sum);
    add_half(by_output, 0, by_sum);
    for (const int row : {weights.kinds + move.kind, weights.first_way + move.way}) {
      add_half(gradient[row], 0, by_sum);
      add_half(gradient[row], half, by_weights);
    }
  }
  by_ends_.pop_back();
  return by_output;
}

void Pass::backward(const ConvNet& network, const Input& input, float by_value,
                    std::span<const float> by_logits, Row* gradient) {
  const Weights& weights = network.weights;
  const Row* rows = weights.rows.data();
  simd::run([&]<int>() {
    Row by_output = back_from_moves(weights, input, by_logits, gradient);
    by_output[half] = by_value;
    add_outer(hidden_.at, by_output, gradient + weights.hidden_to_output);
    gradient[weights.hidden_to_output + channels].add(by_output);

    const Row by_hidden = by_inputs(rows + weights.hidden_to_output, by_output);
    const Row by_sum = Row::of([&](int c) { return gated(hidden_[c] > 0, by_hidden[c]); });
    add_outer(numbers(pooled_), by_sum, gradient + weights.pooled_to_hidden);
    add_outer(input.counters, by_sum, gradient + weights.counters_to_hidden);
    gradient[weights.pooled_to_hidden + 2 * channels].add(by_sum);
    by_stream_.assign(stream_.size(), {});
    unpool(stream_, pooled_[1], rows + weights.pooled_to_hidden, by_sum, by_stream_);
  });

  for (int layer = weights.layers() + 1; layer >= 0; --layer) {
    const Weights::Convolution& shape = weights.convolutions[layer];
    const std::vector<Row>& by_out = layer > weights.layers() ? by_ends_ : by_stream_;
    Row by_bias;
    simd::run([&]<int N>() { by_bias = total<N>(by_out); });
    convolutions_->backward(network, layer, by_out.data(), gradient + shape.first,
                            layer > 0 ? by_stream_.data() : nullptr);
    simd::run([&]<int>() {
      gradient[shape.biases()].add(by_bias);
      if (layer == 0) add_outer(input.counters, by_bias, gradient + weights.counters_to_stem);
      if (layer != Weights::pooling_layer) return;
      add_outer(numbers(pooled_midway_), by_bias, gradient + weights.pooled_to_layer);
      unpool(midway_, pooled_midway_[1], rows + weights.pooled_to_layer, by_bias, by_stream_);
    });
  }
}

}  // namespace pierule::neural
