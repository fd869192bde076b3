// Saving and loading a mission, and refusing one that is unsound.
#include <set>

#include <gmock/gmock.h>

#include "sim/mission/check.hpp"
#include "sim/state/checksum.hpp"
#include "sim/state/diff.hpp"
#include "sim/state/invariants.hpp"
#include "sim/state/snapshot.hpp"
#include "tests/sim/mission_scene.hpp"
#include "tests/sim/random_match.hpp"

namespace muster::sim::test {
namespace {

// Of the three groups and the train of varied_scenario().
Subject any_subject(Random& random) {
  const auto below = [&](std::int32_t bound) { return static_cast<std::uint32_t>(random.below(bound)); };
  const auto kind = static_cast<Subject::Kind>(below(7));
  const std::uint32_t index = below(kind == Subject::Kind::group ? 4 : 2);
  return {kind, index, below(3)};
}

Actions any_actions(Random& random) {
  Actions actions;
  for (int n = 0; n < 2; ++n) {
    const auto kind = static_cast<Action::Kind>(random.below(7));
    actions.push_back({kind, static_cast<std::uint32_t>(random.below(4)), 1});
  }
  return actions;
}

// One or two players, every kind of role, trigger, action, objective and marker, and an end after 40 s.
Scenario varied_mission(std::uint64_t seed) {
  Scenario scenario = varied_scenario(seed);
  Random random{seed};
  const auto coin = [&] { return random.below(2) == 0; };
  Mission& mission = scenario.mission.emplace();
  mission.players = seed % 2 == 0 ? 1 : 2;
  mission.sides.resize(3 - mission.players);
  for (const SeatId seat : {red, blue, green})
    scenario.seats[index_of(seat)].team = mission.is_player(seat) ? players_team : TeamId{1};
  mission.roster = {{"One", red, type::commander, {at(100, 100), {}}},
                    {"Two", red, type::tank, {at(1000, 400), {}}, 90, 10}};
  mission.climate = static_cast<Climate>(seed % 4);
  mission.cheats = {coin(), coin(), false};
  mission.messages.resize(4);
  mission.markers = {{Marker::Kind::recon, green, at(300, 300), u(400)},
                     {Marker::Kind::laser, red, at(1200, 700)},
                     {Marker::Kind::laser, green, at(200, 700)}};
  for (std::uint32_t n = 0; n < 4; ++n) {
    mission.roles.push_back({coin(), {}, n < 2 && coin(), coin(), coin(), coin()});
    mission.zones.push_back({.centre = {u(random.below(1400)), u(random.below(1400))}, .radius = u(300)});
  }
  for (std::uint32_t n = 0; n < 9; ++n) {
    mission.triggers.push_back({static_cast<Trigger::Kind>(n % 3),
                                any_subject(random),
                                {n % 4},
                                n * 100,
                                n % 4,
                                1,
                                any_actions(random)});
    mission.destruction_actions.push_back({any_subject(random), coin(), any_actions(random)});
    const auto kind = static_cast<Objective::Kind>(n);
    mission.objectives.push_back({.kind = kind,
                                  .required = false,
                                  .assigned = n >= 3,
                                  .subject = kind == Objective::Kind::keep_waiting
                                                 ? Subject{Subject::Kind::group}
                                                 : any_subject(random),
                                  .zones = {n % 4, 1},
                                  .count = random.below(3),
                                  .time = seconds(20),
                                  .on_met = any_actions(random),
                                  .on_failed = any_actions(random)});
  }
  mission.objectives.push_back({.kind = Objective::Kind::hold_out, .time = seconds(40)});
  mission.time_limit = seconds(40);
  return scenario;
}

TEST(MissionState, SavedAndLoadedAtAnyMomentGoesOnAlikeAndBreaksNoInvariant) {
  std::set<ObjectiveStatus> statuses;
  std::size_t transmissions = 0;
  for (std::uint64_t seed = 0; seed < seed_count(2); ++seed) {
    const Scenario scenario = varied_mission(seed);
    ASSERT_EQ(fault_in_mission(scenario), std::nullopt);
    World unbroken = populated(scenario);
    World resumed = populated(scenario);
    Random random{~seed};
    for (Tick tick = 0; tick < seconds(46); ++tick) {
      // A trigger leaves its groups called or doomed for just one tick.
      if (tick % 100 == 0 || random.below(200) == 0) {
        resumed = World(scenario);
        const auto loaded = resumed.load(read_snapshot(write_snapshot(unbroken.state())).value());
        ASSERT_TRUE(loaded) << "seed " << seed << ", tick " << tick << ": " << loaded.error();
      }
      const std::vector<Order> orders = random_orders(unbroken, random);
      unbroken.step(orders);
      resumed.step(orders);
      ASSERT_EQ(checksum(resumed.state()), checksum(unbroken.state()))
          << "seed " << seed << ", tick " << tick << ": " << diff(resumed.state(), unbroken.state(), 1).at(0);
    }
    const MissionResult result = result_of(unbroken);
    EXPECT_EQ(unbroken.state().globals.phase, Phase::decided);
    EXPECT_EQ(result_of(resumed), result);
    statuses.insert(result.objectives.begin(), result.objectives.end());
    transmissions += unbroken.state().mission.radio.size();
  }
  EXPECT_THAT(statuses, testing::IsSupersetOf({ObjectiveStatus::met, ObjectiveStatus::failed}));
  EXPECT_GT(transmissions, 0U);
}

TEST(MissionState, IsInTheChecksumAndTheDiff) {
  MissionScene scene;
  State other = scene.state();
  other.mission.counters.value[7] = -3;
  EXPECT_NE(checksum(other), checksum(scene.state()));
  EXPECT_THAT(diff(scene.state(), other, 10), testing::ElementsAre("counters[7].value: 0 here, -3 there"));
}

TEST(MissionState, ThatIsUnsoundIsRefusedByNameAndTheOldOneKept) {
  MissionScene scene;
  scene.add_group(blue, {type::dummy}, at(1500, 1500));
  scene.mission().messages.resize(1);
  scene.at_tick(1, {{Action::Kind::say, 0}});
  scene.run(5);
  const std::uint64_t before = checksum(scene.state());
  const auto fault_after = [&](const std::function<void(MissionProgress&)>& damage) {
    State state = scene.state();
    damage(state.mission);
    const auto loaded = scene.world().load(read_snapshot(write_snapshot(state)).value());
    EXPECT_EQ(checksum(scene.state()), before);
    return loaded ? "" : loaded.error();
  };
  using P = MissionProgress;
  const std::vector<std::pair<std::string, std::vector<std::function<void(P&)>>>> cases{
      {"a table's columns differ in length", {[](P& p) { p.groups.doomed.clear(); }}},
      {"the mission's tables do not fit the mission",
       {[](P& p) { p = {}; }, [](P& p) { p.counters.value.pop_back(); }, [](P& p) { p.parts = {}; },
        [](P& p) { p.groups = {}; }, [](P& p) { p.triggers = {}; }, [](P& p) { p.objectives = {}; },
        [](P& p) { p.crews = {}; }, [](P& p) { set_rows(p.tags, 1); }, [](P& p) { p.losses = {}; },
        [](P& p) { set_rows(p.radio, max_radio_log + 1); }}},
      {"the mission's outcome is not one that it could have",
       {[](P& p) { p.verdict.outcome[0] = MissionOutcome{7}; }, [](P& p) { p.verdict.since[0] = 6; }}},
      {"a part in the mission is not one unit's",
       {[](P& p) { p.parts.unit[0] = p.parts.unit[1]; }, [](P& p) { p.parts.unit[0].raw += 500; }}},
      {"a group's stage is unknown", {[](P& p) { p.groups.stage[0] = Stage{3}; }}},
      {"an objective is out of range",
       {[](P& p) { p.objectives.status[0] = ObjectiveStatus{4}; }, [](P& p) { p.objectives.since[0] = 6; },
        [](P& p) { p.objectives.zones_reached[0] = 2; }, [](P& p) { --p.objectives.lost[0]; },
        [](P& p) { --p.objectives.lost_health[0]; }}},
      {"a crew's health is out of range",
       {[](P& p) { ++p.crews.health[0]; }, [](P& p) { p.crews.hull_left[0] = -1; }}},
      {"a radio message is unknown, or yet to be sent",
       {[](P& p) { p.radio.message[0] = 1; }, [](P& p) { p.radio.tick[0] = 6; }}},
      {"the mission's losses are out of range", {[](P& p) { --p.losses.enemy[0]; }}}};
  for (const auto& [fault, damages] : cases) {
    for (const auto& damage : damages) EXPECT_EQ(fault_after(damage), fault);
  }

  State ended_early = scene.state();
  ended_early.globals.phase = Phase::decided;
  EXPECT_EQ(broken_invariant(scene.world().scenario(), ended_early),
            "the mission's outcome is not one that it could have");
  Scenario skirmish = scene.world().scenario();
  skirmish.mission.reset();
  EXPECT_EQ(broken_invariant(skirmish, scene.state()), "the match has no mission");
}

TEST(MissionCheck, NamesThePartThatAWorldCannotBeMadeOf) {
  MissionScene scene;
  const Subject group = scene.add_group(blue, {type::dummy}, at(1500, 1500));
  EXPECT_EQ(fault_in_mission(scene.scenario()), std::nullopt);
  using M = Mission;
  const std::vector<std::pair<std::string, std::function<void(M&)>>> cases{
      {"its seats", [](M& m) { m.sides.clear(); }},
      {"its roles", [](M& m) { m.roles[0].health_percent = {50, 50}; }},
      {"its roster is out", [](M& m) { m.roster[0].seat = blue; }},
      {"its roster has no commander", [](M& m) { m.roster[0].type = type::tank; }},
      {"its areas", [](M& m) { m.zones.resize(1); }},
      {"its markers", [](M& m) { m.markers = {{Marker::Kind::recon, green}}; }},
      {"its triggers", [](M& m) { m.triggers = {{.zones = {0}}}; }},
      {"its triggers", [](M& m) { m.triggers = {{.actions = {add_one_to(100)}}}; }},
      {"its destruction actions", [](M& m) { m.destruction_actions = {{{Subject::Kind::unit, 0, 1}}}; }},
      {"its objectives",
       [&](M& m) { m.objectives[0] = {.kind = Objective::Kind::finish_route, .subject = group}; }},
      {"it has no required goal", [](M& m) { m.objectives[0].kind = Objective::Kind::keep_safe; }},
      {"its figures", [](M& m) { m.figures.poll_interval = 0; }}};
  for (const auto& [fault, damage] : cases) {
    Scenario scenario = scene.scenario();
    damage(*scenario.mission);
    EXPECT_THAT(fault_in_mission(scenario).value_or(""), testing::StartsWith(fault));
  }
}

}  // namespace
}  // namespace muster::sim::test
