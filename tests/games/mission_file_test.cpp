#include <map>
#include <set>
#include <string>
#include <tuple>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/game.hpp"
#include "games/frontline/mission/compiler.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/inspection.hpp"
#include "games/frontline/picture/plan.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/files.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/mission/check.hpp"
#include "sim/world.hpp"
#include "tests/games/shipped.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::mission {
namespace {

using muster::v1::Launch;
using muster::v1::MatchSettings;
using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string& every_key() {
  static const std::string text = must(read_file(MUSTER_FIXTURES "/mission-1.yaml", max_content_file_bytes));
  return text;
}

const ContentLibrary& with_every_key() {
  static const ContentLibrary library = [] {
    ContentLibrary built_in;
    built_in.add(ContentKind::mission, "sample", {"sample.yaml", every_key()});
    return built_in;
  }();
  return library;
}

ContentSource sample_files() {
  return std::bind_front(&ContentLibrary::find, &with_every_key());
}

std::optional<Source> read_text(const std::string& text, Faults& faults) {
  static KnownRulesets known;
  return read_source({"m.yaml", text}, sample_files(), faults, &known);
}

const Source& sample_source() {
  static const Source source = must(read_source(sample_files(), "sample"));
  return source;
}

v1::Sortie sortie_for(std::uint32_t players) {
  v1::Sortie sortie;
  sortie.set_format(sortie_format);
  for (std::uint32_t seat = 0; seat < players; ++seat) {
    v1::RosterMember& member = *sortie.add_roster();
    member.set_name("Crew");
    member.set_seat(seat);
    *member.mutable_loadout() =
        stock_loadout(*find_chassis(sample_source().mission_rules.equipment, "lancer"));
  }
  return sortie;
}

Result<Compiled> compile_sample(const v1::Sortie& sortie, std::uint64_t seed = 1, std::size_t players = 1) {
  return compile(sample_source(), sortie, std::vector<sim::SeatSetup>(players), seed);
}

std::size_t role_called(const Compiled& compiled, std::string_view name) {
  const auto called = [&](std::size_t force) { return sample_source().forces[force].name == name; };
  return static_cast<std::size_t>(std::ranges::find_if(compiled.forces, called) - compiled.forces.begin());
}

const sim::Group& group_called(const Compiled& compiled, std::string_view name) {
  return compiled.scenario.map.groups.at(role_called(compiled, name));
}

// With the gun of each that is not as its ruleset has it.
std::string units_in(const Compiled& compiled, const sim::Group& group) {
  std::vector<std::string> names;
  for (const sim::UnitTypeId id : group.units) {
    const sim::UnitType& type = compiled.scenario.rules[id];
    const std::size_t mark = type.name.find(variant_mark);
    names.push_back(mark == std::string::npos
                        ? type.name
                        : type.name.substr(0, mark + 1) + compiled.scenario.rules[type.weapons[0]].name);
  }
  return fmt::format("{}", fmt::join(names, " "));
}

MatchSettings asking_for(std::initializer_list<std::pair<const char*, const char*>> options = {},
                         int players = 1) {
  MatchSettings settings;
  settings.set_mission("Sample");
  settings.set_seed(1);
  for (int seat = 0; seat < players; ++seat) settings.add_seats()->set_player("human");
  for (const auto& [name, value] : options) {
    muster::v1::PlayerOption& option = *settings.add_options();
    option.set_name(name);
    option.set_value(value);
  }
  return settings;
}

const Frontline& sample_game() {
  static const Frontline game(with_every_key());
  return game;
}

v1::Briefing briefing_in(const Launch& launch) {
  v1::Briefing briefing;
  EXPECT_TRUE(briefing.ParseFromString(launch.briefing()));
  return briefing;
}

std::vector<std::string> seats_in(const Launch& launch) {
  std::vector<std::string> seats;
  for (const auto& seat : launch.settings().seats())
    seats.push_back(fmt::format("{} {}", seat.player(), seat.team()));
  return seats;
}

TEST(MissionFormat, OfVersionOneCompilesWithEveryKey) {
  const Compiled compiled = must(compile_sample(sortie_for(2), 1, 2));
  const sim::Mission& mission = compiled.mission();
  EXPECT_EQ(mission.time_limit, 18'000);
  EXPECT_EQ(mission.time_of_day, sim::TimeOfDay::dusk);
  EXPECT_EQ(mission.figures.salvage_percent, 50);
  EXPECT_EQ(mission.objectives.size(), 10);
  EXPECT_EQ(mission.triggers.size(), 3);
  EXPECT_EQ(compiled.scenario.map.weather, sim::Weather::rain);
  EXPECT_EQ(compiled.scenario.map.neutrals.size(), 3);
  EXPECT_EQ(compiled.scenario.map.roads.at(0).back(), place(1000, 1000));
  EXPECT_EQ(mission.zones.at(1).north_west, place(1500, 0));
  // The players, the militia, the enemy and the garrison.
  EXPECT_EQ(group_called(compiled, "guns").start, 2);
  EXPECT_EQ(group_called(compiled, "depot").start, 3);
  EXPECT_EQ(mission.objectives.at(1).subject.index, 4);
  EXPECT_EQ(group_called(compiled, "boats").task.kind, sim::TaskKind::boats);
  EXPECT_TRUE(mission.roles.at(role_called(compiled, "armour")).forbid_air);

  const sim::Trigger& alarm = mission.triggers.front();
  EXPECT_THAT(alarm.subject.types, testing::Contains(mission.roster.at(1).type));
  EXPECT_EQ(alarm.actions.at(0).index, role_called(compiled, "armour"));
  EXPECT_EQ(alarm.actions.at(1).index, compiled.scenario.map.groups.size())
      << "a train's role follows the groups'";
  const sim::Message& first = mission.messages.at(mission.triggers.at(1).actions.at(0).index);
  EXPECT_EQ(first.speaker + ": " + first.text, "Base: Hurry.");
  EXPECT_THAT(sample_source().facts.counters_written, ElementsAre(10, 99));
  EXPECT_THAT(sim::misplaced_units(sim::World(compiled.scenario)), testing::IsEmpty());
}

TEST(MissionCompiler, GivesOtherForcesInTheSamePositionsForOtherSeeds) {
  std::map<std::string, int> seen;
  std::set<sim::Climate> terrains;
  std::set<std::int16_t> rolls;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const Compiled compiled = must(compile_sample(sortie_for(1), seed));
    const sim::Group& armour = group_called(compiled, "armour");
    EXPECT_EQ(armour.front.position, place(1400, 700));
    EXPECT_EQ(place_in_group(armour, 1), place_in_group(sample_source().forces[3].group, 1));
    ++seen[units_in(compiled, armour)];
    terrains.insert(compiled.mission().climate);
    rolls.insert(compiled.mission().counters[5]);
  }
  EXPECT_THAT(seen, ElementsAre(testing::Key("strider strider"), testing::Key("tank tank")));
  EXPECT_NEAR(seen["tank tank"], 80, 15);
  EXPECT_EQ(terrains.size(), 4);
  EXPECT_THAT(rolls, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
}

TEST(MissionCompiler, ScalesAndRearmsForcesByThePlayersAndTheDifficulty) {
  v1::Sortie sortie = sortie_for(3);
  sortie.set_difficulty("hard");
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Compiled compiled = must(compile_sample(sortie, seed, 3));
    seen.insert(units_in(compiled, group_called(compiled, "armour")));
    EXPECT_EQ(compiled.mission().enemy_forces, 7);
  }
  EXPECT_THAT(seen, ElementsAre("strider strider", "tank tank scout_car scout_car",
                                "tank:heavy_cannon tank:heavy_cannon"));
}

TEST(MissionCompiler, LeavesOutWhatRefersToAGroupThatIsLeftOut) {
  v1::Sortie sortie = sortie_for(1);
  sortie.set_terrain("desert");
  std::set<bool> flown;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Compiled compiled = must(compile_sample(sortie, seed));
    const bool raid = compiled.mission().counters[4] < 6;
    const sim::Group& cover = group_called(compiled, "cover");
    EXPECT_EQ(cover.task.kind, raid ? sim::TaskKind::escort : sim::TaskKind::none);
    EXPECT_EQ(cover.subject.value_or(99), raid ? role_called(compiled, "raid") : 99);
    EXPECT_EQ(compiled.mission().objectives.at(6).subject.index, role_called(compiled, "trucks"));
    flown.insert(raid);
  }
  EXPECT_EQ(flown.size(), 2);
}

TEST(MissionCompiler, PicksSceneryByTheTerrain) {
  v1::Sortie sortie = sortie_for(1);
  for (const auto& [terrain, gun, tank] :
       {std::tuple{"temperate", "gun_tower", "tank"}, {"ice", "bunker", "strider"}}) {
    sortie.set_terrain(terrain);
    const Compiled compiled = must(compile_sample(sortie));
    EXPECT_EQ(units_in(compiled, group_called(compiled, "")), gun);
    EXPECT_EQ(group_called(compiled, "").task.kind, sim::TaskKind::fortification);
    EXPECT_EQ(units_in(compiled, group_called(compiled, "picket")), tank);
    EXPECT_TRUE(compiled.mission().roles.at(role_called(compiled, "picket")).dug_in);
  }
}

TEST(MissionLaunch, IsTheSameForTheSameSourceCountersAndSeed) {
  const Launch launch = must(sample_game().prepare(asking_for({{"counter.losses", "-5"}})));
  EXPECT_EQ(must(Frontline(with_every_key()).prepare(launch.settings())).SerializeAsString(),
            launch.SerializeAsString());
  // A peer that has never seen the mission.
  const auto simulation = must(Frontline{}.launch(launch));
  EXPECT_EQ(simulation->checksum(), must(sample_game().launch(launch))->checksum());
  const sim::Counters& counters = world_of(*simulation).scenario().mission.value().counters;
  EXPECT_THAT(std::vector(counters.begin(), counters.begin() + 4), ElementsAre(0, 99, 0, 1));
  EXPECT_EQ(counters[99], -5);
}

TEST(MissionLaunch, HasABuildingWreckedByACounter) {
  const auto depots = [](const char* counter) {
    const Launch launch = must(sample_game().prepare(asking_for({{"counter.depot_down", counter}})));
    const sim::World world(must(scenario_of(launch)));
    const sim::UnitTypeId depot = world.scenario().rules.find_type("fuel_depot").value();
    const v1::Briefing briefing = briefing_in(launch);
    return fmt::format("{} standing, {} wrecked; {} {}", std::ranges::count(world.state().units.type, depot),
                       std::ranges::count(world.state().wrecks.type, depot),
                       fmt::join(briefing.paragraphs(), " "), briefing.objectives(0).text());
  };
  EXPECT_EQ(depots("0"), "1 standing, 0 wrecked; Two lines, one paragraph. Burn the depot");
  EXPECT_EQ(depots("1"),
            "0 standing, 1 wrecked; Two lines, one paragraph. The depot is gone. Damage the garrison");
}

TEST(MissionLaunch, TakesTheRoomsOptionsInASingleMissionAndTheSortiesInACampaign) {
  const MatchSettings settings = asking_for({{"Time", "NIGHT"},
                                             {"difficulty", "easy"},
                                             {"terrain", "urban"},
                                             {"ammunition", "endless"},
                                             {"invulnerable", "yes"}});
  const Launch single = must(sample_game().prepare(settings));
  sim::Mission mission = must(scenario_of(single)).mission.value();
  EXPECT_EQ(std::tie(mission.difficulty, mission.climate, mission.time_of_day),
            std::tuple(sim::Difficulty::easy, sim::Climate::urban, sim::TimeOfDay::night));
  EXPECT_EQ(std::tie(mission.cheats.ammunition, mission.cheats.power, mission.cheats.invulnerability),
            std::tuple(true, false, true));
  EXPECT_EQ(briefing_in(single).options(0).chosen(), "easy");

  v1::Sortie sortie = sortie_for(1);
  sortie.set_node(3);
  sortie.set_step(2);
  sortie.set_difficulty("mega");
  sortie.set_terrain("ice");
  sortie.mutable_counters()->Resize(sim::counter_count, 77);
  sortie.mutable_roster(0)->set_damage(30);
  const Launch in_campaign = must(prepare_sortie(sample_files(), settings, sortie));
  mission = must(scenario_of(in_campaign)).mission.value();
  EXPECT_EQ(std::tie(mission.difficulty, mission.climate, mission.time_of_day),
            std::tuple(sim::Difficulty::mega, sim::Climate::ice, sim::TimeOfDay::dusk));
  EXPECT_FALSE(mission.cheats.ammunition || mission.cheats.invulnerability);
  const auto a_roll = testing::Lt(roll_sides);
  EXPECT_THAT(std::vector(mission.counters.begin(), mission.counters.begin() + 8),
              ElementsAre(77, 3, 2, 1, a_roll, a_roll, a_roll, 77));
  EXPECT_EQ(mission.roster.at(0).health_percent, 70);
  EXPECT_EQ(in_campaign.settings().options_size() + briefing_in(in_campaign).options_size(), 0);

  sortie.set_endless_power(true);
  EXPECT_EQ(error_of(prepare_sortie(sample_files(), settings, sortie)), "a campaign allows no cheats");
}

TEST(MissionLaunch, RefusesOptionsThatMakeNoSense) {
  const auto refusal = [](const char* name, const char* value) {
    return error_of(sample_game().prepare(asking_for({{name, value}})));
  };
  EXPECT_EQ(refusal("dificulty", "hard"), "a mission has no option 'dificulty'; did you mean 'difficulty'?");
  EXPECT_EQ(refusal("terrain", "dessert"), "the option terrain cannot be 'dessert'; did you mean 'desert'?");
  EXPECT_EQ(refusal("counter.loses", "1"),
            "the mission has no counter 'loses' to set; did you mean 'losses'?");
  EXPECT_EQ(refusal("counter.100", "1"), "counters 7 to 99 can be set, and not 100");
  EXPECT_THAT(refusal("counter.7", "32768"), HasSubstr("from -32768 to 32767"));
}

TEST(MissionLaunch, CompletesSettingsThatComeBackChanged) {
  MatchSettings settings = asking_for({}, 0);
  Launch launch = must(sample_game().prepare(settings));
  EXPECT_THAT(seats_in(launch), ElementsAre("builtin 0", "side 0", "side 1", "side:hard 1"));
  EXPECT_EQ(launch.settings().seats(2).name(), "The Combine");

  settings = launch.settings();
  settings.add_seats()->set_player("human");
  launch = must(sample_game().prepare(settings));
  EXPECT_THAT(seats_in(launch), ElementsAre("builtin 0", "human 0", "side 0", "side 1", "side:hard 1"));

  settings = launch.settings();
  settings.clear_mission();
  settings.set_map("duel");
  launch = must(sample_game().prepare(settings));
  EXPECT_THAT(seats_in(launch), ElementsAre("builtin 0", "human 1"));
  EXPECT_EQ(launch.settings().rules(), "standard");

  settings = launch.settings();
  settings.set_mission("sample");
  EXPECT_EQ(seats_in(must(sample_game().prepare(settings))).at(1), "human 0");
  EXPECT_THAT(error_of(sample_game().prepare(asking_for({}, 4))), HasSubstr("at most 3 players"));
}

TEST(MissionLaunch, BuildsAPlayersMachineWithinWhatIsOnOffer) {
  const auto with = [](const char* chassis, std::initializer_list<const char*> weapons) {
    v1::Loadout loadout;
    loadout.set_chassis(chassis);
    for (const char* weapon : weapons) loadout.add_weapons(weapon);
    MatchSettings settings = asking_for();
    settings.mutable_seats(0)->set_data(loadout.SerializeAsString());
    return sample_game().prepare(settings);
  };
  const sim::Scenario scenario = must(scenario_of(must(with("lancer", {"", "mortar", "flak"}))));
  const std::vector<sim::Member>& roster = scenario.mission.value().roster;
  const sim::UnitType& machine = scenario.rules[roster.at(0).type];
  EXPECT_TRUE(machine.commander);
  EXPECT_EQ(machine.weapons[0], sim::WeaponId::none);
  EXPECT_EQ(scenario.rules[machine.weapons[1]].name, "mortar");
  EXPECT_EQ(scenario.rules[machine.weapons[2]].name, "flak");
  EXPECT_FALSE(scenario.rules[roster.at(1).type].commander);
  EXPECT_THAT(error_of(with("bastion", {})), HasSubstr("there is no chassis 'bastion' to be had"));
  EXPECT_THAT(error_of(with("ballista", {})), HasSubstr("this mission allows 1500"));
  EXPECT_THAT(error_of(with("lancer", {"flak", "", ""})), HasSubstr("does not fit"));
  EXPECT_THAT(error_of(with("lancer", {"cannon"})), HasSubstr("has 3 mounts, and the loadout fills 1"));
}

TEST(MissionLaunch, BriefsOnlyWhatIsLabelled) {
  const Launch launch = must(sample_game().prepare(asking_for({{"counter.depot_down", "0"}})));
  const v1::Briefing::Sketch sketch = briefing_in(launch).sketch();
  std::vector<std::string> marks;
  for (const auto& mark : sketch.marks()) {
    if (mark.kind() != "objective")
      marks.push_back(fmt::format("{} {} {}", mark.kind(), mark.label(), fmt::join(mark.points(), ",")));
  }
  EXPECT_THAT(marks, ElementsAre("start Start 300,300", "area Ford 1000,1000", "threat Depot 1700,400"));
  ASSERT_EQ(sketch.heights().size(), 64 * 64);
  EXPECT_EQ(sketch.heights()[(1750 / 32 * 64) + (600 / 32)], 0) << "the lake";
  EXPECT_NE(sketch.heights().front(), 0);
}

TEST(MissionLaunch, IsRefusedIfItWasTamperedWith) {
  const Launch sound = must(sample_game().prepare(asking_for()));
  const auto refusal = [&](const auto& tamper) {
    Launch launch = sound;
    tamper(launch);
    return error_of(compile_launch(sample_source(), launch));
  };
  EXPECT_THAT(refusal([](Launch& launch) { launch.mutable_content()->RemoveLast(); }),
              HasSubstr("does not carry its sortie"));
  EXPECT_THAT(refusal([](Launch& launch) { launch.mutable_content()->rbegin()->set_data("\xFF"); }),
              HasSubstr("cannot be read"));
  EXPECT_THAT(refusal([](Launch& launch) { launch.mutable_settings()->mutable_seats()->RemoveLast(); }),
              HasSubstr("seats are not those"));
  EXPECT_THAT(refusal([](Launch& launch) { launch.mutable_settings()->clear_seats(); }),
              HasSubstr("at least one"));

  const auto of_sortie = [](const auto& tamper) {
    v1::Sortie sortie = sortie_for(1);
    tamper(sortie);
    return error_of(compile_sample(sortie));
  };
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.set_format(2); }), HasSubstr("upgrade"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.mutable_counters()->Resize(101, 0); }),
              HasSubstr("101 counters"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.add_counters(40'000); }), HasSubstr("over 16 bits"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.set_terrain("lava"); }), HasSubstr("is no terrain"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.mutable_roster(0)->set_seat(1); }),
              HasSubstr("no player's"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.mutable_roster(0)->clear_seat(); }),
              HasSubstr("one commander"));
  EXPECT_THAT(of_sortie([](v1::Sortie& sortie) { sortie.mutable_roster(0)->set_wounds(100); }),
              HasSubstr("no state to fight"));
}

TEST(MissionResultMessage, SaysHowItEnded) {
  const auto simulation = must(sample_game().launch(must(sample_game().prepare(asking_for()))));
  const Bytes resignation = sample_game().surrender();
  simulation->step(std::array{protocol::OrderView{Seat{0}, resignation}});
  while (!simulation->decided() && simulation->tick() < 300) simulation->step({});
  v1::MissionResult result;
  ASSERT_TRUE(result.ParseFromString(simulation->standing().outcome()));
  EXPECT_EQ(result.outcome(), v1::MissionResult::OUTCOME_FAILURE);
  EXPECT_EQ(result.reason(), "The players withdrew");
  EXPECT_EQ(result.counters_size(), 100);
  EXPECT_EQ(result.objectives_size(), 9) << "one stayed hidden";
  EXPECT_TRUE(result.roster(0).has_seat());
  EXPECT_FALSE(result.roster(1).has_seat());
}

TEST(MissionPlan, DrawsAreasAndRoutesOverTheLaunch) {
  const Compiled compiled = must(compile_sample(sortie_for(1)));
  const sim::World world(compiled.scenario);
  const Painter painter(compiled.scenario.map, world.terrain(), 256);
  const Canvas bare = painter.picture(compiled.scenario, world.state());
  const Canvas plan =
      draw_plan(painter, compiled.scenario, world.state(), {Names(compiled.forces.size()), {"", ""}});
  const auto drawn_at = [&](int x, int z) { return plan.at(x / 8, z / 8) != bare.at(x / 8, z / 8); };
  EXPECT_TRUE(drawn_at(1200, 1000)) << "the crossing's edge";
  EXPECT_TRUE(drawn_at(600, 1750)) << "the boats' route";
  EXPECT_FALSE(drawn_at(1300, 1900));
}

TEST(MissionCondition, BindsAndTighterThanOr) {
  const auto holds = [](std::string_view text) {
    Situation situation;
    situation[Variable{7}] = -2;
    situation[Variable::difficulty] = 2;
    return must(Condition::parse(text, {{"debt", 7}, {"gone", 8}})).holds(situation);
  };
  for (const char* text : {"debt", "not gone", "debt=-2", "Debt == -2", "debt<0", "debt <= -2",
                           "difficulty > normal", "not debt > -2", "debt or gone and gone", "true"})
    EXPECT_TRUE(holds(text)) << text;
  for (const char* text : {"gone", "debt != -2", "debt >= -1", "difficulty < hard", "debt and gone",
                           "gone and debt or gone", "false"})
    EXPECT_FALSE(holds(text)) << text;
}

// A sound mission of these lines. A case replaces the line of a key, or adds its own at the end.
std::string faults_with(const std::string& changes) {
  std::string text;
  for (const std::string line :
       {"format: 1", "title: T", "counters: { won: 7 }", "start: { at: [200, 200] }",
        "ground: { sectors: { east: 2, south: 2 }, roads: [[[0, 500], [300, 500]]], rails: [[[20, 900], [80, "
        "900]]], "
        "landforms: [{ level: -40, at: [700, 0], to: [700, 1024], radius: 60, slope: 60 }] }",
        "areas: { zone: { at: [300, 300], radius: 50 } }", "actors: { hut: { unit: house, at: [400, 400] } }",
        "objectives: { win: { text: Win, destroy: hut } }"}) {
    if (("\n" + changes).find("\n" + line.substr(0, line.find(':') + 1)) == std::string::npos)
      text += line + "\n";
  }
  Faults faults;
  if (const auto source = read_text(text + changes, faults))
    inspect(*source, sim::Terrain(source->ground, source->rules), faults);
  return faults.empty() ? "" : error_of(faults.verdict());
}

TEST(MissionFaults, NameTheFileTheLineAndTheKey) {
  EXPECT_EQ(
      faults_with("ground: duel\nstart: { at: [600, 600] }\nactors: { hut: { unit: tank, at: [600, 700] } }"),
      "");
  EXPECT_EQ(faults_with("groups:\n  pair:\n    units: { tnk: 2 }\n    at: [9, 2000]\n    wait: true"),
            "m.yaml:11: groups.pair.units.tnk: is not a unit type; did you mean 'tank'?\n"
            "m.yaml:12: groups.pair.at[1]: expected a number from 0 to 1024, found '2000'\n"
            "m.yaml:13: groups.pair.wait: unknown key; did you mean 'waits'?");
}

TEST(MissionFaults, AreEachFound) {
  const auto group = [](const char* keys) {
    return fmt::format("groups: {{ g: {{ at: [400, 200], {} }} }}", keys);
  };
  const auto trigger = [](const char* keys) { return fmt::format("triggers: {{ t: {{ {} }} }}", keys); };
  const auto objective = [](const char* keys) {
    return fmt::format("objectives: {{ o: {{ text: O, {} }} }}", keys);
  };
  const std::vector<std::pair<std::string, const char*>> cases{
      {"rules: standard", "rules: 'standard' has no 'missions' section"},
      {"ground: dual", "ground: there is no map named 'dual'"},
      {"briefing: [Mind this: a colon]", "briefing[0].mind this: unknown key"},
      {"briefing: " + std::string(1001, 'x'), "is 1001 bytes long"},
      {"counters: { won: 100 }", "counters.won: expected a number from 7 to 99"},
      {"counters: { a: 7, b: 7 }", "counters.b: has the same number as 'a'"},
      {"counters: { roll1: 7 }", "already means something in a condition"},
      {"start: { at: nowhere }", "start.at: 'nowhere' is not defined"},
      {"start: { at: [10, 10] }", "too near the map's edge"},
      {"start: { at: [700, 200] }", "start.at: a machine at"},
      {"start: { at: [200, 200], roster: [lancr] }", "did you mean 'lancer'?"},
      {"areas: { zone: { from: [1, 1], to: [1, 9] } }", "must differ from 'from'"},
      {"sides: { enemy: { ally: true } }", "no other side to be against"},
      {"sides: { hut: {} }", "'hut' is already the name of"},
      {"territory: [{ side: neutral, from: [0, 0], to: [9, 9] }]", "what nobody holds is neutral"},
      {group("units: { tank: 1 }, when: wan"), "when: 'wan' is not under 'counters'; did you mean 'won'?"},
      {group("units: { tank: 1 }, when: roll1 = 12"), "roll1 is from 0 to 11"},
      {group("units: { tank: 1 }, when: terrain = ise"), "did you mean 'ice'?"},
      {group("units: { tank: 1 }, when: won won"), "expected 'and', 'or'"},
      {group("units: { tank: 1 }, when: won and"), "expected a counter's name"},
      {group("units: { tank: 1 }, side: enemi"), "did you mean 'enemy'?"},
      {group("units: { tank: 1 }, route: beat"), "route: 'beat' is not defined"},
      {group("units: { tank: 1 }, loop: true"), "means nothing without a 'task'"},
      {group("units: { tank: 1 }, task: sweep"), "'sweep' is not a task that 'tank' can take"},
      {group("units: { tank: 1 }, route: [[900, 200]]"), "'tank' has no way to its waypoint at (900, 200)"},
      {group("units: { tank: 1 }, route: [[9, 9]], dug_in: true"), "what is dug in"},
      {group("units: { tank: 1 }, side: neutral, waits: true"), "is not for a neutral"},
      {group("units: { tank: 1 }, weapons: { secondary: mortar }"), "is not a slot in which"},
      {group("units: { tank: 1 }, weapons: { gun: bombs }"), "only an aircraft can drop"},
      {group("units: { tank: 1 }, per_player: { tank: 4 }"), "puts some of the group off the map"},
      {group("units: { tank: 2 }, per_player: { tank: 21 }"), "are more than 64"},
      {group("units: { fighter: 1 }, route: [[9, 9]]"), "needs a 'task'"},
      {group("units: { fighter: 1 }, task: sweep, route: [{ at: [9, 9], battle: true }]"),
       "has a battle waypoint"},
      {group("units: { fighter: 1 }, task: strike, subject: hut"), "must be of the other team"},
      {group("units: { locomotive: 1 }"), "rail: is missing, and 'locomotive' needs it"},
      {group("one_of: [{ units: { tank: 1 } }, { units: { destroyer: 1 }, when: won }]"),
       "'destroyer' at (400, 200) needs deep water"},
      {"groups: { g: { rail: 0, units: { locomotive: 1, gun_wagon: 1 } } }", "is shorter than the 64 u"},
      {"groups: { g: { rail: 0, units: { gun_wagon: 1 } } }", "its locomotive first"},
      {"scenery: [{ kind: gun, at: [700, 200] }]",
       "scenery[0]: 'gun_tower' at (700, 200) needs dry, even ground"},
      {"scenery: [{ kind: gun, at: [100, 500] }]", "stands on a road or a rail"},
      {"scenery: [{ kind: flak, at: [410, 400], when: won > 3 }]", "overlaps actors.hut when won = 4"},
      {"scenery: [{ kind: laser, at: [9, 9], range: 5 }]", "is not for this kind of marker"},
      {trigger("do: { say: Hello }"), "needs exactly one of: enters, after, counter"},
      {trigger("enters: zome, do: { say: Hello }"), "did you mean 'zone'?"},
      {trigger("enters: zone, category: armor, do: { say: Hello }"), "did you mean 'armour'?"},
      {trigger("after: 1, who: hut, do: { say: Hello }"), "only goes with 'enters'"},
      {trigger("after: 1, do: { wake: hut }"), "'hut' does not wait"},
      {trigger("after: 1, do: { expose: hut }"), "'hut' is not protected"},
      {trigger("after: 1, do: { demolish: [hat] }"), "do.demolish[0]: 'hat' is not defined"},
      {trigger("after: 1, do: { set: { node: 1 } }"), "can only be read"},
      {trigger("after: 1, do: { add: { won: 40000 } }"), "from -32768 to 32767"},
      {trigger("after: 1, do: { assign: win }"), "give it 'hidden: true'"},
      {objective("destroy: hut, hidden: true"), "no action assigns it"},
      {objective("destroy: hut, count: 2"), "may have only 1 such units"},
      {objective("destroy: hut, percent: 2"), "does not go with 'destroy'"},
      {objective("finish_route: hut"), "a group that has a route"},
      {objective("keep_waiting: hut"), "a group that waits"},
      {objective("keep_safe: hut"), "have no goal that is neither optional nor hidden"},
      {"actors: { hut: { unit: house, at: [400, 400], when: players < 4 or won } }",
       "nor hidden when won = 0 and players = 4"},
  };
  EXPECT_EQ(
      faults_with(
          "scenery: [{ kind: gun, at: [99, 99], when: won }, { kind: gun, at: [99, 99], when: not won }]"),
      "");
  for (const auto& [changes, expected] : cases)
    EXPECT_THAT(faults_with(changes), HasSubstr(expected)) << changes;
}

TEST(MissionFaults, AreFoundInTheRulesetsSection) {
  const auto faults_of = [](const char* section) {
    Faults faults;
    read_ruleset({"r.yaml", fmt::format("format: 1\nextends: missions\nmissions: {{ {} }}", section)},
                 sample_files(), faults);
    return error_of(faults.verdict());
  };
  const std::string faults = faults_of(
      "weapons: { canon: { slot: gun, price: 1 }, flak: { slot: secondary } }, figures: { poll_interval: 0 "
      "}, "
      "chassis: { fighter: { price: 1, mounts: [{ slot: gun, stock: cannon }, { slot: gun }] } }, "
      "scenery: { gun: { ally: gunship } }");
  for (const char* expected :
       {"did you mean 'cannon'?", "cannot hit the ground", "at least a tick", "too large for this mount",
        "is one too many", "a ground unit or a helicopter", "a structure or a ground unit"})
    EXPECT_THAT(faults, HasSubstr(expected));
}

// Under the sanitizers, this also shows that the reader touches nothing that a fault left unset.
RC_GTEST_PROP(MissionFaults, OrALaunchAreAllThatADamagedFileGives, ()) {
  std::string text = every_key();
  const std::size_t from =
      text.find(": ", *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size() - 20))) + 2;
  const std::string value = *rc::gen::element<std::string>("0", "-1", "64", "2048", "~", "[]", "{}",
                                                           "players", "neutral", "train", "yard", "true");
  text.replace(from, text.find_first_of(",}\n", from) - from, value);
  Faults faults;
  const auto source = read_text(text, faults);
  RC_ASSERT(source.has_value() == faults.empty());
  if (source) RC_ASSERT(compile(*source, sortie_for(1), std::vector<sim::SeatSetup>(1), 1).has_value());
}

}  // namespace
}  // namespace muster::frontline::mission
