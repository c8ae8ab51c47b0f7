#include "pierule/search/mcts/parts.hpp"

#include <mutex>

namespace pierule::mcts {

void add_selections(Registry<PartEntry<Selection>>& rules);
void add_ucb1_tuned(Registry<PartEntry<Selection>>& rules);
void add_playouts(Registry<PartEntry<Playout>>& policies);
void add_choices(Registry<PartEntry<FinalChoice>>& choices);

Registries& registries() {
  static Registries all;
  static std::once_flag filled;
  std::call_once(filled, [] {
    add_selections(all.selections);
    add_ucb1_tuned(all.selections);
    add_playouts(all.playouts);
    add_choices(all.choices);
  });
  return all;
}

}  // namespace pierule::mcts
