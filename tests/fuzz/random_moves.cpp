// Plays random moves for the sanitizers to watch, and examines a state now and then.

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "checks.hpp"

namespace {

using namespace pierule;

/// Returns the number of games that it finished.
std::uint64_t play(const Game& game, std::uint64_t moves) {
  constexpr int longest_stretch = 4000;  // Examining a state costs as much as hundreds of moves.
  Random random(moves);
  const auto start = game.start();
  const auto state = game.start();
  std::uint64_t finished = 0;
  std::uint32_t stretch = 0;
  while (moves > 0) {
    if (stretch == 0) {
      fuzz::examine(*state, random);
      stretch = 1 + static_cast<std::uint32_t>(random.below(longest_stretch));
    }
    if (state->over()) {
      state->assign(*start);
      ++finished;
    }
    const std::uint32_t before = state->moves_played();
    state->play_random(random, moves < stretch ? static_cast<std::uint32_t>(moves) : stretch,
                       nullptr);
    const std::uint32_t played = state->moves_played() - before;
    fuzz::require(played > 0 && played <= stretch, "the moves that are played are counted");
    moves -= played;
    stretch -= played;
  }
  return finished;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) {
    std::cerr << "usage: random_moves MOVES [SPEC...] | random_moves MOVES --shard K N\n";
    return 2;
  }
  const std::uint64_t moves = std::stoull(arguments[1]);
  std::vector<std::string> specs(arguments + 2, arguments + count);
  std::size_t first = 0;
  std::size_t step = 1;
  if (specs.size() == 3 && specs[0] == "--shard") {
    first = std::stoul(specs[1]);
    step = std::stoul(specs[2]);
    fuzz::require(first < step, "shards are numbered from 0 to N - 1");
    specs.clear();
  }
  if (specs.empty()) specs = catalogue().names();
  for (std::size_t i = first; i < specs.size(); i += step) {
    std::cout << specs[i] << ": " << std::flush;
    const std::uint64_t finished = play(*load_game(specs[i]), moves);
    std::cout << moves << " moves, " << finished << " games\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
