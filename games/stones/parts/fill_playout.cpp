#include "pierule/games/stones/parts/fill_playout.hpp"

#include <algorithm>

namespace pierule::stones {
namespace {

// What a place holds, two bits each. The stones are 1 and 2.
constexpr std::uint8_t vacant = 0;
constexpr std::uint8_t border = 3;

constexpr std::uint8_t stone_of(Colour colour) { return 1 + index(colour); }

/// With its border, a board of one column is twice as large.
constexpr std::size_t most_places = 2 * (max_cells + 2) + 2;

/// For a new stone's block, by its colour and what lies beside it, above it and across: which of
/// those three is owed (1 to 3), plus four times the colour that is owed it; or 0.
constexpr auto gaps = [] {
  std::array<std::array<std::uint8_t, 64>, 2> table{};
  for (const Colour colour : both_colours) {
    const int own = stone_of(colour);
    const int enemy = stone_of(~colour);
    const auto pattern = [](int beside, int above, int across) {
      return beside | above << 2 | across << 4;
    };
    auto& row = table[index(colour)];
    row[pattern(vacant, enemy, own)] = 1 + 4 * index(colour);
    row[pattern(enemy, vacant, own)] = 2 + 4 * index(colour);
    row[pattern(enemy, enemy, vacant)] = 3 + 4 * index(~colour);
  }
  return table;
}();

}  // namespace

class FillGames::Game {
 public:
  Game(const FillGames& games, const ByColour<Plane>& stones) : games_(games) {
    std::fill_n(board_.begin(), games.cells_at_.size(), border);
    for (const Colour colour : both_colours) {
      for (const Cell cell : stones[colour]) board_[games.places_[cell]] = stone_of(colour);
    }
    for (const Cell cell : games.cells_ - stones[Colour::Zero] - stones[Colour::One]) {
      const Place place = games.places_[cell];
      board_[place] = vacant;
      vacancies_[ranks_[place] = left_++] = place;
    }
  }

  void play(Colour mover, Random& random, Trace* trace) {
    while (left_ > 0) {
      const Place place = vacancies_[random.below(left_)];
      if (trace != nullptr) trace->add(mover, static_cast<Move>(games_.cells_at_[place]));
      put(place, mover);
      for (Colour colour = mover; (owing_[0] | owing_[1]) != 0; colour = ~colour) pay(colour);
      mover = ~mover;
    }
  }

  Plane zeros() const {
    Plane stones;
    const auto span = static_cast<int>(games_.places_.size());
    for (int first = 0; first < span; first += 64) {
      std::uint64_t word = 0;
      for (int cell = std::min(first + 64, span); cell-- > first;)
        word = 2 * word + (board_[games_.places_[cell]] == stone_of(Colour::Zero) ? 1 : 0);
      stones.words[first / 64] = word;
    }
    return stones;
  }

 private:
  void pay(Colour colour) {
    for (int& count = owing_[index(colour)]; count > 0;) {
      const Place place = owed_[index(colour)][--count];
      if (board_[place] == vacant) put(place, colour);
    }
  }

  void put(Place place, Colour colour) {
    std::uint8_t* const here = &board_[place];
    *here = stone_of(colour);
    const Place last = vacancies_[--left_];
    vacancies_[ranks_[last] = ranks_[place]] = last;
    const int stride = games_.stride_;
    const auto& table = gaps[index(colour)];
    const auto gap = [&](int across, int down) -> std::uint32_t {
      return table[here[across] | here[down] << 2 | here[across + down] << 4];
    };
    std::uint32_t found =
        gap(1, stride) | gap(-1, stride) << 8 | gap(1, -stride) << 16 | gap(-1, -stride) << 24;
    while (found != 0) {
      const int block = std::countr_zero(found) / 8;
      const int code = static_cast<int>(found >> 8 * block & 7);
      found ^= static_cast<std::uint32_t>(code) << 8 * block;
      const int across = (code & 1) * (1 - 2 * (block & 1));
      const int down = (code >> 1 & 1) * (1 - (block & 2)) * stride;
      owe(code >> 2, static_cast<Place>(place + across + down));
    }
    if (const Place debt = games_.debts_[colour][place]) owe(index(colour), debt);
  }

  void owe(std::size_t colour, Place place) { owed_[colour][owing_[colour]++] = place; }

  const FillGames& games_;
  std::array<std::uint8_t, most_places> board_;
  std::array<Place, max_cells> vacancies_;
  std::array<std::uint16_t, most_places> ranks_;  ///< Of each vacant place, among `vacancies_`.
  std::uint16_t left_ = 0;
  /// Each block owes a cell at most once, and so does each debt.
  std::array<std::array<Place, max_cells + 8>, 2> owed_;
  std::array<int, 2> owing_{};
};

FillGames::FillGames(const Grid& grid, const std::vector<Debt>& debts)
    : cells_(grid.cells()),
      stride_(grid.width() + 1),
      places_(grid.span()),
      cells_at_(static_cast<std::size_t>(grid.height() + 2) * stride_ + 2) {
  for (const Cell cell : cells_) {
    places_[cell] = static_cast<Place>((grid.row(cell) + 1) * stride_ + grid.column(cell) + 1);
    cells_at_[places_[cell]] = cell;
  }
  for (auto& table : debts_.values) table.resize(cells_at_.size());
  for (const auto& [colour, held, owed] : debts) {
    if (cells_.has(held) && cells_.has(owed)) debts_[colour][places_[held]] = places_[owed];
  }
}

[[gnu::flatten]] Plane FillGames::play(const ByColour<Plane>& stones, Colour mover, Random& random,
                                       Trace* trace) const {
  Game game(*this, stones);
  Random stream =
      random;  // A copy cannot be taken for a part of the board, and stays in registers.
  game.play(mover, stream, trace);
  random = stream;
  return game.zeros();
}

}  // namespace pierule::stones
