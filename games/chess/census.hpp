#pragma once

// All legal moves at once, as a set of targets for each direction, in the manner of Gerd
// Isenberg's DirGolem. Four directions share a vector and next to nothing branches, so it is the
// quickest way to count moves or to draw one. It belongs inside `simd::run`.

#include <optional>

#include "pierule/games/chess/position.hpp"
#include "pierule/games/common/packed.hpp"

namespace pierule::chess {

class Census {
  using Four = simd::Words<4>;
  using Stored = Packed<4>::Loose;

 public:
  /// It needs no `survey`.
  PIERULE_INLINE explicit Census(const Position& p) : p_(p) {
    const Colour us = p.to_move;
    const Squares own = p.pieces[us];
    const Squares enemy = p.pieces[~us];
    const Squares empty = ~(own | enemy);
    const Cell king = p.king[us];
    const Four sliders{p.straight, p.straight, p.diagonal, p.diagonal};

    const Both theirs = slides(sliders & enemy, empty | bit(king));
    const Both kings = slides(Four{} + bit(king), empty);
    // Where the two meet lies a pinned piece, or the way of a check.
    const Four axes = (theirs.up & kings.down) | (theirs.down & kings.up);
    const Squares bound = united(axes);
    const Squares leapers =
        (pawn_attacks(us, bit(king)) & p.pawns) | (sight(king).knight & p.knights);
    checkers = (united((kings.up | kings.down) & sliders) | leapers) & enemy;
    // A branch, so that the usual case need not wait for the pins and checks.
    if ((bound | checkers) == 0) [[likely]] {
      note_pieces(sliders, Four{} + own, own, ~own);
    } else {
      const Squares answers = several(checkers) ? 0 : checkers | (bound & empty);
      note_pieces(sliders, own & ~(axes ^ bound), own & ~bound, checkers == 0 ? ~own : answers);
    }

    const Both their_leaps = leaps(p.knights & enemy);
    const Squares safe = ~(united(theirs.up | theirs.down | their_leaps.up | their_leaps.down) |
                           pawn_attacks(~us, p.pawns & enemy) | sight(p.king[~us]).king);
    sets_[kings_set] = sight(king).king & ~own & safe;
    for (const Cell corner : each(p.castling & own)) sets_[kings_set] |= p.castles(corner, safe);
  }

  Squares checkers;

  PIERULE_INLINE int count() const {
    int total = 0;
#pragma GCC unroll 32
    for (const Squares set : sets_) total += std::popcount(set);
    return promotions() == 0 ? total : total + 3 * promoting_count();
  }

  /// A uniformly drawn move; or none.
  PIERULE_INLINE std::optional<Step> draw(Random& random) const {
    // Four running totals to a word, so that one subtraction compares them all.
    constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
    std::array<std::uint64_t, set_count / 4> totals;
    std::uint64_t plain = 0;
#pragma GCC unroll 8
    for (std::size_t word = 0; word < totals.size(); ++word) {
      std::uint64_t counts = 0;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i)
        counts |= static_cast<std::uint64_t>(std::popcount(sets_[4 * word + i])) << 16 * i;
      totals[word] = (counts + plain) * ones;
      plain += counts * ones >> 48;
    }
    if (plain == 0) return std::nullopt;
    const int lesser = promotions() == 0 ? 0 : 3 * promoting_count();
    const auto n = static_cast<std::uint64_t>(random.below(static_cast<int>(plain) + lesser));
    if (n >= plain) [[unlikely]]
      return lesser_promotion(static_cast<int>(n - plain));

    std::uint64_t passed = 0;
#pragma GCC unroll 8
    for (std::size_t word = 0; word < totals.size(); ++word)
      passed |= ((n * ones + (ones << 15) - totals[word]) & ones << 15) >> word;
    const int set = std::popcount(passed);
    const auto end = static_cast<std::uint16_t>(totals[set / 4] >> set % 4 * 16);
    const Cell to = nth_bit(sets_[set], static_cast<int>(end - 1 - n));
    const bool promotes =
        (int{set >= pawns_sets} & int{set < kings_set} & int{(bit(to) & last_ranks) != 0}) != 0;
    return step_to(set, to, promotes ? Kind::Queen : Kind::Pawn);
  }

 private:
  static constexpr int pawns_sets = 16;
  static constexpr int kings_set = 19;
  static constexpr int set_count = 20;

  /// Towards the higher squares, and the opposite ways.
  struct Both {
    Four up;
    Four down;
  };

  /// Kogge and Stone's fill: east, north, north-east and north-west.
  PIERULE_INLINE static Both slides(const Four& pieces, Squares empty) {
    constexpr Four by{1, 8, 9, 7};
    constexpr Four up_lands{~file_a, every_square, ~file_a, ~file_h};
    constexpr Four down_lands{~file_h, every_square, ~file_h, ~file_a};
    Both reach{pieces, pieces};
    Both free{up_lands & empty, down_lands & empty};
#pragma GCC unroll 3
    for (int doubling = 0; doubling < 3; ++doubling) {
      const Four far = by << doubling;
      reach = {reach.up | (free.up & reach.up << far),
               reach.down | (free.down & reach.down >> far)};
      free = {free.up & free.up << far, free.down & free.down >> far};
    }
    return {reach.up << by & up_lands, reach.down >> by & down_lands};
  }

  PIERULE_INLINE static Both leaps(Squares knights) {
    constexpr Four by{17, 15, 10, 6};
    constexpr Squares west = file_a | file_a << 1;
    constexpr Squares east = file_h | file_h >> 1;
    return {(Four{} + knights) << by & Four{~file_a, ~file_h, ~west, ~east},
            (Four{} + knights) >> by & Four{~file_h, ~file_a, ~east, ~west}};
  }

  PIERULE_INLINE static Squares united(const Four& sets) {
    const auto halves =
        __builtin_shufflevector(sets, sets, 0, 1) | __builtin_shufflevector(sets, sets, 2, 3);
    return halves[0] | halves[1];
  }

  PIERULE_INLINE void keep(int first, const Both& targets, Squares open) {
    *reinterpret_cast<Stored*>(&sets_[first]) = targets.up & open;
    *reinterpret_cast<Stored*>(&sets_[first + 4]) = targets.down & open;
  }

  /// `loose` has, by axis, the pieces that may move along it.
  PIERULE_INLINE void note_pieces(const Four& sliders, const Four& loose, Squares unpinned,
                                  Squares open) {
    const Squares empty = ~p_.occupied();
    const Squares enemy = p_.pieces[~p_.to_move];
    keep(0, slides(sliders & loose, empty), open);
    keep(8, leaps(p_.knights & unpinned), open);

    const bool white = p_.to_move == Colour::Zero;
    const int ahead = forward(p_.to_move);
    const Squares stepped = shifted(p_.pawns & loose[1], ahead) & empty;
    const Squares doubled = shifted(stepped & rank(white ? 2 : 5), ahead) & empty;
    const Squares westward = p_.pawns & (white ? loose[3] : loose[2]);
    const Squares eastward = p_.pawns & (white ? loose[2] : loose[3]);
    sets_[pawns_sets] = (stepped | doubled) & open;
    sets_[pawns_sets + 1] = shifted(westward & ~file_a, ahead - 1) & enemy & open;
    sets_[pawns_sets + 2] = shifted(eastward & ~file_h, ahead + 1) & enemy & open;
    for (const Cell to : each(p_.passed)) {
      for (const Cell from : each(p_.en_passant_from(to)))
        sets_[pawns_sets + (to - from < ahead ? 1 : 2)] |= bit(to);
    }
  }

  Squares promotions() const {
    return (sets_[pawns_sets] | sets_[pawns_sets + 1] | sets_[pawns_sets + 2]) & last_ranks;
  }

  int promoting_count() const {
    int total = 0;
    for (int set = pawns_sets; set < kings_set; ++set)
      total += std::popcount(sets_[set] & last_ranks);
    return total;
  }

  Step lesser_promotion(int n) const {
    int set = pawns_sets;
    int place = n / 3;
    while (place >= std::popcount(sets_[set] & last_ranks))
      place -= std::popcount(sets_[set++] & last_ranks);
    return step_to(set, nth_bit(sets_[set] & last_ranks, place), chess::promotions[n % 3]);
  }

  /// The piece is the first that one meets on going back by the set's stride.
  PIERULE_INLINE Step step_to(int set, Cell to, Kind promotion) const {
    // By colour and set: the squares behind a1 if it falls, and those behind h8 if it rises.
    static constexpr auto behind = [] {
      constexpr std::array strides{1,  8, 9,   7,   -1,  -8, -9, -7, 17, 15,
                                   10, 6, -17, -15, -10, -6, 0,  -1, 1};
      std::array<std::array<std::array<Squares, 2>, set_count>, 2> table{};
      for (const Colour colour : both_colours) {
        for (int i = 0; i < kings_set; ++i) {
          const int stride = strides[i] + (i >= pawns_sets ? forward(colour) : 0);
          for (int back = stride; back > -64 && back < 64; back += stride)
            table[index(colour)][i][stride > 0 ? 1 : 0] |= bit(stride > 0 ? 63 - back : -back);
        }
      }
      return table;
    }();
    const auto& [above, below] = behind[index(p_.to_move)][set];
    const Squares higher = above << to & p_.occupied();
    const Squares king = bit(p_.king[p_.to_move]) & -Squares{set == kings_set};
    const Cell from =
        63 ^ __builtin_clzll((higher & -higher) | (below >> (63 - to) & p_.occupied()) | king);
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), promotion};
  }

  const Position& p_;
  std::array<Squares, set_count> sets_;
};

}  // namespace pierule::chess
