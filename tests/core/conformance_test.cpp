#include "pierule/core/conformance.hpp"

#include "pierule/core/adapter.hpp"
#include "tests/catch.hpp"

using namespace pierule;

namespace {

enum class Flaw : std::uint8_t { None, Stuck, Homonyms, Repeats, Miscount, Bias, Shortcut, Key };

/// Take one to three from a heap, and whoever takes the last wins; but with one thing wrong.
struct Heap {
  struct State : Status {
    int left = 9;
  };

  static Traits traits() { return {.move_space = 3, .max_branching = 4}; }
  static State start() { return {}; }
  static Scene scene(const State& state) {
    return {.cells = {}, .pieces = {}, .lines = {}, .notes = {std::to_string(state.left)}};
  }
  static int choices(const State& state) { return std::min(state.left, 3); }

  void moves(const State& state, MoveList& list) const {
    for (int take = 0; take < choices(state); ++take) list.add(take);
    if (flaw == Flaw::Repeats) list.add(0);
  }
  int count_moves(const State& state) const { return flaw == Flaw::Miscount ? 3 : choices(state); }
  Move random_move(const State& state, Random& random) const {
    return random.below(flaw == Flaw::Bias ? 1 + random.below(choices(state)) : choices(state));
  }
  void play(State& state, Move move) const {
    state.left -= static_cast<int>(move) + 1;
    if (state.left == 0 && flaw != Flaw::Stuck) state.outcome = win_for(state.to_move);
    state.end_turn();
  }
  Outcome playout(const State&, Random&, std::uint32_t, Trace*) const {
    return flaw == Flaw::Shortcut ? Outcome::ZeroWins : Outcome::Open;
  }
  Key key(const State& state) const { return key_of(flaw == Flaw::Key ? 0 : state.left); }
  std::string move_name(Move move) const {
    return std::to_string(flaw == Flaw::Homonyms ? 1 : move + 1);
  }

  Flaw flaw;
};

std::string faults_of(Flaw flaw) {
  Options options(Spec{"heap", {}});
  std::string all;
  for (const auto& fault : check_conformance(*make_game(Heap{flaw}, options), 20, 1)) all += fault;
  return all;
}

}  // namespace

TEST_CASE("the conformance suite passes a sound game") { CHECK(faults_of(Flaw::None).empty()); }

TEST_CASE("the conformance suite names each flaw") {
  const auto row = GENERATE(table<Flaw, std::string>({
      {Flaw::Stuck, "no legal move"},
      {Flaw::Homonyms, "same name"},
      {Flaw::Repeats, "listed twice"},
      {Flaw::Miscount, "count of moves"},
      {Flaw::Bias, "not distributed"},
      {Flaw::Shortcut, "playouts do not end"},
      {Flaw::Key, "same key"},
  }));
  const std::string faults = faults_of(std::get<0>(row));
  CAPTURE(faults);
  CHECK(faults.find(std::get<1>(row)) != std::string::npos);
}
