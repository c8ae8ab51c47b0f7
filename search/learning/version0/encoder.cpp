#include "pierule/search/learning/version0/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "pierule/core/text.hpp"

namespace pierule::learning {
namespace {

/// Where a feature lies: on one place, or on the whole plane.
using Where = std::optional<Scene::Point>;

std::string owned(std::string_view what, std::optional<Colour> colour) {
  return std::string(what).append(!colour ? "" : colour == Colour::Zero ? " 0" : " 1");
}

template <class Emit>
void emit_labelled(const std::string& kind, const std::string& label, Scene::Point at, Emit emit) {
  emit(kind, at, 1);
  if (label.empty()) return;
  const std::optional<float> number = number_in(label);
  emit(kind + ": " + (number ? "#" : label), at, number.value_or(1));
}

/// A note's words name its planes. Its numbers fill planes of their own, and its cells are marked.
template <class Emit>
void emit_note(const Scene& scene, const std::string& note, std::map<std::string, int>& seen,
               Emit emit) {
  constexpr std::size_t most_numbers = 4;
  std::string name = "note:";
  std::vector<float> numbers;
  std::vector<Scene::Point> places;
  for (const std::string& word : split(note, " ,:;'()[]")) {
    const auto cell = std::ranges::find(scene.cells, word, &Scene::Space::name);
    if (const std::optional<float> number = number_in(word)) {
      numbers.push_back(*number);
    } else if (cell != scene.cells.end()) {
      places.push_back(cell->at);
    } else {
      name.append(" ").append(word);
    }
  }
  if (const int earlier = seen[name]++; earlier > 0) name += " (" + std::to_string(earlier) + ")";
  if (places.empty()) emit(name, Where{}, 1);
  for (const Scene::Point& place : places) emit(name, place, 1);
  for (std::size_t i = 0; i < std::min(numbers.size(), most_numbers); ++i) {
    emit(name + " #" + std::to_string(i), Where{}, numbers[i]);
  }
}

/// Calls `emit(plane, where, value)` for everything that the state shows.
template <class Emit>
void features(const State& state, Emit emit) {
  const Scene scene = state.scene();
  emit("colour 1 to move", Where{}, state.to_move() == Colour::One ? 1 : 0);
  if (state.may_swap()) emit("may swap", Where{}, 1);
  for (const Scene::Space& cell : scene.cells) {
    emit_labelled("cell", cell.label, cell.at, emit);
    if (cell.owner) emit(owned("cell of", cell.owner), cell.at, 1);
    if (cell.special) emit("special cell", cell.at, 1);
  }
  for (const Scene::Piece& piece : scene.pieces) {
    emit_labelled(owned("piece", piece.colour), piece.label, piece.at, emit);
  }
  for (const Scene::Line& line : scene.lines) {
    if (line.kind == Scene::Line::Kind::Edge) continue;
    const std::string way = " by " + number_text(line.to.column - line.from.column) + "," +
                            number_text(line.to.row - line.from.row);
    const Scene::Point middle{(line.from.column + line.to.column) / 2,
                              (line.from.row + line.to.row) / 2};
    emit(owned(line.kind == Scene::Line::Kind::Wall ? "wall" : "link", line.colour) + way, middle,
         1);
  }
  std::map<std::string, int> seen;
  for (const std::string& note : scene.notes) emit_note(scene, note, seen, emit);
}

int whole(double coordinate) { return static_cast<int>(std::floor(coordinate)); }

}  // namespace

SceneEncoder::SceneEncoder(const Game& game) {
  constexpr int sampled_states = 2000;
  constexpr int most_planes = 255;
  constexpr std::uint32_t longest_game = 400;
  Random random(0);
  int bottom = 0;
  int right = 0;
  const auto note = [&](std::string_view plane, Where where, float /*value*/) {
    if (plane_of_.size() < most_planes && !plane_of_.contains(plane)) plane_of_.emplace(plane, 0);
    if (!where || plane != "cell") return;
    top_ = std::min(top_, whole(where->row));
    left_ = std::min(left_, whole(where->column));
    bottom = std::max(bottom, whole(where->row));
    right = std::max(right, whole(where->column));
  };
  std::unique_ptr<State> state = game.start();
  for (int i = 0; i < sampled_states; ++i) {
    features(*state, note);
    if (state->over() || state->moves_played() == longest_game) {
      state = game.start();
    } else {
      state->play(state->random_move(random));
    }
  }
  height_ = bottom - top_ + 1;
  width_ = right - left_ + 1;
  for (auto& [name, plane] : plane_of_) {
    plane = static_cast<int>(names_.size());
    names_.push_back(name);
  }
  names_.emplace_back("other");
}

void SceneEncoder::encode(const State& state, std::span<float> numbers) const {
  std::ranges::fill(numbers, 0);
  const std::size_t area = numbers.size() / names_.size();
  features(state, [&](std::string_view name, Where where, float value) {
    const auto found = plane_of_.find(name);
    const std::span plane =
        numbers.subspan((found != plane_of_.end() ? found->second : plane_of_.size()) * area, area);
    if (!where) {
      for (float& number : plane) number += value;
      return;
    }
    const int row = std::clamp(whole(where->row) - top_, 0, height_ - 1);
    plane[row * width_ + std::clamp(whole(where->column) - left_, 0, width_ - 1)] += value;
  });
}

}  // namespace pierule::learning
