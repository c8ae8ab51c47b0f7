#include "pierule/games/scripted/moves.hpp"

#include <utility>

namespace pierule::scripted {

Numbering::Numbering(const Grid& grid, std::vector<Action> actions, const std::vector<int>& faces)
    : grid_(grid), actions_(std::move(actions)) {
  Move count = 1;
  for (std::size_t i = 1; i < actions_.back().words.size(); ++i) count *= grid.span();
  pass_ = actions_.back().first + count;
  for (const int face : faces) throws_.push_back("roll" + std::to_string(face));
}

std::string Numbering::name(Move move) const {
  if (move >= pass_) return move == pass_ ? "pass" : throws_[move - first_throw()];
  const auto [action, source, target] = parts(move);
  auto word = actions_[action].words.begin();
  std::string name = *word;
  for (const Cell cell : {source, target}) {
    if (cell != no_cell) name += grid_.name(cell) + *++word;
  }
  return name;
}

MoveShape Numbering::shape(Move move) const {
  if (move == pass_) return {"pass"};
  if (move > pass_) return {throws_[move - first_throw()]};
  const auto [action, source, target] = parts(move);
  const auto missing = [&](Cell cell) { return cell != no_cell && !grid_.cells().has(cell); };
  if (missing(source) || missing(target) || (actions_[action].unordered && source > target))
    return {};
  return {actions_[action].name, source, target};
}

Move Numbering::image(Move move, const Symmetry& symmetry) const {
  if (shape(move).target == no_cell) return move;
  const auto [action, source, target] = parts(move);
  Cell from = source == no_cell ? 0 : symmetry(source);
  Cell to = symmetry(target);
  if (actions_[action].unordered && from > to) std::swap(from, to);
  return actions_[action].first + from * grid_.span() + to;
}

}  // namespace pierule::scripted
