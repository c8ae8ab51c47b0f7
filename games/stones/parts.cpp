
#include "pierule/games/stones/recipe.hpp"

namespace pierule::stones {

// Each part has one line here, and a file in parts/ that defines its `read_` function.
#define PIERULE_PART(part)   \
  void read_##part(Reader&); \
  parts.push_back(read_##part)

static std::vector<ReadPart> list_parts() {
  std::vector<ReadPart> parts;
  PIERULE_PART(board);
  PIERULE_PART(start);
  PIERULE_PART(turns);
  PIERULE_PART(pass);
  PIERULE_PART(tile);
  PIERULE_PART(drop);
  PIERULE_PART(push);
  PIERULE_PART(link);
  PIERULE_PART(move);
  PIERULE_PART(leave);
  PIERULE_PART(capture);
  PIERULE_PART(flanking);
  PIERULE_PART(conversion);
  PIERULE_PART(captures);
  PIERULE_PART(gravity);
  PIERULE_PART(join);
  PIERULE_PART(apart);
  PIERULE_PART(neighbours);
  PIERULE_PART(supply);
  PIERULE_PART(crosscuts);
  PIERULE_PART(finish);
  PIERULE_PART(connect);
  PIERULE_PART(line);
  PIERULE_PART(losing_line);
  PIERULE_PART(rings);
  PIERULE_PART(far_row);
  PIERULE_PART(unite);
  PIERULE_PART(prisoners);
  PIERULE_PART(wipeout);
  PIERULE_PART(score);
  PIERULE_PART(area);
  PIERULE_PART(deadline);
  PIERULE_PART(stuck);
  PIERULE_PART(resume);
  return parts;
}

const std::vector<ReadPart>& built_in_parts() {
  static const std::vector<ReadPart> parts = list_parts();
  return parts;
}

}  // namespace pierule::stones
