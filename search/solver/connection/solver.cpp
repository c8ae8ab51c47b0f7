#include "pierule/search/solver/connection/solver.hpp"

#include <limits>
#include <map>
#include <stdexcept>

#include "pierule/search/solver/connection/search.hpp"

namespace pierule::connection {

class Solver::Engine {
 public:
  virtual ~Engine() = default;
  virtual std::optional<Colour> winner(const State& state, solver::Crew& crew,
                                       std::uint64_t most_nodes) = 0;
};

namespace {

std::optional<ByColour<Network>> networks_of(const State& state) {
  ByColour<Network> networks;
  for (const Colour colour : both_colours) {
    if (!state.network(colour, networks[colour])) return std::nullopt;
  }
  return networks;
}

/// Each colour takes a node off the board for its opponent's, so they agree only on the others.
std::vector<int> nodes_on_board(const ByColour<Network>& networks) {
  std::vector<int> nodes;
  const auto& [zero, one] = networks.values;
  for (std::size_t node = 0; node < zero.owners.size(); ++node) {
    if (zero.owners[node] == one.owners[node]) nodes.push_back(static_cast<int>(node));
  }
  return nodes;
}

template <int W>
class EngineOf final : public Solver::Engine {
 public:
  EngineOf(const ByColour<Network>& networks, std::size_t bytes)
      : nodes_(nodes_on_board(networks)), empty_(networks, nodes_), table_(bytes) {}

  std::optional<Colour> winner(const State& state, solver::Crew& crew,
                               std::uint64_t most_nodes) override {
    const Key key = state.canonical_key();
    if (const auto known = roots_.find(key); known != roots_.end()) return known->second;

    Network network;
    state.network(Colour::Zero, network);
    Position<W> position = empty_;
    for (const Cell cell : empty_.free()) {
      const Colour owner = network.owners[nodes_[cell]];
      if (owner == Colour::Chance) continue;
      if (position.threats(owner).has(cell)) return owner;
      position.take(owner, cell);
    }
    position.fill_in();

    std::atomic<Colour> found = Colour::Chance;
    for (const bool together : {false, true}) {
      if (found != Colour::Chance || crew.nodes() > most_nodes || crew.late()) break;
      while (std::ssize(searches_) < (together ? crew.threads() : 1))
        searches_.push_back(std::make_unique<Search<W>>(table_));
      const std::uint64_t left = std::min<std::uint64_t>(most_nodes - crew.nodes(), INT64_MAX) + 1;
      const bool trial = !together && crew.threads() > 1;
      crew.round(trial ? std::min(left, nodes_alone) : left, together,
                 [&](solver::Crew::Worker& worker) {
                   const Status<W> status =
                       searches_[worker.number()]->run(position, state.to_move(), worker);
                   if (status.solved()) found = status.winner;
                 });
    }
    if (found == Colour::Chance) return std::nullopt;
    if (roots_.size() == max_roots) roots_.clear();
    return roots_[key] = found;
  }

 private:
  static constexpr std::size_t max_roots = 256;
  /// A small proof is done before other threads would have started.
  static constexpr std::uint64_t nodes_alone = 50;

  std::vector<int> nodes_;
  Position<W> empty_;
  ConnectionTable<W> table_;
  std::vector<std::unique_ptr<Search<W>>> searches_;
  std::map<Key, Colour> roots_;  // By canonical key, so that symmetric openings are solved once.
};

}  // namespace

bool Solver::suits(const State& state) {
  const auto networks = networks_of(state);
  if (!networks || nodes_on_board(*networks).size() > 128) return false;
  return std::ranges::all_of(networks->values, [](const Network& network) {
    return network.pure && !network.sides_conduct && network.goals.size() == 1 &&
           network.goals[0].size() <= std::numeric_limits<Sides>::digits;
  });
}

Solver::Solver(std::size_t bytes, int threads) : bytes_(bytes), threads_(threads) {}
Solver::~Solver() = default;

std::optional<Colour> Solver::winner(const State& state, Deadline& deadline,
                                     std::uint64_t most_nodes) {
  if (!engine_ || game_ != state.game().serial()) {
    const auto networks = networks_of(state);
    if (!networks || !suits(state)) throw std::invalid_argument("not a pure connection game");
    engine_ = with_width<1, 2>(static_cast<int>(nodes_on_board(*networks).size()),
                               [&]<int W>() -> std::unique_ptr<Engine> {
                                 return std::make_unique<EngineOf<W>>(*networks, bytes_);
                               });
    game_ = state.game().serial();
  }
  solver::Crew crew(threads_, deadline, nodes_);
  return engine_->winner(state, crew, most_nodes);
}

}  // namespace pierule::connection
