// Stones that move: steps, slides and leaps, and how they take enemy stones.

#include "pierule/core/error.hpp"
#include "pierule/core/simd.hpp"
#include "pierule/games/stones/kit.hpp"
#include "pierule/games/stones/parts/journey.hpp"
#include "pierule/games/stones/parts/step_playout.hpp"
#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {
namespace {

enum class Take : std::uint8_t { None, Replace, Hop };

struct Gait {
  std::string_view name;
  std::vector<Offset> (*offsets)(Tiling);
  bool slides;
  std::string_view words;
};

constexpr std::array<Gait, 4> gaits{{
    {"step", step_offsets, false, "step to a neighbouring empty cell"},
    {"slide", step_offsets, true, "slide over empty cells in a straight line"},
    {"leap", leap_offsets, false, "leap to an empty cell two steps away"},
    {"knight", knight_offsets, false, "leap to an empty cell as a knight does"},
}};

struct Piece {
  Gait gait;
  Heading quiet;
  Take take;
  Heading taking;
};

/// The move's cell is where the stone lands.
template <int W>
class Travel final : public Journey<W> {
  using Set = Bitboard<W>;
  using Journey<W>::kit;

 public:
  Travel(const Kit<W>& owner, const Piece& piece)
      : Travel(owner, piece, piece.gait.offsets(owner.whole.tiling())) {}

  void offer(const Position<W>& position, Candidates<W>& candidates) const override {
    const Set empty = kit.empty(position);
    const Action<W>* confirmer = kit.restricts_moves ? this : nullptr;
    if (this->range == 1) return offer_steps(position, empty, confirmer, candidates);
    for (int number = 0; number < this->way_count; ++number) {
      const Way<W>& way = ways_[number];
      const Set open = empty & way.quiet[position.to_move];
      const Set prey = position.enemy() & way.taking[position.to_move];
      const Set passable = empty & (way.quiet[position.to_move] | way.taking[position.to_move]);
      const Set landings = piece_.take == Take::Replace ? open | prey : open;
      Set front = way.shift(position.own());
      if (piece_.take == Take::Hop) {
        candidates.add(way.shift(front & prey) & passable, this->code(number, 2), confirmer);
      }
      for (int distance = 1;; ++distance) {
        candidates.add(front & landings, this->code(number, distance), confirmer);
        front &= passable;
        if (distance == reach_ || front.none()) break;
        front = way.shift(front);
      }
    }
  }

  /// A slide is drawn by its way and its landing, as if it were a step. `confirm` finds its stone.
  void sketch(const Position<W>& position, Candidates<W>& candidates) const override {
    if (reach_ == 1 || piece_.take != Take::None) return offer(position, candidates);
    const Set empty = kit.empty(position);
    simd::run([&]<int>() {
      candidates.add_each(
          ways_, this->code(0, 1), reach_ * kit.whole.span(), this, [&](const Way<W>& way) {
            return way.slides(position.own(), empty & way.quiet[position.to_move], reach_);
          });
    });
  }

  bool surely_has_move(const Position<W>& position) const override {
    if (kit.restricts_moves) return false;
    const Set empty = kit.empty(position);
    return std::ranges::any_of(ways_, [&](const Way<W>& way) {
      return way.shift(position.own()).meets(empty & way.quiet[position.to_move]);
    });
  }

  Move confirm(const Position<W>& position, Move move, const History& history) const override {
    const Cell to = this->cell_of(move);
    Landings<W> landings{Set::of(to), origin(move)};
    for (const int delta = ways_[this->way_of(move)].delta; !position.own().has(landings.from);) {
      landings.from -= delta;
      move += kit.whole.span();
    }
    landings.takes = piece_.take != Take::None && victim(position, move).any();
    kit.narrow(position, landings);
    const bool legal = landings.cells.any() && (landings.doubtful.none() ||
                                                kit.allows(position, landings.from, to, history));
    return legal ? move : no_move;
  }

  void apply(Position<W>& position, Move move, Change<W>& change) const override {
    const Set left = Set::of(origin(move));
    change.landed = this->cell_of(move);
    if (piece_.take != Take::None) kit.seize(position, victim(position, move), change);
    change.fresh[position.to_move] = Set::of(change.landed);
    position.own() ^= Set::of(change.landed) | left;
    if (!kit.has(Fact::Holes)) return;
    if (kit.finisher != nullptr) {
      position.pending = change.landed;
    } else {
      position.holes |= left;
    }
  }

  std::string name(Move move) const override {
    return kit.board.grid().name(origin(move), this->cell_of(move));
  }

  MoveShape shape(Move move) const override {
    const Grid& grid = kit.board.grid();
    const Way<W>& way = ways_[this->way_of(move)];
    const Cell to = this->cell_of(move);
    const int distance = this->distance_of(move);
    const auto arrives = [&](Colour colour) {
      return way.taking[colour].has(to) || (distance <= reach_ && way.quiet[colour].has(to));
    };
    if (std::ranges::none_of(both_colours, arrives)) return {};
    const Cell from = grid.cell(grid.column(to) - distance * way.offset.columns,
                                grid.row(to) - distance * way.offset.rows);
    return between(piece_.gait.name, from, to);
  }

  bool symmetric(const Symmetry& symmetry) const override {
    const Grid& grid = kit.board.grid();
    for (const Way<W>& way : ways_) {
      const std::optional<Offset> image = image_of(way.offset, grid, symmetry);
      for (const Colour colour : both_colours) {
        for (const Heading& heading : {piece_.quiet, piece_.taking}) {
          if (image && heading.allows(way.offset, grid.tiling(), colour) !=
                           heading.allows(*image, grid.tiling(), symmetry(colour))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /// The stones that a move could take.
  void features(const Position<W>& position, Features& features) const override {
    if (piece_.take == Take::None) return;
    const Set empty = kit.empty(position);
    for (const Colour colour : both_colours) {
      Set attacked;
      for (const Way<W>& way : ways_) {
        const Set& arrivals = way.taking[~colour];
        Set front = way.shift(position.stones[~colour]) & arrivals;
        if (piece_.take == Take::Hop) {
          const Set behind = empty & arrivals;
          attacked |= front & (way.delta > 0 ? behind >> way.delta : behind << -way.delta);
          continue;
        }
        for (int distance = 1; distance <= reach_ && front.any(); ++distance) {
          attacked |= front;
          front = way.shift(front & empty) & arrivals;
        }
      }
      features.plane("attacked", attacked & position.stones[colour], colour);
    }
  }

  /// For a piece whose every move has the distance 1.
  std::vector<Step<W>> steps() const {
    std::vector<Step<W>> found;
    found.reserve(ways_.size());
    for (int way = 0; way < this->way_count; ++way)
      found.push_back({ways_[way], this->code(way, 1)});
    return found;
  }

 private:
  static int reach_of(const Piece& piece, const Grid& grid) {
    return piece.gait.slides ? longest_line(grid) - 1 : 1;
  }

  Travel(const Kit<W>& owner, const Piece& piece, const std::vector<Offset>& offsets)
      : Journey<W>(owner, static_cast<int>(offsets.size()),
                   std::max(reach_of(piece, owner.whole), piece.take == Take::Hop ? 2 : 1)),
        piece_(piece),
        reach_(reach_of(piece, owner.whole)) {
    const Grid& grid = kit.board.grid();
    // A move that takes nothing could be legal only by capturing where it lands.
    const bool quiet = !kit.has(Fact::MustCapture) || kit.has(Fact::Ambushes);
    for (const Offset offset : offsets) {
      const int delta = offset.rows * grid.width() + offset.columns;
      Way<W> way{offset, delta != 0 ? delta : 1};
      const Set arrivals = kit.board.where([&](int column, int row) {
        return grid.cell(column - offset.columns, row - offset.rows) != no_cell;
      });
      for (const Colour colour : both_colours) {
        if (quiet && piece.quiet.allows(offset, grid.tiling(), colour))
          way.quiet[colour] = arrivals;
        if (piece.take != Take::None && piece.taking.allows(offset, grid.tiling(), colour)) {
          way.taking[colour] = arrivals;
        }
      }
      ways_.push_back(way);
    }
  }

  void offer_steps(const Position<W>& position, const Set empty, const Action<W>* confirmer,
                   Candidates<W>& candidates) const {
    const Colour mover = position.to_move;
    const Set own = position.own();
    const Set enemy = position.enemy();
    candidates.add_each(ways_, this->code(0, 1), kit.whole.span(), confirmer,
                        [&](const Way<W>& way) { return way.landings(mover, own, enemy, empty); });
  }

  Cell origin(Move move) const {
    return this->cell_of(move) - this->distance_of(move) * ways_[this->way_of(move)].delta;
  }

  Set victim(const Position<W>& position, Move move) const {
    const int back = piece_.take == Take::Hop ? ways_[this->way_of(move)].delta : 0;
    return position.enemy() & Set::of(this->cell_of(move) - back);
  }

  Piece piece_;
  int reach_;
  std::vector<Way<W>> ways_;
};

template <int W>
void add_travel(Kit<W>& kit, const Piece& piece) {
  const Travel<W>* travel = add<Travel>(kit, piece);
  if (kit.keeps(Promise::PlainSteps) && kit.has(Fact::StuckLoses))
    add<StepPlayout>(kit, travel->steps());
}

Heading read_heading(Reader& reader, std::string_view option, std::string_view help,
                     const Heading& otherwise, const Gait& gait) {
  Reader::Names names;
  for (const Heading& heading : headings()) names.emplace_back(heading.name);
  const std::string name = reader.choice(option, names, help, otherwise.name);
  const Heading& heading = *std::ranges::find(headings(), name, &Heading::name);
  const Tiling tiling = reader.design.whole.tiling();
  if (std::ranges::none_of(gait.offsets(tiling),
                           [&](Offset one) { return heading.holds(one, tiling); })) {
    reader.options.refuse(std::string(option) + "=" + name +
                          " leaves move=" + std::string(gait.name) + " no way to go on this board");
  }
  return heading;
}

std::string sentence_of(const Piece& piece, bool squares) {
  std::string text = "A stone may " + std::string(piece.gait.words);
  if (piece.quiet.name != "all") {
    text += ", " + std::string(piece.quiet.words);
  } else if (squares && piece.gait.offsets == step_offsets) {
    text += ", diagonally too";
  }
  text += '.';
  if (piece.take != Take::None) {
    text += " Going " + std::string(piece.taking.words) +
            (piece.take == Take::Replace
                 ? ", it may capture an enemy stone by landing on it."
                 : ", it may capture an enemy neighbour by hopping to the empty cell behind it.");
  }
  if (piece.quiet.words.find("forward") != std::string::npos ||
      piece.taking.words.find("forward") != std::string::npos) {
    text += " Forward is down the board for colour 0, and up for colour 1.";
  }
  return text;
}

}  // namespace

void read_move(Reader& reader) {
  // Turns that move a stone bring a way to do so, unless there is one already.
  const std::string turns = reader.has(Fact::MovingStones) ? "" : reader.value("turns");
  const std::string move = reader.choice(
      "move", {"none", "step", "slide", "leap", "knight"},
      "a stone may move one cell, any distance in a straight line, two cells, or as a knight",
      turns == "sesqui"       ? "step"
      : turns == "drop-slide" ? "slide"
                              : "none");
  const bool moves = reader.applies(move != "none", {"directions", "take"}, "move=");
  Piece piece{gaits[0], headings()[0], Take::None, headings()[0]};
  if (moves) {
    piece.gait = *std::ranges::find(gaits, move, &Gait::name);
    piece.taking = piece.quiet =
        read_heading(reader, "directions", "where a stone may move", piece.quiet, piece.gait);
    const std::string take =
        reader.choice("take", {"none", "replace", "hop"},
                      "a moving stone captures an enemy by landing on it, or by hopping over it");
    piece.take = take == "replace" ? Take::Replace : take == "hop" ? Take::Hop : Take::None;
  }
  const bool takes = piece.take != Take::None;
  if (reader.applies(takes, {"take_directions"}, "take=")) {
    piece.taking =
        read_heading(reader, "take_directions", "where a stone may take", piece.quiet, piece.gait);
  }

  const Promises keeps =
      Promises{Promise::OneStoneAMove, Promise::Candid}
          .with(Promise::PlainSteps, !piece.gait.slides && piece.take != Take::Hop)
          .with(Promise::PlainArrows, piece.gait.slides && piece.quiet.name == "all" && !takes);
  reader.declare(
      moves, {.name = "move",
              .kind = Kind::Action,
              .sentence = sentence_of(piece, reader.has(Fact::Squares)),
              .gives = Facts{Fact::MovingStones, Fact::Diagonals}
                           .with(Fact::Leaps, piece.gait.offsets != step_offsets)
                           .with(Fact::Forward, piece.quiet.forward() && piece.taking.forward()),
              .keeps = keeps,
              .build = [piece](auto& kit) { add_travel(kit, piece); }});
  constexpr Need no_liberties = excludes(
      Fact::Liberties,
      "capture=go judges a stone that lands on an empty cell and takes nothing on its way");
  for (const Take take : {Take::Replace, Take::Hop}) {
    Declaration part{.name = take == Take::Hop ? "take=hop" : "take=replace",
                     .kind = Kind::Action,
                     .sentence = {},
                     .gives = {Fact::Captures, Fact::Takes},
                     .keeps = keeps,
                     .needs = {no_liberties}};
    if (take == Take::Hop)
      part.needs.push_back(excludes(
          Fact::Leaps, "a hop goes over a neighbour, so it needs move=step or move=slide"));
    reader.declare(piece.take == take, std::move(part));
  }
}

}  // namespace pierule::stones
