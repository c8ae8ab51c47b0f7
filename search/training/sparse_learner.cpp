#include "pierule/search/training/sparse_learner.hpp"

#include <cmath>

#include "pierule/core/simd.hpp"
#include "pierule/search/neural/functions.hpp"

namespace pierule::training {

using neural::Row;
using neural::SparseNet;

/// A row takes nearly whole steps for so many uses.
constexpr float fresh_uses = 300;
/// The share of a step that is left for what every example uses.
constexpr float common = 0.05F;

SparseLearner::SparseLearner(const SparseNet& start, const Layout& layout, bool experienced)
    : network_(start) {
  network_.row_of_input = start.patterns->classes(layout);
  network_.rows.assign(std::ranges::max(network_.row_of_input) + 1, {});
  for (std::size_t input = 0; input < start.row_of_input.size(); ++input) {
    network_.rows[network_.row_of_input[input]] = start.rows[start.row_of_input[input]];
  }
  network_.rows[0] = {};
  uses_.assign(network_.rows.size(), experienced ? 10 * fresh_uses : 0);
}

void SparseLearner::learn(const SparseExample& example, float rate) {
  simd::run([&]<int N>() {
    const neural::DenseInput input = example.dense_input();
    Row* rows = network_.rows.data();
    neural::Sum<N> sum;
    for (const int row : example.rows) sum.add(rows[row]);
    const Row hidden = neural::hidden_layer<N>(network_, sum.row(), input);
    const float step = rate * (example.value - neural::squashed(logit_of(network_, hidden, input)));

    Row& weights = network_.dense[SparseNet::first_weights + input.mover];
    const Row change =
        Row::of([&](int c) { return neural::gated(hidden[c] > 0, step * weights[c]); });
    weights.add(hidden, common * step);
    Row& output = network_.dense[SparseNet::output];
    output[input.mover] += common * step;
    output[SparseNet::movers] += common * step * input.lead;
    network_.dense[SparseNet::first_bias + input.mover].add(change, common);
    Row* counter = &network_.dense[SparseNet::first_counter];
    for (const float value : input.counters)
      (counter++)->add(change, common * neural::tamed(value));
    if (input.lead != 0) counter->add(change, common * input.lead);
    for (const int row : example.rows) {
      rows[row].add(change, std::max(std::sqrt(fresh_uses / (fresh_uses + ++uses_[row])), common));
    }
  });
}

}  // namespace pierule::training
