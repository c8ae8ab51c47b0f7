#include "pierule/games/scripted/script.hpp"

#include <cmath>

namespace pierule::scripted {
namespace {

/// Calls `visit(counter, owner, place)` for each of the counters' numbers.
template <class Visit>
void each_number(const std::vector<Counter>& counters, Visit visit) {
  int place = FirstCounter;
  for (const Counter& counter : counters) {
    if (!counter.by_colour) {
      visit(counter, std::optional<Colour>(), place++);
      continue;
    }
    for (const Colour colour : both_colours) visit(counter, std::optional(colour), place++);
  }
}

}  // namespace

double Script::surcharge() const { return grid.cells().count() * (interpreted ? 3 : 0.005); }

std::vector<Symmetry> Script::lawful(std::vector<Symmetry> candidates) const {
  if (!symmetries) return candidates;
  std::vector<Symmetry> kept;
  for (const int number : *symmetries) kept.push_back(std::move(candidates.at(number)));
  return kept;
}

void Script::add_counters(Key& key, const Sheet& sheet) const {
  each_number(counters, [&](const Counter&, auto, int place) { key.add(sheet.numbers[place]); });
}

void Script::write_counters(const Sheet& sheet, Features& features) const {
  each_number(counters, [&](const Counter& counter, std::optional<Colour> owner, int place) {
    const int value = sheet.numbers[place];
    if (counter.marks_cell) {
      features.cell(counter.name, value == nowhere ? no_cell : value, owner);
    } else {  // The root keeps small counts apart, and large ones in reach.
      features.counter(counter.name, std::copysign(std::sqrt(std::abs(value)) / 4, value), owner);
    }
  });
}

void Script::draw_counters(const Sheet& sheet, Scene& scene) const {
  each_number(counters, [&](const Counter& counter, std::optional<Colour> owner, int place) {
    const int value = sheet.numbers[place];
    std::string shown = std::to_string(value);
    if (counter.marks_cell) shown = value == nowhere ? "none" : grid.name(value);
    if (owner == Colour::One) {
      scene.notes.back() += " for colour 0, " + shown + " for colour 1";
    } else {
      scene.notes.push_back(counter.name + ": " + shown);
    }
  });
}

void Script::transform(Sheet& sheet, const Symmetry& symmetry) const {
  const Sheet before = sheet;
  const int exchange = int{symmetry.exchanges_colours};
  for (const Cell cell : grid.cells()) {
    const Content content = before.cells[cell];
    sheet.cells[symmetry(cell)] =
        static_cast<Content>((content & 3) < neutral ? content ^ exchange : content);
  }
  sheet.numbers[Mover] ^= exchange;
  each_number(counters, [&](const Counter& counter, std::optional<Colour> owner, int place) {
    const int twin = !owner ? place : owner == Colour::Zero ? place + exchange : place - exchange;
    const int value = before.numbers[twin];
    sheet.numbers[place] = counter.marks_cell && value != nowhere ? symmetry(value) : value;
  });
}

void fail(const Script& script, std::optional<Entry> entry, const Sheet& sheet,
          const History& history, const std::function<std::string(Move)>& name) {
  Fault fault;
  fault.script = script.shared_from_this();
  fault.entry = entry;
  fault.sheet = sheet;
  fault.stopped_at = Call::of_this_thread().stopped_at;
  if (entry) {
    for (const std::uint64_t move : history) fault.moves.push_back(name(static_cast<Move>(move)));
  }
  throw std::move(fault);
}

}  // namespace pierule::scripted
