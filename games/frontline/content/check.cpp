#include "games/frontline/content/check.hpp"

#include <algorithm>
#include <array>

#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"
#include "games/frontline/mission/inspection.hpp"

namespace muster::frontline {
namespace {

// By a vote, so that one misspelt key does not turn a map into something else.
std::optional<ContentKind> kind_of(const ContentText& file, Faults& faults) {
  const auto document = Document::parse(file, faults);
  if (!document) return std::nullopt;
  const auto votes = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count_if(keys, [&](std::string_view key) { return document->has(key); });
  };
  // In the order of ContentKind. Of several with as many, the first wins.
  const std::array tally{votes({"sectors", "starts", "army", "landforms", "metal"}),
                         votes({"extends", "units", "weapons", "computer", "gravity", "missions"}),
                         votes({"objectives", "ground", "start", "actors", "briefing"}),
                         votes({"nodes", "endings", "crews", "recruits"})};
  const auto* const most = std::ranges::max_element(tally);
  if (*most > 0) return static_cast<ContentKind>(most - tally.begin());
  faults.add(
      {file.origin, 1, "",
       "is not a map, which has 'sectors', a ruleset, which has 'units' or 'extends', a mission, which "
       "has 'objectives', or a campaign, which has 'nodes'"});
  return std::nullopt;
}

}  // namespace

std::optional<ContentKind> kind_of(const ContentText& file) {
  Faults ignored;
  return kind_of(file, ignored);
}

std::string description_of(const ContentText& file) {
  Faults ignored;
  const auto document = Document::parse(file, ignored);
  if (!document) return {};
  const Section top({&*document, 1}, {"description"}, ignored);
  return top.has("description") ? top.text("description") : "";
}

ContentCheck check_content(std::span<const ContentText> files, const ContentLibrary& library,
                           const std::optional<sim::Rules>& rules) {
  const ContentSource source = std::bind_front(&ContentLibrary::find, &library);
  mission::KnownRulesets known;
  ContentCheck check;
  for (const ContentText& file : files) {
    Faults faults;
    const auto kind = kind_of(file, faults);
    if (kind == ContentKind::rules) {
      read_rules(file, source, faults);
      ++check.rulesets;
    } else if (kind == ContentKind::map && rules) {
      read_map(file, *rules, GroundChecks::run, faults);
      ++check.maps;
    } else if (kind == ContentKind::mission) {
      if (const auto read = mission::read_source(file, source, faults, &known))
        mission::inspect(*read, sim::Terrain(read->ground, read->rules), faults);
      ++check.missions;
    } else if (kind == ContentKind::campaign) {
      campaign::check_campaign(file, source, faults);
      ++check.campaigns;
    }
    if (faults.full())
      check.faults.insert({file.origin, 0, "", fmt::format("stopped after {} faults", Faults::most)});
    check.faults.insert(faults.all().begin(), faults.all().end());
  }
  return check;
}

}  // namespace muster::frontline
