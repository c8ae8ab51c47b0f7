#include "pierule/games/stones/option_kinds.hpp"

#include <algorithm>
#include <array>

#include "pierule/games/stones/reader.hpp"

namespace pierule::stones {

std::map<std::string, Kind> option_kinds() {
  using Counts = std::array<int, static_cast<std::size_t>(Kind::Goal) + 1>;
  std::map<std::string, Kind> kinds;
  std::vector<ReadPart> parts;
  Counts before{};
  Kind kind = Kind::Board;
  // Each part is read with those before it, and what it adds is its own.
  for (const ReadPart part : built_in_parts()) {
    parts.push_back(part);
    Options options(Spec::parse("stones"));
    const Design design = Reader({""}, options, parts).design;
    Counts counts{};
    for (const auto* declared : {&design.parts, &design.unused}) {
      for (const Declaration& one : *declared) ++counts[static_cast<std::size_t>(one.kind)];
    }
    if (counts != before)
      kind = static_cast<Kind>(std::ranges::mismatch(counts, before).in1 - counts.begin());
    for (const Option& option : options.all()) kinds.emplace(option.name, kind);
    before = counts;
  }
  return kinds;
}

}  // namespace pierule::stones
