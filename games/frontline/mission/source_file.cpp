// The top level of a mission's file.
#include <algorithm>

#include "games/frontline/content/map_groups.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/source_reader.hpp"
#include "protocol/text.hpp"

namespace muster::frontline::mission {
namespace {

constexpr std::size_t max_named_points = 1024;
constexpr std::size_t max_territories = 1024;
constexpr std::size_t max_paragraphs = 16;
constexpr std::size_t max_paragraph_bytes = 1000;

// Reads a file that the mission names, whose faults join the mission's.
template <class Read>
auto read_named_file(const Section& top, std::string_view key, const Result<ContentText>& file,
                     Faults& faults, const Read& read) {
  Faults its_own;
  if (!file) top.fault(key, file.error().message);
  auto value = file ? read(*file, its_own) : std::nullopt;
  for (const Fault& fault : its_own.all()) faults.add(fault);
  return value;
}

bool take_rules(const Section& top, const ContentSource& files, Faults& faults, KnownRulesets& known,
                Source& source) {
  const std::string name = top.has("rules") ? lower_case(top.text("rules")) : std::string(default_rules);
  if (name.empty()) return false;
  if (!known.contains(name)) {
    auto read = read_named_file(
        top, "rules", files(ContentKind::rules, name), faults,
        [&](const ContentText& file, Faults& found) { return read_ruleset(file, files, found); });
    if (!read) return false;
    known[name] = std::make_shared<const Ruleset>(std::move(*read));
  }
  const Ruleset& ruleset = *known[name];
  if (!ruleset.missions) {
    top.fault("rules",
              fmt::format("'{}' has no 'missions' section; let it extend '{}'", name, default_rules));
    return false;
  }
  source.facts.rules = name;
  source.rules = ruleset.rules;
  source.mission_rules = *ruleset.missions;
  return true;
}

bool take_ground(const Section& top, const Section& points, const ContentSource& files, Faults& faults,
                 Source& source) {
  if (!top.is_word("ground")) {
    source.ground = read_ground(top, "ground", source.rules, points);
    return true;
  }
  auto map = read_named_file(top, "ground", files(ContentKind::map, lower_case(top.text("ground"))), faults,
                             [&](const ContentText& file, Faults& found) {
                               return read_map(file, source.rules, GroundChecks::skip, found);
                             });
  if (!map) return false;
  source.ground = std::move(*map);
  source.ground.starts.clear();
  source.ground.army.clear();
  source.ground.trains.clear();
  source.ground.groups.clear();
  source.ground.holdings.clear();
  return true;
}

void read_heading(const Section& top, Source& source) {
  Facts& facts = source.facts;
  facts.title = top.text("title");
  if (top.has("description")) facts.description = top.prose("description", max_description_bytes);
  facts.kind = kind_names.at(top.choice("kind", as_names(kind_names), std::size_t{0}));
  facts.players = static_cast<std::uint32_t>(top.integer("players", {1, max_players}, max_players));
  source.ground.weather = top.choice("weather", as_names(sim::weather_names), source.ground.weather);
  Names times = as_names(sim::time_of_day_names);
  times.emplace_back("random");
  if (const auto time = top.choice("time", times, std::size_t{0}); time < sim::time_of_day_names.size())
    source.time = static_cast<sim::TimeOfDay>(time);
  source.time_limit = top.decimal("time_limit", any_start_time, Decimal{}).ticks();
  amend_figures(top, source.mission_rules.figures);
}

void read_briefing(const SourceReader& reader) {
  const Section list = reader.top().one_or_more("briefing", max_paragraphs);
  for (const std::string& item : list.keys()) {
    Conditional<std::string>& paragraph = reader.source().briefing.emplace_back();
    if (list.is_mapping(item)) {
      const Section section = list.child(item, {"text", "when"});
      paragraph = {section.prose("text", max_paragraph_bytes), reader.condition(section)};
    } else {
      paragraph.thing = list.prose(item, max_paragraph_bytes);
    }
  }
}

void read_start(const SourceReader& reader) {
  Source& source = reader.source();
  const Section section = reader.top().child("start", {"at", "facing", "roster", "technology", "budget"});
  source.start = {reader.point(section, "at"), read_facing(section)};
  source.start_origin = section.locate("at");
  if (section.has("roster"))
    source.mission_rules.roster = read_roster(section, source.mission_rules.equipment);
  source.technology =
      static_cast<std::uint32_t>(section.integer("technology", any_technology, std::int32_t{max_technology}));
  source.budget = static_cast<std::uint32_t>(section.integer("budget", any_credits, 0));
  for (std::size_t n = 0; n < max_roster && section.sound_so_far(); ++n) {
    if (!source.ground.contains(source.place_of_member(n).position))
      section.fault("at", "is too near the map's edge for two ranks of four");
  }
}

void read_territory(const SourceReader& reader) {
  const Section list = reader.top().optional_list("territory", max_territories);
  for (const std::string& item : list.keys()) {
    const Section section = list.child(item, {"side", "from", "to", "when"});
    const Owner owner = reader.owner(section, reader.first_enemy());
    if (owner == Owner::neutral) section.fault("side", "need not be given; what nobody holds is neutral");
    const sim::Vec2 from = reader.point(section, "from");
    const sim::Vec2 to = reader.point(section, "to");
    reader.source().territory.push_back(
        {{static_cast<std::uint32_t>(owner), north_west_of(from, to), south_east_of(from, to)},
         reader.condition(section)});
  }
}

}  // namespace

std::optional<Source> read_source(const ContentText& file, const ContentSource& source, Faults& faults,
                                  KnownRulesets* known) {
  const auto document = Document::parse(file, faults);
  if (!document) return std::nullopt;
  const Section top({&*document, 1},
                    {"format",  "title",     "description", "kind",      "players", "rules",    "ground",
                     "weather", "time",      "time_limit",  "figures",   "voice",   "briefing", "counters",
                     "points",  "routes",    "areas",       "start",     "sides",   "groups",   "actors",
                     "scenery", "territory", "triggers",    "objectives"},
                    faults);
  const Section points = top.optional_named("points", max_named_points);
  KnownRulesets none;
  Source read;
  if (!take_rules(top, source, faults, known == nullptr ? none : *known, read)) return std::nullopt;
  if (!take_ground(top, points, source, faults, read)) return std::nullopt;
  read_heading(top, read);
  const SourceReader reader(top, points, read);
  read_briefing(reader);
  read_start(reader);
  read_territory(reader);
  read_events(reader, read_forces(reader));
  if (!faults.empty()) return std::nullopt;
  return read;
}

Result<Source> read_source(const ContentSource& source, std::string_view name, KnownRulesets* known) {
  const auto file = source(ContentKind::mission, name);
  if (!file) return pass_on(file);
  Faults faults;
  auto read = read_source(*file, source, faults, known);
  if (!read) return pass_on(faults.verdict());
  return std::move(*read);
}

}  // namespace muster::frontline::mission
