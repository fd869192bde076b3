// The built-in campaign. scripts/check-campaign plays all of it.
#include <algorithm>

#include <gmock/gmock.h>

#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/campaign/quartermaster.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/files.hpp"
#include "sim/mission/result.hpp"
#include "sim/world.hpp"
#include "tests/games/career_rig.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::frontline {
namespace {

using test::must;
using testing::ElementsAre;

CareerRig thaw(const std::string& battle_set = "") {
  static const CareerRig server;
  CareerRig rig = server;
  must(rig.begin("", battle_set));
  return rig;
}

// With the autopilot in the one player's seat, at the level that tries optional objectives.
void play_next_mission(CareerRig& rig) {
  const auto simulation = must(rig.game->launch(must(rig.prepare())));
  const auto pilot = must(simulation->make_computer(Seat{0}, "builtin:hard"));
  while (!simulation->decided()) {
    const std::vector<Bytes> payloads = pilot->think();
    std::vector<protocol::OrderView> orders;
    orders.reserve(payloads.size());
    for (const Bytes& payload : payloads) orders.push_back({Seat{0}, payload});
    simulation->step(orders);
  }
  must(rig.conclude(protocol::parse<v1::MissionResult>(simulation->standing().outcome()).value()));
}

std::vector<std::string> wrecks_at_launch(const CareerRig& rig) {
  const sim::World world(must(scenario_of(must(rig.prepare()))));
  std::vector<std::string> names;
  for (const sim::UnitTypeId type : world.state().wrecks.type)
    names.push_back(world.scenario().rules.unit_types[index_of(type)].name);
  return names;
}

TEST(Thaw, TheMastThatFallsInTheFirstMissionLiesWreckedInTheSecond) {
  CareerRig spared = thaw();
  spared.follow({0});
  EXPECT_THAT(wrecks_at_launch(spared), ElementsAre());

  CareerRig rig = thaw();
  play_next_mission(rig);
  EXPECT_EQ(rig.details().path(0).outcome(), v1::MissionResult::OUTCOME_SUCCESS);
  EXPECT_EQ(rig.details().mission(), "dyke-road");
  EXPECT_THAT(wrecks_at_launch(rig), ElementsAre("radio_mast"));
}

TEST(Thaw, TheAutopilotWinsTheShortBattleSet) {
  CareerRig rig = thaw("short");
  while (!rig.details().mission().empty()) {
    must(rig.keep(campaign::visit_hangar(*rig.game->campaigns(), rig.career)));
    play_next_mission(rig);
  }
  EXPECT_EQ(rig.details().node(), "river");
}

TEST(Thaw, CanBeLostInFourPlaces) {
  EXPECT_THAT(thaw().follow({0, 4, 4}), ElementsAre("first-light", "dyke-road", "last-levee", "drowned"));
  EXPECT_EQ(thaw().follow({0, 0, 0, 0, 2, 4}).back(), "thirst");
  EXPECT_EQ(thaw().follow({0, 0, 0, 0, 0, 0, 0, 4}).back(), "snowbound");
  EXPECT_EQ(thaw().follow({0, 0, 0, 0, 0, 0, 2, 0, 4}).back(), "flood");
  EXPECT_EQ(thaw("long").follow(std::vector<std::uint32_t>(12, 0)).back(), "river");
}

// A mission's first tick, on which these groups are exposed and destroyed.
void demolish_at_once(sim::Scenario& scenario, const sim::Subject& subject) {
  sim::Trigger& trigger = scenario.mission->triggers.emplace_back();
  trigger.kind = sim::Trigger::Kind::time;
  const auto& groups = scenario.map.groups;
  for (std::uint32_t role = 0; role < scenario.mission->roles.size(); ++role) {
    const bool named = subject.kind == sim::Subject::Kind::side
                           ? role < groups.size() && groups[role].start == scenario.seats[subject.index].start
                           : role == subject.index;
    if (!named) continue;
    trigger.actions.push_back({sim::Action::Kind::expose, role});
    trigger.actions.push_back({sim::Action::Kind::demolish, role});
  }
}

sim::MissionOutcome outcome_within_seconds(sim::Scenario scenario) {
  sim::World world(std::move(scenario));
  for (sim::Tick tick = 0; tick < sim::in_ticks(5); ++tick) world.step({});
  return sim::result_of(world).outcome;
}

TEST(Thaw, EveryMissionIsLostWhenItsConditionIsBroken) {
  const CareerRig rig = thaw();
  const auto read =
      must(campaign::read_campaign(must(rig.game->library()->find(ContentKind::campaign, "thaw"))));
  int conditions = 0;
  for (const std::string& name : campaign::missions_of(read)) {
    muster::v1::MatchSettings settings;
    settings.set_mission(name);
    const sim::Scenario whole = must(scenario_of(must(rig.game->prepare(settings))));
    // That it ends at all if the players do nothing.
    EXPECT_GT(whole.mission->time_limit, 0) << name;
    for (const sim::Objective& objective : whole.mission->objectives) {
      if (objective.is_goal() || !objective.required) continue;
      sim::Scenario broken = whole;
      demolish_at_once(broken, objective.subject);
      EXPECT_EQ(outcome_within_seconds(std::move(broken)), sim::MissionOutcome::objective_failed)
          << name << ": " << objective.text;
      ++conditions;
    }
  }
  EXPECT_EQ(conditions, 8);
}

TEST(Thaw, ACareerOfTheFirstFormatStillOpensAndPlays) {
  CareerRig rig = thaw();
  rig.career = must(read_file(test::fixture("thaw-career-1.binpb"), protocol::mib));
  EXPECT_EQ(rig.progress().missions_played(), 1);
  EXPECT_EQ(rig.hangar().crews(0).name(), "Heron");
  EXPECT_THAT(wrecks_at_launch(rig), ElementsAre("radio_mast"));
  EXPECT_THAT(rig.follow({0}), ElementsAre("dyke-road", "sound"));
}

}  // namespace
}  // namespace muster::frontline
