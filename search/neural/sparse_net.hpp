#pragma once

#include <memory>
#include <span>

#include "pierule/search/evaluation.hpp"
#include "pierule/search/neural/patterns.hpp"
#include "pierule/search/neural/row.hpp"
#include "pierule/search/neural/vocabulary.hpp"

namespace pierule::neural {

/// One hidden layer over `Patterns`, which gives only a value, for one board. It is updated from
/// the difference between two positions, and so is many times as fast as the convolutional network.
struct SparseNet {
  /// All zero, with a row for each input.
  SparseNet(Vocabulary words, const Grid& board);

  /// The same network for another game. Of another board it keeps only the shared patterns.
  SparseNet adapted(const Vocabulary& words, const Grid& board) const;

  bool has_board(const Grid& board) const {
    return grid.width() == board.width() && grid.span() == board.span() &&
           grid.cells() == board.cells();
  }

  /// Who is to move: colour 0, colour 1 or chance. Each has biases and weights of its own.
  static constexpr int movers = 3;
  // The rows of `dense`. The output's row holds its bias for each mover, and then the evaluation's
  // weight.
  static constexpr int first_bias = 0;
  static constexpr int first_weights = movers;
  static constexpr int output = 2 * movers;
  static constexpr int first_counter = output + 1;

  Vocabulary vocabulary;
  Grid grid;
  std::shared_ptr<const Patterns> patterns;
  std::vector<Row> dense;
  std::vector<int> row_of_input;  ///< Symmetric inputs may share a row.
  std::vector<Row> rows;          ///< Row 0 is that of the empty tuples, and stays zero.
};

/// What a sparse network for this game reads. Throws `SpecError` if the game has no features.
Vocabulary sparse_vocabulary_of(const Game& game);

/// What a sparse network is told besides its patterns.
struct DenseInput {
  int mover;
  float lead;  ///< The game's own evaluation, stretched towards a logit.
  std::span<const float> counters;
};

/// The positive parts of the hidden layer, from the sum of the rows of the patterns.
template <int N>
PIERULE_INLINE inline Row hidden_layer(const SparseNet& network, const Row& patterns,
                                       const DenseInput& input) {
  Sum<N> sum(patterns);
  sum.add(network.dense[SparseNet::first_bias + input.mover]);
  const Row* row = &network.dense[SparseNet::first_counter];
  for (const float counter : input.counters) {
    if (counter != 0) sum.add(*row, tamed(counter));
    ++row;
  }
  if (input.lead != 0) sum.add(*row, input.lead);
  const Row total = sum.row();
  return Row::of([&](int c) { return relu(total[c]); });
}

/// The logit of colour 0's result.
PIERULE_INLINE inline float logit_of(const SparseNet& network, const Row& hidden,
                                     const DenseInput& input) {
  const Row& output = network.dense[SparseNet::output];
  return dot(hidden, network.dense[SparseNet::first_weights + input.mover]) + output[input.mover] +
         output[SparseNet::movers] * input.lead;
}

/// Judges the positions of one game, each from the last. Where the rows are multiples of a small
/// power of two, as in a model, the sums are exact and the way to a position does not matter.
class SparseEvaluator final : public Evaluator {
 public:
  SparseEvaluator(const Game& game, std::shared_ptr<const SparseNet> network);

  float evaluate(const State& state) override;
  double cost() const override { return 0.5; }

  /// Must follow each change of the weights.
  void start_afresh();
  /// Of the latest position.
  const DenseInput& dense_input() const { return input_; }
  void list_rows(std::vector<int>& rows) const;

 private:
  template <int N>
  void follow(std::span<const Plane> planes);

  std::shared_ptr<const SparseNet> network_;
  bool evaluated_;
  int words_;
  std::vector<int> worth_;  ///< By plane: 1 or 2 for those of the colours' pieces, and otherwise 0.
  Features features_;
  DenseInput input_{};
  std::vector<Plane> planes_;
  std::vector<int> inputs_;  ///< By tuple.
  Row sum_;
};

}  // namespace pierule::neural
