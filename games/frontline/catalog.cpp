#include "games/frontline/catalog.hpp"

#include "games/frontline/content/check.hpp"
#include "games/frontline/content/files.hpp"

namespace muster::frontline {

muster::v1::Catalog catalog_of(const ContentLibrary& library) {
  const auto source = [&](ContentKind kind, std::string_view name) { return library.find(kind, name); };
  muster::v1::Catalog catalog;
  std::vector<sim::Rules> rulesets;
  for (const std::string& name : library.names(ContentKind::rules)) {
    auto rules = read_rules(source, name);
    if (!rules) continue;
    auto& entry = *catalog.add_rules();
    entry.set_name(name);
    entry.set_description(description_of(library.find(ContentKind::rules, name).value()));
    rulesets.push_back(std::move(*rules));
  }
  for (const std::string& name : library.names(ContentKind::map)) {
    // A map may place units that only some rulesets have.
    for (const sim::Rules& rules : rulesets) {
      const auto map = read_map(library.find(ContentKind::map, name).value(), rules);
      if (!map) continue;
      muster::v1::Catalog::Map& entry = *catalog.add_maps();
      entry.set_name(name);
      entry.set_description(description_of(library.find(ContentKind::map, name).value()));
      entry.set_seats(static_cast<std::uint32_t>(map->starts.size()));
      break;
    }
  }
  for (const std::string level : {"easy", "medium", "hard"}) {
    muster::v1::Catalog::Computer& computer = *catalog.add_computers();
    computer.set_player("builtin:" + level);
    computer.set_name("Built-in");
    computer.set_level(level);
    computer.set_full_awareness(true);
  }
  return catalog;
}

}  // namespace muster::frontline
