#include "pierule/games/catalogue.hpp"

#include <mutex>

#include "pierule/games/stones/recipe.hpp"

namespace pierule {

// Each family of games has one line here, and a file that defines its `add_` function.
#define PIERULE_FAMILY(family)   \
  void add_##family(Catalogue&); \
  add_##family(games)

static void add_built_in_games(Catalogue& games) {
  PIERULE_FAMILY(stone_games);
  PIERULE_FAMILY(classics);
  PIERULE_FAMILY(chess_games);
  PIERULE_FAMILY(lines_of_action);
  PIERULE_FAMILY(flag_games);
  PIERULE_FAMILY(hexxagon);
  PIERULE_FAMILY(tricoleur_hexxagon);
  PIERULE_FAMILY(penguins);
  PIERULE_FAMILY(fish);
  PIERULE_FAMILY(worms);
  PIERULE_FAMILY(walls);
  PIERULE_FAMILY(progressive_fences);
  PIERULE_FAMILY(ur);
  PIERULE_FAMILY(senet);
  PIERULE_FAMILY(mehen);
  PIERULE_FAMILY(alak);
  PIERULE_FAMILY(push_wood);
  PIERULE_FAMILY(damello);
  PIERULE_FAMILY(eugene);
  PIERULE_FAMILY(alphanumeric);
  PIERULE_FAMILY(prime_pickings);
}

Catalogue& catalogue() {
  static Catalogue games("game");
  static std::once_flag filled;
  std::call_once(filled, add_built_in_games, games);
  return games;
}

const GameEntry& find_game(std::string_view name) {
  static const GameEntry kit{
      "stones", "Stone game", "Composed from parts",
      "Drop a stone on any empty cell. The options add a goal, and every other rule.",
      stones::maker_of({"", {{"size", 2, 22}}})};
  return lower_case(name) == kit.name ? kit : catalogue().find(name);
}

GamePtr load_game(const Spec& spec) {
  Options options(spec);
  return find_game(spec.name).make(options);
}

GamePtr load_game(std::string_view spec) { return load_game(Spec::parse(spec)); }

GamePtr load_smaller(const Game& game) {
  const Layout* layout = game.layout();
  if (layout != nullptr && layout->load_smaller) return layout->load_smaller();
  if (layout == nullptr || layout->smaller.empty()) return nullptr;
  Spec spec = game.options().short_spec();
  for (const auto& [option, value] : layout->smaller) spec.set(option, value);
  try {
    return load_game(spec);
  } catch (const SpecError&) {
    return nullptr;
  }
}

}  // namespace pierule
