#include "games/frontline/catalog.hpp"

#include "games/frontline/campaign/campaigns.hpp"
#include "games/frontline/content/check.hpp"
#include "games/frontline/content/rules_missions.hpp"

namespace muster::frontline {

muster::v1::Catalog catalog_of(const ContentLibrary& library) {
  const auto source = [&](ContentKind kind, std::string_view name) { return library.find(kind, name); };
  muster::v1::Catalog catalog;
  mission::KnownRulesets rulesets;
  for (const std::string& name : library.names(ContentKind::rules)) {
    const ContentText file = library.find(ContentKind::rules, name).value();
    Faults ignored;
    auto ruleset = read_ruleset(file, source, ignored);
    if (!ruleset) continue;
    // A mission names its own rules, so nobody has to choose those.
    if (!ruleset->missions) {
      auto& entry = *catalog.add_rules();
      entry.set_name(name);
      entry.set_description(description_of(file));
    }
    rulesets[name] = std::make_shared<const Ruleset>(std::move(*ruleset));
  }
  for (const std::string& name : library.names(ContentKind::mission)) {
    const auto facts = mission::facts_of(source, name, &rulesets);
    if (!facts) continue;
    muster::v1::Catalog::Mission& entry = *catalog.add_missions();
    entry.set_name(name);
    entry.set_title(facts->title);
    entry.set_description(facts->description);
    entry.set_players(facts->players);
  }
  for (const std::string& name : library.names(ContentKind::map)) {
    // A map may place units that only some rulesets have.
    for (const auto& [rules_name, ruleset] : rulesets) {
      const auto map = read_map(library.find(ContentKind::map, name).value(), ruleset->rules);
      if (!map) continue;
      muster::v1::Catalog::Map& entry = *catalog.add_maps();
      entry.set_name(name);
      entry.set_description(description_of(library.find(ContentKind::map, name).value()));
      entry.set_seats(static_cast<std::uint32_t>(map->starts.size()));
      break;
    }
  }
  campaign::list_campaigns(library, catalog);
  for (const std::string_view level : sim::level_names) {
    muster::v1::Catalog::Computer& computer = *catalog.add_computers();
    computer.set_player(fmt::format("builtin:{}", level));
    computer.set_name("Built-in");
    computer.set_level(std::string(level));
    computer.set_full_awareness(true);
  }
  return catalog;
}

}  // namespace muster::frontline
