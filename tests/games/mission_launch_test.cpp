// From a mission's source to its launch.
#include <map>
#include <set>
#include <string>
#include <tuple>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "games/frontline/picture/plan.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/mission/check.hpp"
#include "sim/world.hpp"
#include "tests/games/sample_mission.hpp"
#include "tests/games/shipped.hpp"

namespace muster::frontline::mission {
namespace {

using muster::v1::Launch;
using muster::v1::MatchSettings;
using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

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
    muster::v1::Option& option = *settings.add_options();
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
  EXPECT_NE(sim::World(compiled.scenario).member(0), sim::UnitHandle{});
}

TEST(MissionCompiler, MarksTheWeaponsThatTheEquipmentLacks) {
  const Compiled compiled = must(compile_sample(sortie_for(2), 1, 2));
  std::set<std::string> unmountable;
  for (const sim::WeaponId weapon : compiled.mission().unmountable)
    unmountable.insert(compiled.scenario.rules[weapon].name);
  EXPECT_TRUE(unmountable.contains("naval_gun"));
  EXPECT_FALSE(unmountable.contains("cannon"));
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

}  // namespace
}  // namespace muster::frontline::mission
