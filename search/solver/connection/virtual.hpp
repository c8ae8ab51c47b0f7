#pragma once

#include <array>
#include <optional>
#include <vector>

#include "pierule/search/solver/connection/position.hpp"

namespace pierule::connection {

/// Anshelevich's search for virtual connections, for a goal of two or three sides.
///
/// A *full* connection holds even if the opponent moves first, and a *semi* one if its owner does.
/// Its *carrier* is the free cells that it needs. Two full ones with disjoint carriers join into a
/// full one at a group, and into a semi one at a free cell. Semi ones whose carriers have no cell
/// in common make a full one.
///
/// One end of each is an *anchor*: a group, or some of the sides, all of which are then reached.
/// Between two free cells only neighbours and bridges count, which loses little and spares most of
/// the work. Connections are taken up in the order of their size, so none is ever superseded.
template <int W>
class Connections {
  using Set = Bitboard<W>;

 public:
  static constexpr int most_sides = 3;

  /// How a colour could win if it were to move.
  struct Threats {
    Set must_play;  ///< The cells that all its ways share. If there is none, it wins anyway.
    Set cells;      ///< Those of enough ways to show that.
  };

  /// None if it finds no way. With `one_is_enough` it stops at the first.
  std::optional<Threats> search(const Position<W>& position, Colour colour, bool one_is_enough) {
    if (position.side_count(colour) > most_sides) return std::nullopt;
    begin(position, colour);
    for (std::size_t size = 0; size < queues_.size(); ++size) {
      std::vector<Found>& queue = queues_[size];
      for (std::size_t i = 0; i < queue.size(); ++i) {  // NOLINT: the queue grows meanwhile.
        const Found found = queue[i];
        found.full ? take_full(found) : take_semi(found);
        if (threats_ && (one_is_enough || threats_->must_play.none())) return threats_;
      }
    }
    return threats_;
  }

 private:
  static constexpr int most_anchors = 24;
  static constexpr int most_ways = 4;  ///< Semi connections in one full one.
  static constexpr std::size_t largest_carrier = 40;

  struct Found {
    Set carrier;
    std::uint8_t anchor;
    std::uint8_t point;  ///< A free cell, or a group.
    bool full;
  };

  /// Beyond a few, it keeps only those that leave the opponent fewer cells that spoil them all.
  template <int Few, int Most>
  struct Carriers {
    int size;
    Set common;
    std::array<Set, Most> sets;

    const Set* begin() const { return sets.data(); }
    const Set* end() const { return sets.data() + size; }

    bool has_within(const Set& carrier) const {
      bool found = false;
      for (const Set& set : *this) found |= (set - carrier).none();
      return found;
    }
    bool admits(const Set& carrier) const {
      return (size < Few || (size < Most && (common - carrier).any())) && !has_within(carrier);
    }
    void add(const Set& carrier) {
      common = size == 0 ? carrier : common & carrier;
      sets[size++] = carrier;
    }
  };
  using Fulls = Carriers<3, 6>;
  using Semis = Carriers<5, 10>;

  struct Anchor {
    Cell point;   ///< `no_cell` for sides, whose bits are the anchor's number plus one.
    Set touched;  ///< The points that need no carrier.
    Set reached;  ///< Those with a full connection.
    std::array<Fulls, 64 * W> fulls;
    std::array<Semis, 64 * W> semis;
  };

  struct Bridge {
    Set cells;  ///< The carrier and the far end.
    Cell end;
  };

  void begin(const Position<W>& position, Colour colour) {
    free_ = position.free();
    threats_.reset();
    for (auto& queue : queues_) queue.clear();
    const int sides = position.side_count(colour);
    goal_ = (1 << sides) - 1;
    anchor_count_ = goal_ - 1;
    Set points = free_;
    for (int i = 0; i < anchor_count_; ++i) anchors_[i].point = no_cell;
    for (const Cell group : position.groups(colour)) {
      near_[group] = position.near(colour, group);
      // Of two sides, a group that touches one is as good as a part of it.
      const bool ashore = sides == 2 && position.sides(colour, group) != 0;
      if (ashore || near_[group].count() < 2 || anchor_count_ == most_anchors) continue;
      anchor_of_[group] = anchor_count_;
      anchors_[anchor_count_++].point = group;
      points.add(group);
    }
    for (const Cell cell : free_) near_[cell] = position.near(colour, cell) - Set::of(cell);
    for (const Cell cell : free_) find_bridges(cell);

    for (int i = 0; i < anchor_count_; ++i) {
      Anchor& anchor = anchors_[i];
      anchor.reached = anchor.touched = {};
      for (const Cell point : points) {
        anchor.fulls[point].size = anchor.semis[point].size = 0;
        const bool touches =
            anchor.point != no_cell
                ? near_[anchor.point].has(point)
                : (static_cast<Sides>(i + 1) & ~position.sides(colour, point)) == 0;
        if (!touches) continue;
        anchor.touched.add(point);
        queues_[0].push_back(
            {{}, static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(point), true});
      }
      if (anchor.point != no_cell) anchor.touched.add(anchor.point);
    }
  }

  void find_bridges(Cell cell) {
    Set once;
    Set twice;
    for (const Cell next : near_[cell]) {
      twice |= once & near_[next];
      once |= near_[next];
    }
    bridges_[cell].clear();
    for (const Cell end : twice - near_[cell] - Set::of(cell)) {
      const Set between = near_[cell] & near_[end];
      bridges_[cell].push_back(
          {Set::of(between.first()) | Set::of(between.nth(1)) | Set::of(end), end});
    }
  }

  void propose(bool full, int anchor, Cell point, const Set& carrier) {
    const Anchor& from = anchors_[anchor];
    const auto size = static_cast<std::size_t>(carrier.count());
    if (size > largest_carrier || from.touched.has(point) || from.fulls[point].has_within(carrier))
      return;
    queues_[size].push_back(
        {carrier, static_cast<std::uint8_t>(anchor), static_cast<std::uint8_t>(point), full});
  }

  void take_full(const Found& found) {
    const auto& [carrier, number, point, full] = found;
    Anchor& anchor = anchors_[number];
    if (!anchor.fulls[point].admits(carrier)) return;
    anchor.fulls[point].add(carrier);
    anchor.reached.add(point);

    if (free_.has(point)) {
      const Set taken = carrier | Set::of(point);
      for (const Cell next : near_[point] - taken - anchor.touched)
        propose(false, number, next, taken);
      for (const Bridge& bridge : bridges_[point]) {
        if (!bridge.cells.meets(taken))
          propose(false, number, bridge.end, (taken | bridge.cells) - Set::of(bridge.end));
      }
    } else {
      const Anchor& group = anchors_[anchor_of_[point]];
      for (const Cell next : group.reached - carrier - anchor.touched) {
        for (const Set& onward : group.fulls[next]) {
          if (!onward.meets(carrier)) propose(true, number, next, carrier | onward);
        }
      }
    }
    for (int other = 0; other < anchor_count_; ++other) {
      if (other != number) combine(found, other);
    }
  }

  /// Joins a new full connection to those of another anchor.
  void combine(const Found& found, int other) {
    const auto& [carrier, number, point, full] = found;
    const Cell group = anchors_[number].point;
    const Anchor& second = anchors_[other];
    if (group != no_cell && !second.touched.has(point)) {
      const Set taken = carrier | Set::of(point);
      for (const Set& before : second.fulls[group]) {
        if (!before.meets(taken)) propose(true, other, point, carrier | before);
      }
    }
    const bool both_sides = group == no_cell && second.point == no_cell;
    if (both_sides ? ((number + 1) & (other + 1)) != 0 : !free_.has(point)) return;
    const int sides = (number + 1) | (other + 1);
    for (const Set& rest : second.fulls[point]) {
      if (rest.meets(carrier)) continue;
      if (!both_sides) {
        const Set all = carrier | rest | Set::of(point);
        if (second.point != no_cell) propose(false, number, second.point, all);
        if (group != no_cell) propose(false, other, group, all);
      } else if (sides == goal_) {
        note_win(carrier | rest, point);
      } else {
        propose(true, sides - 1, point, carrier | rest);
      }
    }
  }

  void note_win(const Set& carrier, Cell point) {
    if (!free_.has(point)) {
      threats_ = {{}, carrier};
      return;
    }
    const Set cells = carrier | Set::of(point);
    if (!threats_) threats_ = {cells, cells};
    if ((threats_->must_play - cells).none()) return;
    threats_->must_play &= cells;
    threats_->cells |= cells;
  }

  void take_semi(const Found& found) {
    Anchor& anchor = anchors_[found.anchor];
    Semis& semis = anchor.semis[found.point];
    if (!semis.admits(found.carrier) || anchor.fulls[found.point].has_within(found.carrier)) return;
    if (semis.size > 0 && !semis.common.meets(found.carrier))
      unite(found, semis, 0, found.carrier, found.carrier, most_ways - 1);
    semis.add(found.carrier);
  }

  /// Adds up to `more` of the semi connections from `first` on, each of which must narrow `common`.
  void unite(const Found& found, const Semis& semis, int first, const Set& all, const Set& common,
             int more) {
    const Fulls& fulls = anchors_[found.anchor].fulls[found.point];
    for (int i = first; i < semis.size; ++i) {
      const Set narrower = common & semis.sets[i];
      if (narrower == common) continue;
      const Set wider = all | semis.sets[i];
      if (narrower.none()) {
        propose(true, found.anchor, found.point, wider);
      } else if (more > 1 && !fulls.has_within(wider)) {
        unite(found, semis, i + 1, wider, narrower, more - 1);
      }
    }
  }

  Set free_;
  int goal_ = 0;
  int anchor_count_ = 0;
  std::optional<Threats> threats_;
  std::array<Set, 64 * W> near_;
  std::array<int, 64 * W> anchor_of_;
  std::array<std::vector<Bridge>, 64 * W> bridges_;
  std::array<std::vector<Found>, largest_carrier + 1> queues_;
  std::array<Anchor, most_anchors> anchors_;
};

}  // namespace pierule::connection
