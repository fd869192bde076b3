#include "ai/autopilot.hpp"

#include <gtest/gtest.h>

#include "ai/mission_plan.hpp"
#include "tests/sim/mission_scene.hpp"

namespace muster::sim::test {
namespace {

using Plan = ai::MissionPlan;

// The commander is armed as a tank, and the test gives the mission its goals.
class Autopilot : public testing::Test {
 protected:
  Autopilot() {
    scene.mount(type::commander, Slot::gun, weapon::cannon);
    scene.mission().objectives.clear();
  }

  std::pair<Plan::Kind, Vec2> plan(bool thorough = false) {
    const ai::View view(scene.world(), red);
    const Plan made = plan_mission(ai::MissionPicture(view, view.situation()), thorough);
    return {made.kind, made.place};
  }

  MissionOutcome play() {
    ai::Autopilot pilot(ai::View(scene.world(), red), Level::medium);
    while (!is_final(scene.outcome()) && scene.tick() < seconds(120)) {
      for (const RefusedOrder& refused : scene.world().step(pilot.think())) ADD_FAILURE() << refused.reason;
    }
    return scene.outcome();
  }

  MissionScene scene;
};

TEST_F(Autopilot, TakesTheFirstGoalThatItCanAndOptionalOnesOnlyIfThorough) {
  scene.add_optional({.subject = scene.add_group(blue, {type::dummy}, at(500, 1500))});
  scene.add_objective({.subject = scene.add_group(blue, {type::dummy}, at(1000, 1500), {.shielded = true})});
  scene.add_objective({.subject = scene.add_group(blue, {type::dummy}, at(1500, 1500))});
  EXPECT_EQ(plan(), std::pair(Plan::Kind::attack, at(1500, 1500)));
  EXPECT_EQ(plan(true), std::pair(Plan::Kind::attack, at(500, 1500)));
}

TEST_F(Autopilot, GuardsAWardAndAttacksADetectedEnemyThatComesNearIt) {
  scene.edit(type::dummy).sight = u(640);
  scene.add_objective({.kind = Objective::Kind::hold_out, .time = seconds(60)});
  scene.add_objective(
      {.kind = Objective::Kind::keep_safe, .subject = scene.add_group(red, {type::dummy}, at(600, 100))});
  const Subject raider = scene.add_group(blue, {type::tank}, at(1121, 100));
  EXPECT_EQ(plan(), std::pair(Plan::Kind::guard, at(600, 100)));
  scene.put(scene.unit(raider), at(1120, 100));
  EXPECT_EQ(plan(), std::pair(Plan::Kind::attack, at(1120, 100)));
}

TEST_F(Autopilot, EscortsAConvoyFromAheadAndLeavesItToItsTask) {
  const Subject convoy = scene.add_group(red, {type::tank}, at(300, 600), {}, convoy_to(at(1500, 600)));
  scene.add_objective({.kind = Objective::Kind::finish_route, .subject = convoy});
  EXPECT_EQ(plan().first, Plan::Kind::guard);
  EXPECT_LT(distance(plan().second, at(460, 600)), 1);
  EXPECT_EQ(play(), MissionOutcome::success);
  EXPECT_EQ(scene.units().step[scene.row(scene.unit(convoy))].task, TaskKind::convoy);
}

TEST_F(Autopilot, GoesRoundAnAreaThatItMustKeepOutOf) {
  scene.add_objective(
      {.kind = Objective::Kind::finish_route, .zones = {scene.add_circle(at(1400, 1400), 100)}});
  scene.add_objective({.kind = Objective::Kind::keep_out, .zones = {scene.add_circle(at(750, 750), 250)}});
  EXPECT_EQ(play(), MissionOutcome::success);
}

TEST_F(Autopilot, HoldsItsFirePastAGroupThatMustBeLeftWaiting) {
  scene.add_objective({.subject = scene.add_group(blue, {type::dummy}, at(1600, 100))});
  const Subject sleeper = scene.add_group(blue, {type::dummy}, at(700, 180), {.waits = true});
  scene.add_objective({.kind = Objective::Kind::keep_waiting, .subject = sleeper});
  EXPECT_EQ(play(), MissionOutcome::success);
}

TEST_F(Autopilot, GoesBackToItsStartWhenTheMissionIsCompleteButNotSafe) {
  scene.add_objective({.kind = Objective::Kind::hold_out, .time = 1});
  scene.add_group(blue, {type::tank}, at(1500, 1500), {.waits = true, .shielded = true});
  scene.put(scene.commander(), at(1400, 1400));
  scene.poll();
  ASSERT_EQ(scene.outcome(), MissionOutcome::complete);
  EXPECT_EQ(plan(), std::pair(Plan::Kind::withdraw, at(100, 100)));
  EXPECT_EQ(play(), MissionOutcome::success);
}

}  // namespace
}  // namespace muster::sim::test
