#include "pierule/games/catalogue.hpp"

#include <mutex>

namespace pierule {

// Each family of games has one line here, and a file that defines its `add_` function.
#define PIERULE_FAMILY(family)   \
  void add_##family(Catalogue&); \
  add_##family(games)

static void add_built_in_games(Catalogue& games) {
  PIERULE_FAMILY(drop_games);
  PIERULE_FAMILY(sesqui);
  PIERULE_FAMILY(ur);
}

Catalogue& catalogue() {
  static Catalogue games("game");
  static std::once_flag filled;
  std::call_once(filled, add_built_in_games, games);
  return games;
}

GamePtr load_game(const Spec& spec) {
  Options options(spec);
  return catalogue().find(spec.name).make(options);
}

GamePtr load_game(std::string_view spec) { return load_game(Spec::parse(spec)); }

}  // namespace pierule
