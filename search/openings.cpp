#include "pierule/search/openings.hpp"

#include <map>
#include <set>

namespace pierule {
namespace {

bool in_opening(const State& state) { return !state.over() && state.to_move() == Colour::Zero; }

class Finder {
 public:
  Finder(const Game& game, const std::stop_token& stop) : game_(game), stop_(stop) {}

  /// Visits each position once. Says false if there are too many for that.
  bool visit_all(const State& state) {
    constexpr std::size_t most_positions = 200'000;
    constexpr std::size_t longest_line = 64;
    if (!in_opening(state)) return note(state), true;
    if (!seen_.insert(state.key()).second) return true;
    if (seen_.size() > most_positions || line_.size() == longest_line || stop_.stop_requested()) {
      return false;
    }
    MoveList moves = game_.move_list();
    state.moves(moves);
    const std::unique_ptr<State> child = state.clone();
    for (const Move move : moves) {
      child->assign(state);
      child->play(move);
      line_.push_back(move);
      if (!visit_all(*child)) return false;
      line_.pop_back();
    }
    return true;
  }

  void visit_one(const State& start, Random& random) {
    const std::unique_ptr<State> state = start.clone();
    line_.clear();
    while (in_opening(*state) && !stop_.stop_requested()) {
      state->play(line_.emplace_back(state->random_move(random)));
    }
    note(*state);
  }

  Openings found;

 private:
  void note(const State& state) {
    if (!state.over() && state.to_move() == Colour::Chance) found.dice = true;
    if (!seen_.insert(state.key()).second) return;
    const auto [place, fresh] = class_of_.try_emplace(state.canonical_key(), class_of_.size());
    if (fresh) found.classes.emplace_back();
    found.classes[place->second].push_back(line_);
  }

  const Game& game_;
  const std::stop_token& stop_;
  Openings::Line line_;
  std::set<Key> seen_;
  std::map<Key, std::size_t> class_of_;
};

/// Keeps `most` of the classes, each as likely as any other, in their order.
void thin_out(Openings& openings, std::size_t most, Random& random) {
  std::vector<std::vector<Openings::Line>> kept;
  auto left = static_cast<int>(openings.classes.size());
  for (auto& twins : openings.classes) {
    if (random.below(left--) < static_cast<int>(most - kept.size())) kept.push_back(twins);
  }
  openings.classes = std::move(kept);
  openings.sampled = true;
}

}  // namespace

Openings find_openings(const State& start, std::size_t most, std::uint64_t seed,
                       const std::stop_token& stop) {
  Random random(seed);
  Openings openings;
  if (Finder all(start.game(), stop); all.visit_all(start)) {
    openings = std::move(all.found);
    if (openings.classes.size() > most) thin_out(openings, most, random);
  } else {
    Finder some(start.game(), stop);
    for (std::size_t i = 0; i < 4 * most && some.found.classes.size() < most; ++i) {
      some.visit_one(start, random);
    }
    openings = std::move(some.found);
    openings.sampled = true;
  }
  if (openings.dice) openings.classes.clear();
  return openings;
}

}  // namespace pierule
