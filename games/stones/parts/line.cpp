// Lines of stones, which win or lose.

#include "pierule/games/common/lines.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

template <int W>
class Line final : public Goal<W> {
  using Set = Bitboard<W>;

 public:
  Line(const Kit<W>& owner, int length, bool exact)
      : Goal<W>(owner, "line"), length_(length), exact_(exact), lines_(owner.board, length) {}

  bool reached(Colour /*colour*/, const Set& own, const Set& /*fresh*/,
               const Links<W>& /*links*/) const override {
    return exact_ ? lines_.exactly_in(own) : lines_.in(own);
  }

  Set completing(Colour colour, const Set& own, const Set& cells,
                 const Links<W>& links) const override {
    const Set gaps = lines_.gaps(own, cells);
    return exact_ ? Goal<W>::completing(colour, own, gaps, links) : gaps;
  }

  void list_lines(Race& race) const override {
    const Board<W>& board = this->kit.board;
    for (const Direction axis : axes(board.grid().adjacency())) {
      for (const Cell first : board.cells()) {
        std::vector<int> line;
        for (Cell cell = first; cell != no_cell && std::ssize(line) < length_;
             cell = board.step(cell, axis))
          line.push_back(cell);
        if (std::ssize(line) == length_) race.lines.push_back(std::move(line));
      }
    }
  }

  void features(const Position<W>& position, Features& features) const override {
    const Set empty = this->kit.empty(position);
    for (const Colour colour : both_colours) {
      features.plane("completes a line",
                     completing(colour, position.stones[colour], empty, position.links), colour);
      const auto prospects = lines_.prospects(position.stones[colour], empty);
      features.plane("makes a threat", prospects.threat, colour);
      features.plane("makes two threats", prospects.two_threats, colour);
      features.plane("presses", prospects.pressure, colour);
      features.plane("forks", prospects.fork, colour);
    }
  }

  float lead(const Position<W>& position) const override {
    return promise(position, Colour::Zero) - promise(position, Colour::One);
  }

 private:
  /// Each place where a line could still be made is worth four times as much for each stone in it.
  /// The mover's are worth more, and one that lacks a single stone is all but a win.
  float promise(const Position<W>& position, Colour colour) const {
    const Set room = this->kit.empty(position) | position.stones[colour];
    const auto runs = lines_.open_runs(position.stones[colour], room);
    const int last = length_ - 1;
    float sum = 0;
    for (int stones = 1; stones <= last; ++stones) sum = sum / 4 + static_cast<float>(runs[stones]);
    if (colour != position.to_move) return sum / 2;
    return runs[last] > 0 && position.progress.may.place && can_complete(position) ? sum + 20 : sum;
  }

  /// The gap in a line may hang in the air, or make it too long.
  bool can_complete(const Position<W>& position) const {
    if (!exact_ && !this->kit.has(Fact::Gravity)) return true;
    Landings<W> landings{
        completing(position.to_move, position.own(), this->kit.empty(position), position.links)};
    this->kit.narrow(position, landings);
    return landings.cells.any();
  }

  int length_;
  bool exact_;
  Lines<W> lines_;
};

template <int W>
class LosingLine final : public Goal<W> {
 public:
  LosingLine(const Kit<W>& owner, int length)
      : Goal<W>(owner, "losing line"), lines_(owner.board, length) {}

  Outcome after_move(const Position<W>& position) const override {
    if (lines_.in(position.own())) return win_for(~position.to_move);
    return lines_.in(position.enemy()) ? win_for(position.to_move) : Outcome::Open;
  }

  void features(const Position<W>& position, Features& features) const override {
    for (const Colour colour : both_colours) {
      features.plane("completes a losing line",
                     lines_.gaps(position.stones[colour], this->kit.empty(position)), colour);
    }
  }

 private:
  Lines<W> lines_;
};

/// Random play where stones fall and nothing but a line ends the game.
template <int W>
class FallPlayout final : public Playout<W> {
  using Set = Bitboard<W>;

 public:
  FallPlayout(const Kit<W>& owner, int length) : Playout<W>(owner), lines_(owner.board, length) {}

  Outcome play(const Position<W>& start, Random& random, std::uint32_t moves_left,
               Trace* trace) const override {
    const Board<W>& board = this->kit.board;
    const Set empty = this->kit.empty(start);
    Set lowest = empty - board.shift(empty, North);
    Set own = start.own();
    Set enemy = start.enemy();
    for (Colour mover = start.to_move; lowest.any(); mover = ~mover) {
      if (moves_left-- == 0) return Outcome::Capped;
      const Cell cell = lowest.pick(random);
      if (trace != nullptr) trace->add(mover, cell);
      const Set stone = Set::of(cell);
      lowest ^= stone | board.shift(stone, North);
      own = std::exchange(enemy, own | stone);
      if (lines_.in(enemy)) return win_for(mover);
    }
    return Outcome::Draw;
  }

 private:
  Lines<W> lines_;
};

template <int W>
void add_line(Kit<W>& kit, int length, bool exact) {
  kit.watched.push_back(add<Line>(kit, length, exact));
  if (kit.keeps(Promise::PlainFalls) && kit.has(Fact::Gravity)) add<FallPlayout>(kit, length);
}

std::string in_a_line(bool squares) {
  return squares ? " stones in a row, a column or a diagonal." : " stones in a straight line.";
}

}  // namespace

void read_line(Reader& reader) {
  const int fallback = reader.recipe_count("line");
  Range range = reader.recipe_range({"line", 3, 19});
  if (reader.value("board") == "hexagon")
    range.most = std::max(reader.design.whole.width(), fallback);
  const int length = reader.count(range, fallback, "this many stones in a row win");
  const bool exact = reader.applies(length > 0, {"exact"}, "line=") &&
                     reader.flag("exact", "a longer line does not win");
  const std::string count = std::to_string(length);
  reader.declare(
      length > 0,
      {.name = "line",
       .kind = Kind::Goal,
       .sentence = "A colour {wins} with " + (exact ? "exactly " + count : count + " or more") +
                   in_a_line(reader.has(Fact::Squares)),
       .gives = Facts{Fact::WayToWin, Fact::Pattern, Fact::Diagonals, Fact::Evaluation}.with(
           Fact::LossCanWin, exact),
       .keeps = touches_no_stone.with(Promise::ExtraStoneNeverHurts, !exact)
                    .with(Promise::AnyOrder, !exact)
                    .with(Promise::PlainFalls, !exact),
       .build = [length, exact](auto& kit) { add_line(kit, length, exact); },
       .least_side = 2 * length - 1});
}

void read_losing_line(Reader& reader) {
  const int length = reader.count({"losing_line", 2, 19}, "this many stones in a row lose");
  const std::string winning = reader.value("line");
  if (length > 0 && winning != "none") {
    const int needed = std::stoi(winning);
    if (reader.value("exact") == "true" ? length == needed : length >= needed) {
      reader.options.refuse("a losing_line of " + std::to_string(length) +
                            " would be a winning line too");
    }
  }
  reader.declare(
      length > 0,
      {.name = "losing_line",
       .kind = Kind::Goal,
       .sentence = "Unless the move reaches another goal, a colour {loses} with " +
                   std::to_string(length) + " or more" + in_a_line(reader.has(Fact::Squares)),
       .gives = {Fact::WayToWin, Fact::Diagonals, Fact::Misleading},
       .keeps = touches_no_stone,
       .build = [length](auto& kit) { add<LosingLine>(kit, length); },
       .least_side = 2 * length - 1});
}

}  // namespace pierule::stones
