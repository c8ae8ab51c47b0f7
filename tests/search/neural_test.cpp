#include <cmath>
#include <numeric>

#include "pierule/search/neural/conv_evaluator.hpp"
#include "pierule/search/neural/functions.hpp"
#include "pierule/search/neural/product.hpp"
#include "pierule/search/neural/rounding.hpp"
#include "pierule/search/neural/sparse_net.hpp"
#include "tests/games/helpers.hpp"
#include "tests/search/everywhere.hpp"

using namespace pierule;
using namespace pierule::neural;
using testing::check_same_everywhere;
using testing::Position;

namespace {

/// A random network with no weight at zero, and a position for it.
struct Bench {
  explicit Bench(const std::string& spec)
      : position(spec),
        network(noisy_weights(*position.game)),
        encoder(*position.game, network.weights.vocabulary) {
    Random random(2);
    position.state->play_random(random, 5, nullptr);
    encoder.encode(snapshot_of(*position.state), 0, input);
    for (std::size_t i = 0; i < input.moves.size(); ++i) {
      slopes.push_back(static_cast<float>(random.fraction() - 0.5));
    }
    network.pack(true);
  }

  static Weights noisy_weights(const Game& game) {
    Random random(1);
    Weights weights = Weights::drawn(vocabulary_of(game), 3, random);
    for (Row& row : weights.rows) {
      for (float& weight : row.at) weight += static_cast<float>(random.fraction() - 0.5) / 20;
    }
    return weights;
  }

  static Snapshot snapshot_of(const State& state) {
    MoveList moves = state.game().move_list();
    state.moves(moves);
    Features features;
    Snapshot snapshot;
    snapshot.take(state, {moves.begin(), moves.end()}, features);
    return snapshot;
  }

  Pass pass(bool exact) const {
    const auto make = exact ? exact_convolutions : rounded_convolutions;
    return {encoder.geometry(), make(encoder.geometry(), network.weights)};
  }

  /// A loss that is linear in the logits.
  double loss(Pass& pass) const {
    std::vector<float> logits(slopes.size());
    const double value = pass.forward(network, input, logits);
    return std::inner_product(logits.begin(), logits.end(), slopes.begin(), value);
  }

  std::vector<float> gradient(bool exact) const {
    Pass one = pass(exact);
    std::vector<Row> rows(network.weights.rows.size());
    loss(one);
    one.backward(network, input, 1, slopes, rows.data());
    return {flat(rows.data()), flat(rows.data()) + rows.size() * channels};
  }

  Position position;
  ConvNet network;
  Encoder encoder;
  Input input;
  std::vector<float> slopes;
};

double inner(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

SparseNet random_sparse_net(const Game& game) {
  SparseNet network(sparse_vocabulary_of(game), game.layout()->grid);
  network.row_of_input = network.patterns->classes(*game.layout());
  network.rows.resize(std::ranges::max(network.row_of_input) + 1);
  Random random(1);
  for (auto* rows : {&network.rows, &network.dense}) {
    for (Row& row : *rows) {
      for (float& weight : row.at) weight = static_cast<float>(random.below(257) - 128) / 2048;
    }
  }
  network.rows[0] = {};
  return network;
}

}  // namespace

TEST_CASE("the portable functions agree with the library's") {
  for (int step = -60; step <= 60; ++step) {
    const float x = static_cast<float>(step) / 3;
    CHECK(std::abs(exponential(x) / std::exp(x) - 1) < 1e-5);
    CHECK(std::abs(logarithm(std::exp(x)) - x) < 1e-5);
  }
  std::vector<float> logits{0, std::log(3.0F), -1000};
  softmax(logits);
  CHECK(std::abs(logits[0] - 0.25) + std::abs(logits[1] - 0.75) + logits[2] < 1e-6);
}

TEST_CASE("the tuned kernels give the bits of the plain one, also at the largest integers") {
  const bool bytes = GENERATE(true, false);
  const bool extreme = GENERATE(true, false);
  constexpr int rows = 15;
  constexpr int steps = 9 * channels / 2;
  Random random(1);
  const auto word = [&](float largest, bool has_sign) {
    const int most = static_cast<int>(largest);
    const int bits = bytes ? 8 : 16;
    std::uint32_t packed = 0;
    for (int shift = 0; shift < 32; shift += bits) {
      const int part =
          extreme ? most : random.below(most + 1) * (has_sign ? 1 - 2 * random.below(2) : 1);
      packed |= static_cast<std::uint32_t>(part & ((1 << bits) - 1)) << shift;
    }
    return packed;
  };
  std::vector<std::uint32_t> left(rows + steps);
  std::vector<std::uint32_t> right(std::size_t{steps} * channels);
  for (auto& one : left) one = word(bytes ? largest_byte : largest_gradient, !bytes);
  for (auto& one : right) one = word(bytes ? largest_byte : largest_weight_back, true);
  std::vector<std::int32_t> offsets(steps);
  for (int i = 0; i < steps; ++i) offsets[i] = 4 * i;
  const Row scale = Row::of([](int c) { return 0.1F * static_cast<float>(c + 1); });

  const auto product_by = [&](void (*kernel)(const Product&)) {
    std::vector<float> out(std::size_t{rows} * channels, 1.5F);
    kernel({bytes ? Product::Parts::Bytes : Product::Parts::Halves,
            reinterpret_cast<const std::byte*>(left.data()), offsets.data(), rows, offsets.data(),
            steps, right.data(), flat(&scale), flat(&scale), out.data()});
    if (extreme) CHECK(out[0] > 0);
    return out;
  };
  CHECK(product_by(multiply) == product_by(multiply_plainly));
  check_same_everywhere([&] { return product_by(multiply); });
}

TEST_CASE("the gradient by each block of weights is the slope of the loss") {
  Bench bench(GENERATE("hex(size=3, swap=true)", "lines-of-action(size=4)"));
  const std::vector<float> gradient = bench.gradient(true);
  Weights& weights = bench.network.weights;
  std::vector<int> edges{weights.counters_to_stem, weights.counters_to_hidden,
                         weights.pooled_to_layer,  weights.pooled_to_hidden,
                         weights.hidden_to_output, weights.kinds,
                         weights.first_way,        static_cast<int>(weights.rows.size())};
  for (const auto& shape : weights.convolutions)
    edges.insert(edges.end(), {shape.first, shape.biases()});
  std::ranges::sort(edges);

  Pass pass = bench.pass(true);
  const std::vector<Row> saved = weights.rows;
  for (std::size_t block = 0; block + 1 < edges.size(); ++block) {
    // Along the block's own gradient, and along the same with half of its entries left out.
    for (const int stride : {1, 2}) {
      CAPTURE(block, stride);
      std::vector<float> way(gradient.size());
      for (int i = edges[block] * channels; i < edges[block + 1] * channels; i += stride)
        way[i] = gradient[i];
      const double slope = std::sqrt(inner(way, way));
      REQUIRE(slope > 0);
      const auto loss_at = [&](double distance) {
        for (std::size_t i = 0; i < way.size(); ++i) {
          flat(weights.rows.data())[i] =
              flat(saved.data())[i] + static_cast<float>(distance * way[i] / slope);
        }
        return bench.loss(pass);
      };
      constexpr double step = 5e-4;
      CHECK(std::abs((loss_at(step) - loss_at(-step)) / (2 * step * slope) - 1) < 0.03);
    }
  }
}

TEST_CASE("the network in integers is near that in floats, and the same on every instruction set") {
  Bench bench(GENERATE("y(size=5)", "lines-of-action(size=5)"));
  Pass exact = bench.pass(true);
  Pass fast = bench.pass(false);
  CHECK(std::abs(bench.loss(exact) - bench.loss(fast)) < 0.02);
  const std::vector<float> truth = bench.gradient(true);
  const std::vector<float> found = bench.gradient(false);
  CHECK(inner(truth, found) / std::sqrt(inner(truth, truth) * inner(found, found)) > 0.97);
  CHECK(std::abs(inner(found, found) / inner(truth, truth) - 1) < 0.1);
  check_same_everywhere([&] {
    bench.network.pack(true);
    return bench.gradient(false);
  });
}

TEST_CASE("a state and its image are shown to a network in the same ways") {
  const Bench bench(GENERATE("hex(size=4)", "quax(size=4)", "go(size=4)", "chess"));
  const auto ways_of = [&](const State& state) {
    std::set<std::pair<std::vector<float>, std::vector<float>>> inputs;
    for (int view = 0; view < bench.encoder.views(); ++view) {
      Input input;
      bench.encoder.encode(Bench::snapshot_of(state), view, input);
      inputs.emplace(input.planes,
                     state.game().has_evaluation() ? std::vector<float>{} : input.counters);
    }
    return inputs;
  };
  for (const Symmetry& symmetry : bench.position.game->layout()->symmetries) {
    CHECK(ways_of(*bench.position->image(symmetry)) == ways_of(*bench.position.state));
  }
}

TEST_CASE("a network that gains inputs and layers says what it said before") {
  const Bench bench("hex(size=4)");
  Vocabulary words = bench.network.weights.vocabulary;
  for (auto* names : {&words.planes, &words.counters, &words.kinds})
    names->insert(names->begin(), "new");
  const auto value_by = [&](const Weights& weights) {
    const Game& game = *bench.position.game;
    return ConvEvaluator(game, std::make_shared<ConvNet>(weights),
                         std::make_shared<Encoder>(game, weights.vocabulary))
        .evaluate(*bench.position.state);
  };
  // The bench has noise in the stem's rows of padding too, which no trained network has.
  const Weights before = bench.network.weights.adapted(bench.network.weights.vocabulary, 3);
  CHECK(std::abs(value_by(before) - value_by(bench.network.weights)) < 0.01);
  CHECK(value_by(before) != 0);
  CHECK(value_by(before.adapted(words, 5)) == value_by(before));
}

TEST_CASE("a sparse network's value depends neither on the way to a position nor on its symmetry") {
  const Position position(
      GENERATE("hexxagon(size=4)", "lines-of-action(size=6)", "ur", "sesqui(size=9)"));
  const auto network = std::make_shared<SparseNet>(random_sparse_net(*position.game));
  SparseEvaluator running(*position.game, network);
  std::set<float> values;
  Random random(1);
  for (int move = 0; move < 20 && !position->over(); ++move) {
    const float value = running.evaluate(*position.state);
    values.insert(value);
    CHECK(SparseEvaluator(*position.game, network).evaluate(*position.state) == value);
    position.state->play_random(random, 1, nullptr);
  }
  CHECK(values.size() > 5);

  const Symmetry& last =
      position.game->layout()->symmetries[position.game->traits().symmetries - 1];
  const float value = running.evaluate(*position.state);
  CHECK(std::abs(running.evaluate(*position->image(last)) - value) < 1e-5);
}
