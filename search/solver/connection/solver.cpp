#include "pierule/search/solver/connection/solver.hpp"

#include <map>

namespace pierule::connection {

class Solver::Engine {
 public:
  std::map<Key, Colour> table;
};

bool Solver::suits(const State& state) {
  Network zero;
  Network one;
  if (!state.network(Colour::Zero, zero) || !state.network(Colour::One, one)) return false;
  int nodes = 0;
  for (std::size_t i = 0; i < zero.owners.size(); ++i) nodes += zero.owners[i] == one.owners[i];
  return zero.pure && !zero.sides_conduct && zero.goals.size() == 1 && nodes <= 128;
}

Solver::Solver(std::size_t bytes) : bytes_(bytes) {}
Solver::~Solver() = default;

std::optional<Colour> Solver::winner(const State& state, Deadline& deadline) {
  if (!engine_ || game_ != state.game().serial()) engine_ = std::make_unique<Engine>();
  game_ = state.game().serial();
  if (state.over()) {
    const bool zero = (state.outcome() == Outcome::ZeroWins) != state.game().conventions().misere;
    return zero ? Colour::Zero : Colour::One;
  }
  if (deadline.expired()) return std::nullopt;
  ++nodes_;
  const Key key = state.canonical_key();
  if (const auto found = engine_->table.find(key); found != engine_->table.end()) {
    return found->second;
  }
  MoveList moves = state.game().move_list();
  state.moves(moves);
  std::optional<Colour> result;
  for (const Move move : moves) {
    if (move == state.game().swap_move()) continue;
    const auto child = state.clone();
    child->lift_limit();
    child->play(move);
    result = winner(*child, deadline);
    if (!result) return result;
    if (result == state.to_move()) break;
  }
  if (result && engine_->table.size() < bytes_ / 64) engine_->table.emplace(key, *result);
  return result;
}

}  // namespace pierule::connection
