// What people write: maps, rulesets, missions, campaigns and a server's config; and careers. A server or a
// replay can give a client any of the first three, so those that are accepted are then played.
#include <functional>

#include "cli/match/seats.hpp"
#include "cli/serve/chosen_settings.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/target.hpp"
#include "fuzz/targets/careers.hpp"
#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/campaign/text.hpp"
#include "games/frontline/mission/briefing.hpp"
#include "games/frontline/mission/inspection.hpp"
#include "games/frontline/mission/single.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_content {
namespace {

namespace mission = frontline::mission;
using frontline::ContentKind;
using frontline::ContentText;
using frontline::Faults;

// Only the first field counts.
enum : std::uint32_t {
  map_file = 1,
  rules_file = 2,
  mission_file = 3,
  campaign_file = 4,
  config_file = 5,
  seat_flag = 6,
  sortie = 7,  // Of a mission that is built in.
  career = 8,
  briefing = 9,
};

constexpr Tick ticks_played = 3;

// A larger map takes as long as hundreds of inputs, and runs the same code.
bool is_small(const sim::Map& map) {
  return std::max(map.size.x, map.size.z) <= sim::world_units(6144);
}

frontline::ContentSource shipped() {
  return std::bind_front(&frontline::ContentLibrary::find, &quick_game().library());
}

const sim::Scenario& skirmish() {
  static const sim::Scenario scenario = test::must(quick_game().scenario_of(skirmish_launch()));
  return scenario;
}

void play_scenario(sim::Scenario scenario) {
  play(*frontline::make_simulation(std::move(scenario)), ticks_played);
}

void try_map(const ContentText& file, const sim::Rules& rules) {
  const auto map = frontline::read_map(file, rules);
  if (!map || !is_small(*map) || map->starts.size() < 2) return;
  Faults faults;
  frontline::read_map(file, rules, frontline::GroundChecks::run, faults);
  play_scenario({rules, *map, skirmish().seats});
}

void try_rules(const ContentText& file) {
  Faults faults;
  if (const auto rules = frontline::read_rules(file, shipped(), faults))
    try_map(test::must(shipped()(ContentKind::map, "duel")), *rules);
}

std::optional<mission::Source> read_mission(const ContentText& file) {
  static mission::KnownRulesets known;
  Faults faults;
  return mission::read_source(file, shipped(), faults, &known);
}

frontline::v1::Sortie usual_sortie(const mission::Source& source) {
  v1::MatchSettings settings;
  settings.add_seats()->set_player("builtin");
  auto made = mission::single_sortie(source, settings).value_or(frontline::v1::Sortie{});
  made.set_format(mission::sortie_format);
  return made;
}

Result<mission::Compiled> compile(const mission::Source& source, const frontline::v1::Sortie& wanted) {
  return mission::compile(source, wanted, std::span(skirmish().seats).first(1), 1);
}

void try_mission(const ContentText& file) {
  const auto source = read_mission(file);
  if (!source) return;
  const auto compiled = compile(*source, usual_sortie(*source));
  if (!is_small(source->ground)) return;
  const sim::Terrain terrain(source->ground, source->rules);
  Faults faults;
  mission::inspect(*source, terrain, faults);
  if (!compiled) return;
  if (faults.empty()) mission::briefing_of(*source, *compiled, terrain);
  play_scenario(compiled->scenario);
}

const mission::Source& shipped_mission() {
  static const mission::Source source =
      read_mission(test::must(shipped()(ContentKind::mission, "proving-ground"))).value();
  return source;
}

void try_sortie(BytesView bytes) {
  const auto wanted = protocol::parse<frontline::v1::Sortie>(bytes);
  if (!wanted) return;
  if (const auto compiled = compile(shipped_mission(), *wanted)) play_scenario(compiled->scenario);
}

void try_config(BytesView text) {
  Faults faults;
  const auto chosen =
      cli::hosting::ChosenSettings::from({scratch_file("config.yaml", text), {}, "data"}, {}, faults);
  if (!faults.verdict()) return;
  chosen.config.server_options();
  chosen.config.retention();
}

void run_content(const Fields& input) {
  if (input.empty()) return;
  const ContentText file{"input.yaml", input.front().bytes};
  switch (input.front().number) {
    case map_file: try_map(file, skirmish().rules); break;
    case rules_file: try_rules(file); break;
    case mission_file: try_mission(file); break;
    case campaign_file: frontline::campaign::read_campaign(file); break;
    case config_file: try_config(file.text); break;
    case seat_flag: cli::parse_seat(file.text, cli::PeerSeats::allowed); break;
    case sortie: try_sortie(file.text); break;
    case career: of_careers::run_career(split(file.text).value_or(Fields{})); break;
    case briefing: frontline::campaign::briefing_text(file.text); break;
    default: break;
  }
}

Bytes without_comments(BytesView text) {
  Bytes kept;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(end)) {
    end = std::min(text.find('\n'), text.size() - 1) + 1;
    if (!trim(text.substr(0, end)).starts_with('#')) kept += text.substr(0, end);
  }
  return kept;
}

Seeds content_seeds() {
  Seeds seeds{field(config_file, source_file("tests/fixtures/config-1.yaml")),
              field(mission_file, without_comments(source_file("tests/fixtures/mission-1.yaml"))),
              field(seat_flag, "peer:brain:marshal:hard,team=1,start=0,waves=3"),
              field(sortie, usual_sortie(shipped_mission())),
              field(briefing, mission_launch("proving-ground").briefing())};
  for (const ContentKind kind : frontline::content_kinds) {
    for (const std::string& name : quick_game().library().names(kind)) {
      const Bytes text = test::must(shipped()(kind, name)).text;
      seeds.push_back(field(map_file + static_cast<std::uint32_t>(kind), without_comments(text)));
    }
  }
  for (const Bytes& seed : of_careers::career_seeds()) seeds.push_back(field(career, seed));
  return seeds;
}

}  // namespace

Target target() {
  return {content_seeds, run_content};
}

}  // namespace muster::fuzz::of_content
