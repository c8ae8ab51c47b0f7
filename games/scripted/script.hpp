#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "pierule/core/game.hpp"
#include "pierule/games/scripted/call.hpp"

namespace pierule::scripted {

/// A number or a cell that a position has beside its board: one, or one for each colour.
struct Counter {
  std::string name;
  bool by_colour;
  bool marks_cell;
};

/// A designer's rules, as C++ sees them: functions over a `Call`, and what those were declared
/// with.
struct Script : std::enable_shared_from_this<Script> {
  std::function<std::int32_t(Call&, Entry)> function;
  std::vector<Entry> entries;  ///< Those that the rules define.
  bool interpreted = false;
  std::shared_ptr<const void> host;  ///< Keeps the code alive, and can explain its faults.

  Grid grid = Grid::squares(1, 1);
  Adjacency touch = Adjacency::Orthogonal;
  std::unique_ptr<const Spreader> spreader;
  std::vector<std::int32_t> table;
  std::vector<Plane> sets;
  std::vector<double> options;

  std::vector<Counter> counters;
  Sheet start{};
  std::string rules_in_words;
  /// Which of the symmetries that the rules might have they do have. All, if this is not yet known.
  std::optional<std::vector<int>> symmetries;
  std::function<GamePtr()> load_smaller;

  bool defines(Entry entry) const { return std::ranges::find(entries, entry) != entries.end(); }
  double surcharge() const;
  std::vector<Symmetry> lawful(std::vector<Symmetry> candidates) const;

  /// Copies only what the grid uses, in whole blocks.
  void copy(const Sheet& from, Sheet& to) const {
    constexpr int block = 64;
    to.numbers = from.numbers;
    for (int i = 0; i < grid.span(); i += block) std::memcpy(&to.cells[i], &from.cells[i], block);
  }

  /// Readies a call to be run on a position, any number of times.
  void prepare(Call& call, const Sheet& sheet) const {
    copy(sheet, call.sheet);
    call.table = table.data();
    call.sets = sets.data();
    call.options = options.data();
    call.spreader = spreader.get();
  }

  std::int32_t run(Call& call, Entry entry) const {
    call.rounds = call.stopped_at = 0;
    call.stack = static_cast<const char*>(__builtin_frame_address(0));
    const std::int32_t answer = function(call, entry);
    return call.stopped_at != 0 ? Failed : answer;
  }

  // The counters' share of a state.
  void add_counters(Key& key, const Sheet& sheet) const;
  void write_counters(const Sheet& sheet, Features& features) const;
  void draw_counters(const Sheet& sheet, Scene& scene) const;
  /// Maps the cells and the mover too.
  void transform(Sheet& sheet, const Symmetry& symmetry) const;
};

/// The rules raised an exception or never returned; or, without an `entry`, a game never ended.
struct Fault : std::runtime_error {
  Fault() : std::runtime_error("the rules of a game failed") {}

  std::shared_ptr<const Script> script;
  std::optional<Entry> entry;
  Sheet sheet{};  ///< As it was given to them.
  std::int32_t stopped_at = 0;
  std::vector<std::string> moves;
};

/// Throws a `Fault`. `history` has the moves so far.
[[noreturn]] void fail(const Script& script, std::optional<Entry> entry, const Sheet& sheet,
                       const History& history, const std::function<std::string(Move)>& name);

/// The most moves of a game without a move limit. A playout cannot be interrupted, so it must end.
inline constexpr std::size_t longest_game = 1'000'000;

/// The outcome that an answer of `Entry::Result` stands for.
constexpr Outcome outcome_of(std::int32_t answer) {
  if (answer == Undecided) return Outcome::Open;
  return answer == Drawn ? Outcome::Draw : win_for(static_cast<Colour>(answer));
}

}  // namespace pierule::scripted
