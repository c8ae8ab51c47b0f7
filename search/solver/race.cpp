#include "pierule/search/solver/race.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "pierule/search/solver/verdicts.hpp"

namespace pierule::solver {

class RaceSolver::Engine {
 public:
  virtual ~Engine() = default;
  virtual Bounds bounds(const State& state, std::uint64_t quota) = 0;
};

namespace {

/// The cells are the root's free nodes.
using Cells = Bitboard<1>;
constexpr int most_lines = 256;

/// The lines that one colour or the other can still make.
std::vector<std::vector<int>> open_lines(const Race& race) {
  std::vector<std::vector<int>> lines = race.lines;
  std::erase_if(lines, [&](const std::vector<int>& line) {
    return std::ranges::all_of(both_colours, [&](Colour colour) {
      return std::ranges::any_of(line, [&](int node) { return race.owners[node] == colour; });
    });
  });
  return lines;
}

/// `W` words hold a bit for each line.
template <int W>
class EngineOf final : public RaceSolver::Engine {
  using Lines = Bitboard<W>;

 public:
  EngineOf(const Race& race, std::size_t bytes, Crew& crew)
      : lines_(open_lines(race)), table_(bytes), crew_(crew) {
    std::vector<Cells> cell_of(race.owners.size());
    for (int node = 0; node < std::ssize(race.owners); ++node) {
      if (race.owners[node] != Colour::Chance) continue;
      cell_of[node] = Cells::of(static_cast<Cell>(nodes_.size()));
      nodes_.push_back(node);
    }
    for (const int node : nodes_) {
      const int support = race.supports[node];
      if (support < 0 || cell_of[support].none()) continue;
      carried_[cell_of[support].first()] = cell_of[node];
      falls_ = true;
    }
    for (int line = 0; line < std::ssize(lines_); ++line) {
      for (const int node : lines_[line]) cells_of_[line] |= cell_of[node];
      for (const Cell cell : cells_of_[line]) through_[cell].add(line);
    }
  }

  Bounds bounds(const State& state, std::uint64_t quota) override {
    const Position position = position_of(state);
    if (position.threats[0].meets(position.playable)) return {1, 1};
    const std::uint64_t last = crew_.nodes() + quota;
    const std::optional<bool> wins = ask(position, true, last);
    if (!wins || *wins) return wins ? Bounds{1, 1} : Bounds{};
    const std::optional<bool> holds = ask(position, false, last);
    return {holds.value_or(false) ? 0.0 : -1.0, holds.value_or(true) ? 0.0 : -1.0};
  }

 private:
  /// As the mover sees it, whose own come first. A stone matters only by the lines that it blocks,
  /// so positions that differ in the rest are one.
  struct Position {
    Cells free;
    Cells playable;
    std::array<Cells, 2> threats;  ///< The cells that complete a line.
    std::array<Lines, 2> open;     ///< The lines without an enemy stone.
  };

  struct Candidate {
    int worth;
    Cell cell;
  };

  enum class Answer : std::uint8_t { No, Yes, Interrupted };

  Position position_of(const State& state) const {
    Race race;
    state.race(race);
    Position position;
    for (Cell cell = 0; cell < std::ssize(nodes_); ++cell) {
      if (race.owners[nodes_[cell]] == Colour::Chance) position.free.add(cell);
    }
    position.playable = position.free;
    for (const Cell cell : position.free) position.playable -= carried_[cell];
    for (int side = 0; side < 2; ++side) {
      const Colour enemy = side == 0 ? ~state.to_move() : state.to_move();
      for (int line = 0; line < std::ssize(lines_); ++line) {
        if (std::ranges::any_of(lines_[line], [&](int node) { return race.owners[node] == enemy; }))
          continue;
        position.open[side].add(line);
        if (const Cells gaps = cells_of_[line] & position.free; gaps.count() == 1)
          position.threats[side] |= gaps;
      }
    }
    return position;
  }

  std::optional<bool> ask(const Position& position, bool attacking, std::uint64_t last) {
    constexpr std::uint64_t least_shared = 100'000;
    if (crew_.nodes() >= last) return std::nullopt;
    const std::uint64_t quota = last - crew_.nodes();
    // Most nodes are not stored. The size does not depend on the quota, so neither does the search.
    table_.reserve(crew_.nodes() / 2 + 32'768, crew_.threads());
    std::atomic<Answer> found = Answer::Interrupted;
    crew_.round(quota, quota >= least_shared, [&](Crew::Worker& worker) {
      const Answer answer = search(position, key_of(position, attacking), attacking, worker);
      if (answer != Answer::Interrupted) found = answer;
    });
    return found == Answer::Interrupted ? std::nullopt : std::optional(found == Answer::Yes);
  }

  static Key key_of(const Position& position, bool attacking) {
    return pierule::key_of(position.free, position.open[0], position.open[1], attacking);
  }

  Position after(const Position& position, Cell cell) const {
    const Cells free = position.free - Cells::of(cell);
    Cells threats = position.threats[0];
    for (const int line : position.open[0] & through_[cell]) {
      const std::uint64_t gaps = (cells_of_[line] & free).words[0];
      threats.words[0] |= (gaps & (gaps - 1)) == 0 ? gaps : 0;
    }
    return {free,
            (position.playable | carried_[cell]) & free,
            {position.threats[1] & free, threats},
            {position.open[1] - through_[cell], position.open[0]}};
  }

  /// The moves that do not lose at once.
  Cells safe_moves(const Position& position) const {
    const Cells forced = position.threats[1] & position.playable;
    if (forced.count() > 1) return {};
    Cells moves = forced.any() ? forced : position.playable;
    if (!falls_) return moves;
    for (const Cell cell : moves)
      moves.words[0] ^= std::uint64_t{carried_[cell].meets(position.threats[1])} << cell;
    return moves;
  }

  /// Erdős and Selfridge's weight of some lines: each counts half as much for every stone that it
  /// lacks, and `whole` if it lacks none.
  static constexpr int whole = 1 << 22;
  int weight(const Lines& lines, const Cells& free) const {
    int sum = 0;
    for (const int line : lines) sum += whole >> std::min((cells_of_[line] & free).count(), 22);
    return sum;
  }

  /// The mover must have no move that wins at once. It succeeds if it wins or, unless `attacking`,
  /// draws.
  Answer search(const Position& position, const Key& key, bool attacking, Crew::Worker& worker) {
    worker.count(1);
    const Lines& attackers = position.open[attacking ? 0 : 1];
    const Answer attack_fails = attacking ? Answer::No : Answer::Yes;
    if (attackers.none()) return attack_fails;
    const Cells moves = safe_moves(position);
    if (moves.none()) return Answer::No;
    // Where any cell may be taken, a defender who takes the weightiest blocks lines that weigh so
    // little.
    if (!falls_ && weight(attackers, position.free) < (attacking ? whole / 2 : whole))
      return attack_fails;
    if (const std::optional<bool> known = table_.find(key))
      return *known ? Answer::Yes : Answer::No;
    if (worker.interrupted()) return Answer::Interrupted;

    if (!falls_ && wins_by_threats(position, moves, longest_chase)) return Answer::Yes;
    const std::uint64_t before = worker.nodes();
    const Answer answer = try_moves(position, moves, attacking, worker);
    if (answer != Answer::Interrupted)
      table_.store(key, answer == Answer::Yes, worker.nodes() - before);
    return answer;
  }

  /// Whether the mover wins by up to `length` threats in a row, each of which must be blocked.
  bool wins_by_threats(const Position& position, const Cells& moves, int length) const {
    Cells threatening;
    for (const int line : position.open[0]) {
      const Cells gaps = cells_of_[line] & position.free;
      threatening.words[0] |= gaps.count() == 2 ? gaps.words[0] : 0;
    }
    for (const Cell cell : threatening& moves) {
      const Position threatened = after(position, cell);
      const Cells blocks = safe_moves(threatened);
      if (blocks.none()) return true;
      if (length == 1) continue;
      const Position blocked = after(threatened, blocks.first());
      if (wins_by_threats(blocked, safe_moves(blocked), length - 1)) return true;
    }
    return false;
  }

  Answer try_moves(const Position& position, const Cells& moves, bool attacking,
                   Crew::Worker& worker) {
    std::array<Candidate, 128> candidates;
    int count = 0;
    for (const Cell cell : moves) {
      const Candidate candidate{worth(position, cell), cell};
      // An extra stone never hurts, so a cell on no open line is the worst of moves.
      if (!falls_ && candidate.worth == 0) continue;
      int place = count++;
      for (; place > 0 && candidates[place - 1].worth < candidate.worth; --place)
        candidates[place] = candidates[place - 1];
      candidates[place] = candidate;
    }

    // After the first move, one that another thread is in goes to the end of the line.
    const bool shared = !worker.alone() && position.free.count() >= least_shared_cells;
    for (int i = 0, fresh = count; i < count; ++i) {
      const Position child = after(position, candidates[i].cell);
      const Key key = key_of(child, !attacking);
      table_.prefetch(key);
      if (shared && i > 0 && i < fresh && worker.rivals(key.high) > 0) {
        candidates[count++] = candidates[i];
        continue;
      }
      const auto descend = [&] { return search(child, key, !attacking, worker); };
      const Answer answer = shared ? worker.inside(key.high, descend) : descend();
      if (answer != Answer::Yes) return answer == Answer::No ? Answer::Yes : answer;
    }
    return Answer::No;
  }

  /// By the lines that a stone there helps to make or blocks.
  int worth(const Position& position, Cell cell) const {
    const Lines& lines = through_[cell];
    return weight(position.open[0] & lines, position.free) +
           weight(position.open[1] & lines, position.free) / 4 * 3 +
           int{lines.meets(position.open[0] | position.open[1])};
  }

  static constexpr int longest_chase = 6;
  static constexpr int least_shared_cells = 14;

  std::vector<int> nodes_;
  std::vector<std::vector<int>> lines_;
  std::array<Cells, 64 * W> cells_of_;
  std::array<Lines, 64> through_;
  std::array<Cells, 64> carried_;  ///< The cell that may be taken only after this one.
  bool falls_ = false;
  Verdicts table_;
  Crew& crew_;
};

}  // namespace

bool RaceSolver::suits(const State& state) {
  Race race;
  return state.race(race) && std::ranges::count(race.owners, Colour::Chance) <= 64 &&
         open_lines(race).size() <= most_lines;
}

RaceSolver::RaceSolver(const State& root, std::size_t bytes, Crew& crew) {
  Race race;
  root.race(race);
  engine_ = with_width<1, 2, 4>(static_cast<int>(open_lines(race).size()),
                                [&]<int W>() -> std::unique_ptr<Engine> {
                                  return std::make_unique<EngineOf<W>>(race, bytes, crew);
                                });
}

RaceSolver::~RaceSolver() = default;

Bounds RaceSolver::bounds(const State& state, std::uint64_t quota) {
  return engine_->bounds(state, quota);
}

}  // namespace pierule::solver
