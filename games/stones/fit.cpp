// Which parts fit together, and why the others do not.

#include "pierule/games/stones/recipe.hpp"

namespace pierule::stones {

void check_design(const Design& design, const Recipe& base, const Options& options) {
  const Recipe& r = design.recipe;
  const auto refuse_if = [&](bool unfit, std::string_view reason) {
    if (unfit) options.refuse(reason);
  };
  const bool halves =
      r.parallelogram() && design.whole.width() % 2 == 0 && design.whole.height() % 2 == 0;
  const bool edges = r.connect == Connect::TopBottom || r.connect == Connect::LeftRight;
  const bool tiles = r.tile != Tile::None;
  const bool first_move_wins = r.finish == Finish::First || r.stiletto;

  // Parts and the board.
  refuse_if(edges && !r.parallelogram(),
            "opposite edges need a square or a rhombus; choose another board or connect=");
  refuse_if(r.connect == Connect::ThreeSides && r.board != Shape::Triangle,
            "connect=three-sides needs board=triangle");
  refuse_if(r.connect == Connect::Ring && r.board != Shape::NearHexagon,
            "connect=ring needs board=near-hexagon, whose border has an odd length");
  refuse_if(r.connect == Connect::Atoll && !halves,
            "the islands of an atoll need a square or a rhombus of even size");
  refuse_if(r.apart == Apart::Quadrants && !halves,
            "equal quadrants need a square or a rhombus of even size");
  refuse_if(r.tile == Tile::Triangle && r.squares(),
            "tile=triangle needs hexagons, of which three touch; squares take tile=corner");
  refuse_if(r.tile == Tile::Corner && !r.squares(),
            "tile=corner needs squares; hexagons take tile=triangle");
  refuse_if((r.link || r.join != Join::None || !r.crosscuts) && !r.squares(),
            "link, join and crosscuts concern the diagonals of squares, and hexagons have none");

  // Parts and each other.
  refuse_if(r.turns == sesqui_turns && !r.pass,
            "turns=sesqui needs pass=true, since pass is what ends a turn early");
  refuse_if((r.turns == sesqui_turns || r.turns == drop_slide_turns) && !r.stones_move(),
            "these turns move a stone, so they need move= or push=true");
  refuse_if(r.push && r.move != Travel::None,
            "push and move do not go together: a name such as a1-b1 could mean either");
  refuse_if(r.link && r.join == Join::Link, "join=link leaves no link for link=true to make");
  refuse_if(r.has_links() && (r.connect == Connect::None || r.paths == 8),
            "links serve only a connection goal whose paths are orthogonal (paths=4)");
  refuse_if(r.has_links() && (r.stones_move() || r.captures()),
            "links stay for ever, so their stones may neither move nor be captured");
  refuse_if(r.captures() && (tiles || r.push || r.join == Join::Fill),
            "capture=go judges one stone at a time, but a tile, a push or a fill places several");
  refuse_if(tiles && (r.apart != Apart::None || r.neighbours > 0 || r.stones > 0),
            "apart, neighbours and stones restrict drops, and a tile is no drop");
  refuse_if(r.push && !r.crosscuts, "crosscuts=false judges one stone, but a push moves several");
  refuse_if(r.apart != Apart::None && r.stones_move(),
            "apart keeps the drops of a turn apart, so the stones must stay where they fall");
  refuse_if(first_move_wins && (tiles || r.push || r.link || r.join != Join::None),
            "finish=first and stiletto judge one stone, and not a tile, a push, a link or a fill");

  // Parts that would do nothing. Those of the base game may lie idle.
  const bool pattern = r.connect != Connect::None || r.line.value > 0;
  refuse_if(!pattern && !r.area && (r.pass || r.stuck != Stuck::Loses),
            "nobody could win: give a goal, such as line=5, connect=top-bottom or area=true");
  refuse_if(!pattern && (first_move_wins || (r.captures() && r.suicide == Suicide::Winning &&
                                             r.suicide != base.suicide)),
            "finish=first, stiletto and suicide=winning need a line or a connection goal");
  const bool spans_moves = (r.apart != base.apart && r.apart != Apart::None) ||
                           (r.finish != base.finish && r.finish == Finish::First) ||
                           (r.quiet && !base.quiet);
  refuse_if(spans_moves && r.single_moves(),
            "apart, finish and quiet need turns of several moves, such as turns=12*");
}

}  // namespace pierule::stones
