// Finds a game's symmetries by playing its random games again on the turned board.

#include <algorithm>
#include <set>

#include "pierule/games/scripted/games.hpp"

namespace pierule::scripted {
namespace {

struct Step {
  std::unique_ptr<State> state;
  std::vector<Move> moves;
  Move played;  ///< `no_move` where a game ends.
};

std::vector<Step> random_games(const Game& game, int effort, const std::stop_token& stop) {
  constexpr std::uint32_t longest = 500;
  constexpr int fewest_games = 4;
  std::vector<Step> steps;
  MoveList list = game.move_list();
  Random random(1);
  for (int games = 0; (effort > 0 || games < fewest_games) && !stop.stop_requested(); ++games) {
    const std::unique_ptr<State> state = game.start();
    for (bool goes_on = true; goes_on;) {
      state->moves(list);
      effort -= 20 + list.size();
      goes_on = !state->over() && state->moves_played() < longest;
      const Move move = goes_on ? state->random_move(random) : no_move;
      steps.push_back({state->clone(), {list.begin(), list.end()}, move});
      if (goes_on) state->play(move);
    }
  }
  return steps;
}

bool holds(const Symmetry& symmetry, const std::vector<Step>& steps, const std::stop_token& stop) {
  MoveList list = steps.front().state->game().move_list();
  std::unique_ptr<State> image;
  std::vector<Move> wanted;
  for (const auto& [state, moves, played] : steps) {
    if (!image) image = state->image(symmetry);
    if (stop.stop_requested() || image->key() != state->image(symmetry)->key()) return false;
    image->moves(list);
    wanted = moves;
    for (Move& move : wanted) move = symmetry.moves[move];
    std::ranges::sort(wanted);
    std::ranges::sort(list);
    if (!std::ranges::equal(wanted, list)) return false;
    if (played == no_move) {
      image.reset();
    } else {
      image->play(symmetry.moves[played]);
    }
  }
  return true;
}

using Element = std::pair<CellMap, bool>;

/// Adds `generator`, and all that follows from it and the rest.
void extend(std::set<Element>& group, const Element& generator) {
  group.insert(generator);
  for (std::size_t size = 0; size != group.size();) {
    size = group.size();
    for (const auto& [first, exchanges] : std::set(group)) {
      for (const auto& [second, also] : std::set(group)) {
        CellMap product = first;
        for (Cell& cell : product) cell = cell == no_cell ? cell : second[cell];
        group.emplace(std::move(product), exchanges != also);
      }
    }
  }
}

}  // namespace

std::vector<int> lawful_symmetries(const Game& game, int effort, const std::stop_token& stop) {
  const std::vector<Symmetry>& candidates = game.layout()->symmetries;
  std::vector<int> found{0};
  std::vector<Step> steps;
  try {
    steps = random_games(game, effort, stop);
  } catch (const Fault&) {
    return found;  // Whoever plays the game will meet the mistake, and hear of it.
  }
  std::set<Element> group{{candidates.front().cells, false}};
  for (int i = 1; i < std::ssize(candidates) && !stop.stop_requested(); ++i) {
    const Element element{candidates[i].cells, candidates[i].exchanges_colours};
    try {
      if (!group.contains(element) && !holds(candidates[i], steps, stop)) continue;
    } catch (const Fault&) {
      continue;  // The image is a position for which the rules were not made.
    }
    if (!group.contains(element)) extend(group, element);
    found.push_back(i);
  }
  return found;
}

}  // namespace pierule::scripted
