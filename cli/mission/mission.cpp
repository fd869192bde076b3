#include <map>

#include <fmt/format.h>

#include "cli/content/lookup.hpp"
#include "cli/content/pictures.hpp"
#include "cli/match/local_match.hpp"
#include "cli/mission/options.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/mission/compiler.hpp"
#include "games/frontline/picture/plan.hpp"
#include "protocol/content.hpp"
#include "protocol/text.hpp"
#include "sim/state/checksum.hpp"
#include "sim/world.hpp"

namespace muster::cli {
namespace {

namespace mission = frontline::mission;

// A launch as a room would make it, and all that a peer makes of it.
struct LaunchedMission {
  v1::Launch launch;
  mission::Source source;
  mission::Compiled compiled;
  sim::World world;
};

Result<LaunchedMission> launch_mission(const MissionCompileOptions& options) {
  MatchFlags flags = options.match;
  flags.seats.assign(options.players, {std::string(protocol::human_player)});
  auto local = prepare_local_match(flags);
  if (!local) return pass_on(local);
  auto source = mission::source_of(local->launch);
  if (!source) return pass_on(source);
  auto compiled = mission::compile_launch(*source, local->launch);
  if (!compiled) return pass_on(compiled);
  sim::World world(compiled->scenario);
  return LaunchedMission{std::move(local->launch), std::move(*source), std::move(*compiled),
                         std::move(world)};
}

Report headline_of(const LaunchedMission& launched) {
  frontline::v1::Briefing briefing;
  briefing.ParseFromString(launched.launch.briefing());
  Report report;
  report.facts = {{"mission", briefing.mission()},
                  {"title", briefing.title()},
                  {"seed", launched.launch.settings().seed()},
                  {"players", briefing.players()},
                  {"difficulty", briefing.difficulty()},
                  {"terrain", briefing.terrain()},
                  {"time", briefing.time_of_day()},
                  {"weather", briefing.weather()}};
  return report;
}

// The compiler's own, and all others that are not 0.
Json counters_json(const LaunchedMission& launched) {
  std::map<std::uint32_t, std::string> names{{1, "node"},  {2, "step"},  {3, "time"},
                                             {4, "roll1"}, {5, "roll2"}, {6, "roll3"}};
  for (const auto& [name, number] : launched.source.facts.counters) names[number] = name;
  Json counters = Json::object();
  std::uint32_t number = 0;
  for (const std::int16_t value : launched.compiled.mission().counters) {
    if (names.contains(number) || value != 0)
      counters[names.contains(number) ? names[number] : std::to_string(number)] = value;
    ++number;
  }
  return counters;
}

// A rearmed type is called by the one that it was made from, and its weapons.
std::string type_text(const sim::Rules& rules, sim::UnitTypeId id) {
  const sim::UnitType& type = rules[id];
  const std::size_t mark = type.name.find(mission::variant_mark);
  std::string text = type.name.substr(0, mark);
  for (const sim::WeaponId weapon : type.weapons) {
    if (mark != std::string::npos && weapon != sim::WeaponId::none) text += "+" + rules[weapon].name;
  }
  return text;
}

Json true_or_null(bool holds) {
  return holds ? Json(true) : Json();
}

Json force_json(const LaunchedMission& launched, std::size_t index) {
  const sim::Scenario& scenario = launched.compiled.scenario;
  const mission::Force& force = launched.source.forces[launched.compiled.forces[index]];
  const sim::Role& role = launched.compiled.mission().roles[index];
  const std::vector<sim::Group>& groups = scenario.map.groups;
  const sim::Train* const train =
      index < groups.size() ? nullptr : &scenario.map.trains[index - groups.size()];
  Json units = Json::object();
  for (const sim::UnitTypeId type : train == nullptr ? groups[index].units : train->cars) {
    const std::string name = type_text(scenario.rules, type);
    units[name] = units.value(name, 0) + 1;
  }
  const sim::TaskKind task = train == nullptr ? groups[index].task.kind : train->task.kind;
  const sim::Vec2 place = force.group.front.position;
  return {{"name", force.name.empty() ? force.origin.key : force.name},
          {"seat", train == nullptr ? groups[index].start : train->start},
          {"x", place.x.whole_units()},
          {"z", place.z.whole_units()},
          {"units", std::move(units)},
          {"task", task == sim::TaskKind::none ? Json() : Json(sim::task_names.at(sim::index_of(task)))},
          {"waits", true_or_null(role.waits)},
          {"wrecked", true_or_null(force.wrecked.holds(launched.compiled.situation))}};
}

}  // namespace

Result<Report> run(const MissionListOptions& options) {
  const auto library = library_with(frontline::ContentKind::mission, options.folder);
  if (!library) return pass_on(library);
  Report report;
  Json& missions = report.details["missions"] = Json::array();
  mission::KnownRulesets known;
  std::vector<std::string> faults;
  for (const std::string& name : library->names(frontline::ContentKind::mission)) {
    const auto facts =
        mission::facts_of(std::bind_front(&frontline::ContentLibrary::find, &*library), name, &known);
    if (!facts) {
      faults.push_back(facts.error().message);
      continue;
    }
    print(fmt::format("{:<16} {}: {}, for up to {}\n", name, facts->title, facts->kind, facts->players));
    if (!facts->description.empty()) print(fmt::format("{:17}{}\n", "", facts->description));
    missions.push_back({{"name", name},
                        {"title", facts->title},
                        {"kind", facts->kind},
                        {"players", facts->players},
                        {"description", facts->description}});
  }
  if (!faults.empty())
    report.failure = Error{fmt::format("some missions cannot be read:\n{}", fmt::join(faults, "\n"))};
  return report;
}

Result<Report> run(const MissionCompileOptions& options) {
  const auto launched = launch_mission(options);
  if (!launched) return pass_on(launched);
  const sim::Mission& compiled = launched->compiled.mission();
  Report report = headline_of(*launched);
  Json& facts = report.facts;
  facts["counters"] = counters_json(*launched);
  for (const sim::Member& member : compiled.roster) {
    const sim::Rules& rules = launched->compiled.scenario.rules;
    facts["roster"].push_back({{"name", member.name},
                               {"seat", sim::index_of(member.seat)},
                               {"machine", type_text(rules, member.type)},
                               {"commander", rules[member.type].commander}});
  }
  facts["groups"] = Json::array();
  for (std::size_t index = 0; index < compiled.roles.size(); ++index)
    facts["groups"].push_back(force_json(*launched, index));
  for (const sim::Objective& objective : compiled.objectives)
    facts["objectives"].push_back(
        {{"text", objective.text}, {"required", objective.required}, {"hidden", !objective.assigned}});
  facts["triggers"] = compiled.triggers.size();
  facts["units"] = launched->world.state().units.size();
  facts["launch_bytes"] = launched->launch.ByteSizeLong();
  facts["launch_digest"] = to_hex(protocol::digest_of(launched->launch.SerializeAsString()));
  report.add_checksum("checksum", Checksum{sim::checksum(launched->world.state())});
  return report;
}

Result<Report> run(const MissionPreviewOptions& options) {
  const auto launched = launch_mission(options);
  if (!launched) return pass_on(launched);
  const sim::World& world = launched->world;
  frontline::PlanNames names{.roles = {}, .zones = launched->source.area_names};
  for (const std::size_t force : launched->compiled.forces)
    names.roles.push_back(launched->source.forces[force].name);
  const frontline::Painter painter(world.scenario().map, world.terrain(), options.size);
  const frontline::Canvas canvas = frontline::draw_plan(painter, world.scenario(), world.state(), names);
  if (const auto written = write_picture(options.output, canvas); !written) return pass_on(written);
  Report report = headline_of(*launched);
  report.facts["output"] = options.output;
  report.facts["width"] = canvas.width();
  report.facts["height"] = canvas.height();
  return report;
}

}  // namespace muster::cli
