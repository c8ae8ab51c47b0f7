#include "pierule/core/adapter.hpp"
#include "pierule/games/catalogue.hpp"

namespace pierule {
namespace {

constexpr int most_numbers = 32;
constexpr int room = 4;

/// The largest prime factor of every sum that a list can reach.
constexpr auto scores = [] {
  std::array<std::uint8_t, room * most_numbers> largest{};
  for (std::size_t prime = 2; prime < largest.size(); ++prime) {
    if (largest[prime] != 0) continue;
    for (std::size_t sum = prime; sum < largest.size(); sum += prime)
      largest[sum] = static_cast<std::uint8_t>(prime);
  }
  return largest;
}();

/// List `2 * contest + colour` faces list `list ^ 1`. A move is a list and a number.
class PrimePickings {
  using Set = Bitboard<1>;
  static constexpr int contests = 3;
  static constexpr int lists = 2 * contests;

 public:
  struct List {
    std::uint8_t sum = 0;
    ByColour<std::uint8_t> places;  ///< How often each colour may still write here.

    int places_left() const { return places[Colour::Zero] + places[Colour::One]; }
    bool full() const { return places_left() == 0; }
  };

  struct State : Status {
    Set pool;
    std::array<List, lists> list;
    /// For the scene alone: each list's numbers, the owner's first, with 0 for an empty place.
    std::array<std::array<std::uint8_t, room>, lists> written{};
  };

  explicit PrimePickings(int numbers) : numbers_(numbers) {}

  Traits traits() const {
    return {.move_space = move_of(lists, 1),
            .max_branching = lists * numbers_,
            .symmetries = 6,
            .trusted = false};
  }

  State start() const {
    State state;
    for (int number = 1; number <= numbers_; ++number) state.pool.add(number);
    for (int list = 0; list < lists; ++list) {
      state.list[list].places[owner(list)] = room - 1;
      state.list[list].places[~owner(list)] = 1;
    }
    return state;
  }

  void moves(const State& state, MoveList& out) const {
    for (const int list : open_lists(state)) {
      for (const int number : allowed(state, list)) out.add(move_of(list, number));
    }
  }

  static int count_moves(const State& state) {
    int count = 0;
    for (const int list : open_lists(state)) count += allowed(state, list).count();
    return count;
  }

  Move random_move(const State& state, Random& random) const {
    const Set open = open_lists(state);
    while (true) {
      const int list = open.pick(random);
      const int number = state.pool.pick(random);
      if (!would_complete(state, list) || !ties(state, list, number)) return move_of(list, number);
    }
  }

  void play(State& state, Move move) const {
    const int list = static_cast<int>(move) / numbers_;
    const int number = static_cast<int>(move) % numbers_ + 1;
    state.pool.remove(number);
    state.list[list].sum += number;
    const int left = --state.list[list].places[state.to_move];
    const int place = state.to_move == owner(list) ? room - 2 - left : room - 1;
    state.written[list][place] = static_cast<std::uint8_t>(number);

    if (const Outcome contest = winner(state, list / 2); contest != Outcome::Open) {
      for (int other = 0; other < contests; ++other) {
        if (other != list / 2 && winner(state, other) == contest) state.outcome = contest;
      }
      if (state.over()) return;
    }
    if ((numbers_ - state.pool.count()) % 2 == 1) state.end_turn();
    for (const int open : open_lists(state)) {
      if (allowed(state, open).any()) return;
    }
    state.outcome = win_for(~state.to_move);
  }

  /// The chance of two contests in three, if they were independent.
  static float evaluate(const State& state) {
    const auto strength = [](const List& list) {
      // About half of all sums score less than 13.
      return list.full() ? scores[list.sum] / (scores[list.sum] + 13.0F) : 0.5F;
    };
    std::array<float, contests> chances{};
    for (int contest = 0; contest < contests; ++contest) {
      const Outcome outcome = winner(state, contest);
      chances[contest] =
          outcome == Outcome::Open
              ? 0.5F + strength(state.list[2 * contest]) - strength(state.list[2 * contest + 1])
              : static_cast<float>(outcome == Outcome::ZeroWins);
    }
    const auto [a, b, c] = chances;
    return 0.95F * (2 * (a * b + a * c + b * c - 2 * a * b * c) - 1);
  }

  /// The contests may stand in any order.
  static State transformed(const State& state, int symmetry) {
    State image = state;
    for (int list = 0; list < lists; ++list) {
      const int contest = symmetry < contests ? list / 2 : contests - 1 - list / 2;
      const int to = 2 * ((contest + symmetry) % contests) + list % 2;
      image.list[to] = state.list[list];
      image.written[to] = state.written[list];
    }
    return image;
  }

  /// Of a full list only the score matters, and of a complete contest only the winner.
  static Key key(const State& state) {
    std::array<List, lists> essence = state.list;
    for (int list = 0; list < lists; ++list) {
      const Outcome contest = winner(state, list / 2);
      if (essence[list].full()) essence[list].sum = scores[essence[list].sum];
      if (contest != Outcome::Open) essence[list].sum = static_cast<std::uint8_t>(contest);
    }
    return key_of(state.pool, essence);
  }

  std::string move_name(Move move) const {
    return std::to_string(move % numbers_ + 1) + "-" + name(static_cast<int>(move) / numbers_);
  }

  /// The pool, and under it a column for each list: its name, then its places in their writers'
  /// colours.
  Scene scene(const State& state) const {
    constexpr int width = 8;
    const auto at = [](int column, int row) { return Scene::Point{1.0 * column, 1.0 * row}; };
    Scene scene;
    for (int i = 0; i < numbers_; ++i) {
      const std::string number = std::to_string(i + 1);
      scene.cells.push_back({number, at(i % width, i / width)});
      if (state.pool.has(i + 1)) scene.pieces.push_back({scene.cells.back().at, {}, number});
    }
    const int row = (numbers_ - 1) / width + 2;
    for (int list = 0; list < lists; ++list) {
      const int column = list + list / 2;
      scene.cells.push_back({name(list), at(column, row), name(list), owner(list), true});
      for (int place = 0; place < room; ++place) {
        const Colour writer = place < room - 1 ? owner(list) : ~owner(list);
        const Scene::Point point = at(column, row + 1 + place);
        scene.cells.push_back({name(list) + "." + std::to_string(place + 1), point, "", writer});
        if (const int number = state.written[list][place]; number != 0)
          scene.pieces.push_back({point, writer, std::to_string(number)});
      }
      scene.notes.push_back(name(list) + ": " + describe(state.list[list]));
    }
    return scene;
  }

 private:
  static Colour owner(int list) { return static_cast<Colour>(list % 2); }
  Move move_of(int list, int number) const { return list * numbers_ + number - 1; }

  static std::string name(int list) {
    return {static_cast<char>('a' + list / 2), static_cast<char>('0' + list % 2)};
  }

  static std::string describe(const List& list) {
    const std::string sum = "sum " + std::to_string(list.sum);
    if (list.full()) return sum + ", score " + std::to_string(scores[list.sum]);
    return sum + "; places left: " + std::to_string(list.places[Colour::Zero]) + " for colour 0, " +
           std::to_string(list.places[Colour::One]) + " for colour 1";
  }

  static Outcome winner(const State& state, int contest) {
    const List& zero = state.list[2 * contest];
    const List& one = state.list[2 * contest + 1];
    if (!zero.full() || !one.full()) return Outcome::Open;
    return higher_wins(scores[zero.sum], scores[one.sum]);
  }

  static Set open_lists(const State& state) {
    Set open;
    for (int list = 0; list < lists; ++list) {
      if (state.list[list].places[state.to_move] > 0) open.add(list);
    }
    return open;
  }

  static bool would_complete(const State& state, int list) {
    return state.list[list].places_left() == 1 && state.list[list ^ 1].full();
  }

  static bool ties(const State& state, int list, int number) {
    return scores[state.list[list].sum + number] == scores[state.list[list ^ 1].sum];
  }

  static Set allowed(const State& state, int list) {
    Set numbers = state.pool;
    if (!would_complete(state, list)) return numbers;
    for (const int number : state.pool) {
      if (ties(state, list, number)) numbers.remove(number);
    }
    return numbers;
  }

  int numbers_;
};

}  // namespace

void add_prime_pickings(Catalogue& games) {
  games.add({"prime-pickings", "Prime Pickings", "Inventor not named, 2008",
             "Take numbers from a common pool, two a turn after the first, and write them in six "
             "lists: three in each of your own and one in each of the opponent's. A list scores "
             "the largest prime factor of its sum. The lists meet in three contests, which may not "
             "be tied, and two contests win.",
             [](Options& options) {
               const int numbers =
                   options.integer("numbers", 25, 24, most_numbers, "the pool is 1 to this");
               return make_game(PrimePickings(numbers), options);
             }});
}

}  // namespace pierule
