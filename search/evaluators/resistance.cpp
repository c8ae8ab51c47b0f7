// Shannon's measure of a connection game: the board is a circuit in which a colour's stones
// conduct, free cells resist and the opponent's stones are cut out.

#include <Eigen/Core>
#include <algorithm>
#include <vector>

#include "pierule/core/error.hpp"
#include "pierule/search/evaluators/makers.hpp"

namespace pierule::evaluators {
namespace {

// A wire has the resistance of its two ends, so a path pays twice for each free node.
constexpr double free_ohms = 1;
constexpr double held_ohms = 0.01;
constexpr double unbuilt_ohms = 2 * free_ohms;
/// Every node leaks a little to earth, so that a part which is cut off still has a solution.
constexpr double leak = 1e-7;

/// A symmetric positive definite matrix whose entries lie near its diagonal, as a board's do when
/// it is numbered row by row. Vectors are only ever scaled and added, never summed across, so the
/// results do not depend on the width of the processor's registers.
class BandMatrix {
 public:
  void reset(int size, int width) {
    size_ = size;
    width_ = width;
    if (lower_.rows() <= width || lower_.cols() < size) {
      lower_.resize(std::max<Eigen::Index>(lower_.rows(), width + 1),
                    std::max<Eigen::Index>(lower_.cols(), size));
      inverse_.resize(2 * lower_.rows(), lower_.cols());
    }
    lower_.leftCols(size).setZero();
  }

  double& diagonal(int i) { return lower_(0, i); }
  double& at(int i, int j) { return lower_(std::abs(i - j), std::min(i, j)); }

  /// Cholesky's L D L', in place: the diagonal becomes 1 / D, and what is below it L D.
  void factorise() {
    for (int i = 0; i < size_; ++i) {
      const double pivot = diagonal(i) = 1 / diagonal(i);
      const int reach = below(i);
      for (int k = 1; k <= reach; ++k) {
        if (lower_(k, i) == 0) continue;
        const int rest = reach - k + 1;
        lower_.col(i + k).head(rest) -= lower_(k, i) * pivot * lower_.col(i).segment(k, rest);
      }
    }
  }

  /// Divides a vector by L, after `factorise`.
  void substitute(Eigen::Ref<Eigen::VectorXd> vector) const {
    for (int i = 0; i < size_; ++i) {
      vector.segment(i + 1, below(i)) -=
          vector[i] * lower_(0, i) * lower_.col(i).segment(1, below(i));
    }
  }

  /// Adds the diagonal of the inverse to `sums`, after `factorise`. Takahashi's recurrence needs
  /// only those entries of the inverse that lie inside the band.
  void add_inverse_diagonal(Eigen::Ref<Eigen::VectorXd> sums) {
    for (int i = size_ - 1; i >= 0; --i) {
      const int reach = below(i);
      const double pivot = diagonal(i);
      auto column = inverse_.col(i).segment(width_ + 1, reach);
      column.setZero();
      for (int k = 1; k <= reach; ++k) {
        column -= lower_(k, i) * pivot * inverse_.col(i + k).segment(width_ + 1 - k, reach);
      }
      double own = pivot;
      for (int k = 1; k <= reach; ++k) {
        own -= lower_(k, i) * pivot * column[k - 1];
        inverse_(width_ - k, i + k) = column[k - 1];
      }
      inverse_(width_, i) = own;
      sums[i] += own;
    }
  }

 private:
  int below(int i) const { return std::min(width_, size_ - 1 - i); }

  int size_ = 0;
  int width_ = 0;
  Eigen::MatrixXd lower_;    ///< Entry (i, j) is in row i - j of column j,
  Eigen::MatrixXd inverse_;  ///< and here in row `width_` + i - j.
};

/// A ring has dozens of arcs, each nearly the same as the next. A few that share the fewest nodes
/// stand for them all.
std::vector<int> spread_sides(const Network& network, const std::vector<int>& goal) {
  constexpr std::size_t most = 8;
  if (goal.size() <= most) return goal;
  std::vector<int> chosen;
  std::vector<std::ptrdiff_t> overlaps(goal.size());  // The most with any side that is chosen.
  while (chosen.size() < most) {
    chosen.push_back(goal[std::ranges::min_element(overlaps) - overlaps.begin()]);
    const std::vector<int>& nodes = network.sides[chosen.back()];
    const auto shared = [&](int node) { return std::ranges::count(nodes, node) > 0; };
    for (std::size_t i = 0; i < goal.size(); ++i) {
      overlaps[i] = std::max(overlaps[i], std::ranges::count_if(network.sides[goal[i]], shared));
    }
  }
  return chosen;
}

/// One colour's network with Kirchhoff's equations.
class Circuit {
 public:
  Circuit(const State& start, Colour colour) : colour_(colour) {
    start.network(colour, network_);
    number_nodes();
    for (const std::vector<int>& goal : network_.goals)
      goals_.push_back(spread_sides(network_, goal));
  }

  /// How far the colour is from winning. Its goals lie in parallel.
  double resistance(const State& state) {
    state.network(colour_, network_);
    number_nodes();
    if (size() == 0) return 1 / leak;
    double conductance = leak;
    bool reduced = false;
    for (const std::vector<int>& goal : goals_) {
      if (goal.size() != 2) {
        conductance += 1 / from_best_hub(goal);
        continue;
      }
      if (!reduced) reduce_to_sides(goal);
      reduced = network_.sides_conduct;
      conductance += between(goal[0], goal[1]);
    }
    return 1 / conductance;
  }

  /// Of a `resistance` of the latest state, in microseconds.
  double cost() const {
    double solutions = 0;
    for (const std::vector<int>& goal : goals_) {
      solutions += goal.size() == 2 ? 1 : 2 * static_cast<double>(goal.size());
    }
    return solutions * size() * width_ * (0.008 + 0.0002 * width_);
  }

 private:
  static constexpr int cut = -1;

  struct Resistor {
    int from;
    int to;
    double conductance;
  };

  int size() const { return static_cast<int>(ohms_.size()); }

  void number_nodes() {
    numbers_.clear();
    ohms_.clear();
    for (const Colour owner : network_.owners) {
      numbers_.push_back(owner == ~colour_ ? cut : size());
      if (owner != ~colour_) ohms_.push_back(owner == colour_ ? held_ohms : free_ohms);
    }
    resistors_.clear();
    width_ = 0;
    for (const Network::Wire& wire : network_.wires) {
      const int from = numbers_[wire.from];
      const int to = numbers_[wire.to];
      if (from == cut || to == cut) continue;
      const double ohms = ohms_[from] + ohms_[to] + (wire.built ? 0 : unbuilt_ohms);
      resistors_.push_back({from, to, 1 / ohms});
      width_ = std::max(width_, std::abs(from - to));
    }
    if (vectors_.rows() < size() || vectors_.cols() < std::ssize(network_.sides)) {
      vectors_.resize(std::ssize(network_.owners), std::ssize(network_.sides));
    }
  }

  void lay_wires() {
    matrix_.reset(size(), width_);
    for (int i = 0; i < size(); ++i) matrix_.diagonal(i) = leak;
    for (const auto [from, to, conductance] : resistors_) {
      matrix_.diagonal(from) += conductance;
      matrix_.diagonal(to) += conductance;
      matrix_.at(from, to) -= conductance;
    }
  }

  /// Joins a side's nodes to it, and notes by what conductances in the side's vector.
  void tie(int side) {
    for (const int node : network_.sides[side]) {
      if (const int i = numbers_[node]; i != cut) {
        matrix_.diagonal(i) += vectors_(i, side) = 1 / ohms_[i];
      }
    }
  }

  /// Finds the circuit of the sides alone that behaves like the whole (Kron's reduction).
  void reduce_to_sides(const std::vector<int>& goal) {
    const auto sides = static_cast<int>(network_.sides.size());
    lay_wires();
    vectors_.setZero();
    for (int side = 0; side < sides; ++side) {
      if (network_.sides_conduct || side == goal[0] || side == goal[1]) tie(side);
    }
    matrix_.factorise();
    reduced_.setZero(sides, sides);
    for (int a = 0; a < sides; ++a) {
      matrix_.substitute(vectors_.col(a));
      for (int b = 0; b < a; ++b) {
        double sum = 0;
        for (int i = 0; i < size(); ++i) {
          sum += vectors_(i, a) * vectors_(i, b) * matrix_.diagonal(i);
        }
        reduced_(a, b) = reduced_(b, a) = sum;
      }
    }
  }

  /// The conductance between two sides, once the star at each other one is turned into a mesh.
  double between(int from, int to) {
    mesh_ = reduced_;
    for (int side = 0; side < mesh_.cols(); ++side) {
      if (side == from || side == to) continue;
      mesh_.row(side).setZero();
      double total = leak;
      for (const double conductance : mesh_.col(side)) total += conductance;
      for (int other = 0; other < mesh_.cols(); ++other) {
        if (other != side) mesh_.col(other) += mesh_(other, side) / total * mesh_.col(side);
      }
    }
    return mesh_(from, to);
  }

  /// Between any two of three sides, current would take the short way through their corner. So a
  /// goal of many sides is judged by the node whose mean resistance to them is least.
  double from_best_hub(const std::vector<int>& goal) {
    sums_.setZero(std::ssize(network_.owners));
    for (const int side : goal) {
      lay_wires();
      tie(side);
      matrix_.factorise();
      matrix_.add_inverse_diagonal(sums_);
    }
    return sums_.head(size()).minCoeff() / static_cast<double>(goal.size());
  }

  Colour colour_;
  std::vector<std::vector<int>> goals_;
  Network network_;
  std::vector<int> numbers_;  ///< Each node's row, or `cut`.
  std::vector<double> ohms_;  ///< By row.
  std::vector<Resistor> resistors_;
  int width_ = 0;
  BandMatrix matrix_;
  Eigen::MatrixXd vectors_;  ///< A column for each side.
  Eigen::MatrixXd reduced_;  ///< The conductances from side to side.
  Eigen::MatrixXd mesh_;
  Eigen::VectorXd sums_;
};

class Resistance final : public Evaluator {
 public:
  explicit Resistance(const State& start)
      : zero_(start, Colour::Zero), one_(start, Colour::One), cost_(zero_.cost() + one_.cost()) {}

  float evaluate(const State& state) override {
    constexpr double surest = 0.999;
    const double ratio = one_.resistance(state) / zero_.resistance(state);
    const double value = surest * (ratio * ratio - 1) / (ratio * ratio + 1);
    return static_cast<float>(state.game().conventions().misere ? -value : value);
  }

  double cost() const override { return cost_; }

 private:
  Circuit zero_;
  Circuit one_;
  double cost_;
};

}  // namespace

bool has_network(const Game& game) {
  Network network;
  return game.start()->network(Colour::Zero, network);
}

std::unique_ptr<Evaluator> resistance(const Game& game) {
  if (!has_network(game)) {
    throw SpecError("evaluator=resistance needs a connection game, and " + game.options().name() +
                    " is not one");
  }
  return std::make_unique<Resistance>(*game.start());
}

}  // namespace pierule::evaluators
