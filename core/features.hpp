#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pierule/core/grid.hpp"

namespace pierule {

/// A set of cells of any grid.
using Plane = Bitboard<max_words>;

template <int W>
PIERULE_INLINE constexpr Plane widened(const Bitboard<W>& cells) {
  return Plane::generate([&](int i) { return i < W ? cells.words[std::min(i, W - 1)] : 0; });
}

template <int W>
PIERULE_INLINE constexpr Bitboard<W> narrowed(const Plane& cells) {
  return Bitboard<W>::generate([&](int i) { return cells.words[i]; });
}

/// What a plane or a counter holds. A symmetry takes it to the one of the same name whose owner and
/// direction are the images of these.
struct Field {
  std::string name;
  std::optional<Colour> owner = {};
  /// For what lies between a cell and its neighbour, as a wall does. It is marked on both cells.
  std::optional<Direction> direction = {};

  bool operator==(const Field&) const = default;
  /// As "wall 0 east".
  std::string label() const;
};

struct Fields {
  std::vector<Field> planes;
  std::vector<Field> counters;

  bool operator==(const Fields&) const = default;
};

/// A state as bit planes over its grid and a few counters, in a buffer that the caller keeps.
///
/// Rules write the same fields in the same order for every state, and name each as they write it.
/// So the one list gives both the layout and the values. A counter should stay near -1 to 1.
class Features {
 public:
  static constexpr std::size_t capacity = 64;  ///< Of planes, and of counters.

  /// If there are `names`, it notes the fields there, which is slow.
  explicit Features(Fields* names = nullptr) : names_(names) {}

  void clear() { plane_count_ = counter_count_ = 0; }
  std::span<const Plane> planes() const { return {planes_.data(), plane_count_}; }
  std::span<const float> counters() const { return {counters_.data(), counter_count_}; }

  bool operator==(const Features& other) const;

  template <int W>
  PIERULE_INLINE void plane(std::string_view name, const Bitboard<W>& cells,
                            std::optional<Colour> owner = {},
                            std::optional<Direction> direction = {}) {
    if (names_ != nullptr) [[unlikely]] {
      note(names_->planes, name, owner, direction);
    }
    // Word by word, since a whole `Plane` would be built on the stack and copied from there.
    auto& words = planes_[plane_count_++].words;
#pragma GCC unroll 8
    for (int i = 0; i < max_words; ++i) words[i] = i < W ? cells.words[std::min(i, W - 1)] : 0;
  }

  template <int W>
  PIERULE_INLINE void plane(std::string_view name, const ByColour<Bitboard<W>>& cells) {
    for (const Colour colour : both_colours) plane(name, cells[colour], colour);
  }

  /// A plane of one cell, or of none for `no_cell`.
  void cell(std::string_view name, Cell marked, std::optional<Colour> owner = {}) {
    plane(name, Plane{}, owner);
    if (marked != no_cell) planes_[plane_count_ - 1].add(marked);
  }

  template <class Number>
  PIERULE_INLINE void counter(std::string_view name, Number value,
                              std::optional<Colour> owner = {}) {
    if (names_ != nullptr) [[unlikely]] {
      note(names_->counters, name, owner, {});
    }
    counters_[counter_count_++] = static_cast<float>(value);
  }

  /// A counter for each colour: 1 for `holder`, and otherwise 0.
  PIERULE_INLINE void held(std::string_view name, Colour holder) {
    for (const Colour colour : both_colours) counter(name, colour == holder, colour);
  }

 private:
  static void note(std::vector<Field>& fields, std::string_view name, std::optional<Colour> owner,
                   std::optional<Direction> direction);

  Fields* names_;
  std::size_t plane_count_ = 0;
  std::size_t counter_count_ = 0;
  std::array<Plane, capacity> planes_;
  std::array<float, capacity> counters_{};
};

}  // namespace pierule
