// Each kind of objective, and when it is judged.
#include <gtest/gtest.h>

#include "tests/sim/mission_scene.hpp"

namespace muster::sim::test {
namespace {

TEST(MissionObjective, IsPolledEveryFourSeconds) {
  for (const Tick death : {120U, 121U}) {
    MissionScene scene;
    const Subject depot = scene.add_group(blue, {type::radar}, at(1504, 1504));
    const auto goal = scene.add_optional({.subject = depot});
    scene.run_to(death - 1);
    scene.kill({scene.unit(depot)});
    scene.run_until([&] { return scene.status(goal) == ObjectiveStatus::met; });
    EXPECT_EQ(scene.tick(), death == 120 ? 120U : 240U);
  }
}

TEST(MissionObjective, ToDestroyNeedsItsCountOrAllOfItsCategory) {
  MissionScene scene;
  const Subject three = scene.add_group(blue, {type::builder, type::dummy, type::dummy}, at(1500, 1500));
  const auto two = scene.add_optional({.subject = three, .count = 2});
  const auto all = scene.add_optional({.subject = three});
  const auto builders = scene.add_optional({.subject = {Subject::Kind::side, 1, 0, {type::builder}}});
  const auto met_after_killing = [&](std::uint32_t nth) {
    scene.kill({scene.unit(three, nth)});
    scene.poll();
    const auto met = [&](std::size_t goal) { return scene.status(goal) == ObjectiveStatus::met; };
    return std::tuple(met(two), met(all), met(builders));
  };
  EXPECT_EQ(met_after_killing(1), std::tuple(false, false, false));
  EXPECT_EQ(scene.world().gauge(two), (Gauge{1, 2}));
  EXPECT_EQ(scene.world().gauge(all), (Gauge{1, 3}));
  EXPECT_EQ(scene.world().gauge(builders), Gauge{}) << "a side's strength is not told";
  EXPECT_EQ(met_after_killing(0), std::tuple(true, false, true));
  EXPECT_EQ(met_after_killing(2), std::tuple(true, true, true));
}

TEST(MissionObjective, ToDamageAndToKeepHealthyCountTheDeadAndIncludeTheirBounds) {
  MissionScene scene;
  const Subject pair = scene.add_group(blue, {type::dummy, type::dummy}, at(1500, 1500));
  const auto damage = scene.add_optional({.kind = Objective::Kind::damage, .subject = pair, .percent = 70});
  const auto healthy =
      scene.add_optional({.kind = Objective::Kind::keep_healthy, .subject = pair, .percent = 30});
  const auto with_health = [&](std::int32_t health) {
    scene.set_health(scene.unit(pair, 1), health);
    scene.poll();
    return std::pair(scene.status(damage), scene.status(healthy));
  };
  scene.kill({scene.unit(pair, 0)});
  EXPECT_EQ(with_health(601), std::pair(ObjectiveStatus::open, ObjectiveStatus::open));
  EXPECT_EQ(scene.world().gauge(damage), (Gauge{69, 70}));
  EXPECT_EQ(scene.world().gauge(healthy), (Gauge{31, 30}));
  EXPECT_EQ(with_health(600), std::pair(ObjectiveStatus::met, ObjectiveStatus::open));
  EXPECT_EQ(with_health(599), std::pair(ObjectiveStatus::met, ObjectiveStatus::failed));
  EXPECT_EQ(with_health(1000), std::pair(ObjectiveStatus::met, ObjectiveStatus::failed));
}

TEST(MissionObjective, ARouteIsTakenInTurnByAnyUnitAndFinishedByAllThatLive) {
  MissionScene scene;
  const Subject wingmate = scene.add_member(type::dummy, at(100, 300));
  const std::vector zones{scene.add_circle(at(600, 600), 100), scene.add_circle(at(1200, 600), 100)};
  const auto both = scene.add_optional({.kind = Objective::Kind::finish_route, .zones = zones});
  const auto either = scene.add_optional({.kind = Objective::Kind::finish_route, .zones = zones, .count = 1});
  const auto visit = [&](UnitHandle unit, Vec2 place) {
    scene.put(unit, place);
    scene.run(1);
    return std::pair(scene.world().gauge(both).done, scene.world().gauge(either).done);
  };
  EXPECT_EQ(visit(scene.commander(), at(1200, 600)), std::pair(0, 0));
  EXPECT_EQ(visit(scene.commander(), at(600, 600)), std::pair(1, 1));
  EXPECT_EQ(visit(scene.commander(), at(1200, 600)), std::pair(1, 2));
  EXPECT_EQ(visit(scene.unit(wingmate), at(1200, 650)), std::pair(2, 2));
  visit(scene.commander(), at(100, 100));
  EXPECT_EQ(scene.status(both), ObjectiveStatus::open);
  scene.poll();
  EXPECT_EQ(scene.status(both), ObjectiveStatus::met);
}

TEST(MissionObjective, AGroupsOwnRouteEndsWithinTwoMilesOfItsLastWaypoint) {
  MissionScene scene;
  const Subject convoy =
      scene.add_group(blue, {type::dummy, type::dummy}, at(600, 1500), {}, convoy_to(at(1200, 1500)));
  const auto goal = scene.add_optional({.kind = Objective::Kind::finish_route, .subject = convoy});
  ASSERT_TRUE(scene.run_until([&] { return scene.world().gauge(goal).done == 1; }));
  EXPECT_NEAR(real(scene[scene.unit(convoy, 1)].position.x), 1200 - 256, 2);
  scene.poll();
  EXPECT_EQ(scene.status(goal), ObjectiveStatus::met);
}

TEST(MissionObjective, OneCarOfATrainFinishesItsRoute) {
  MissionScene scene;
  scene.map().rails = {{at(200, 1500), at(1800, 1500)}};
  scene.map().trains = {{1, 0, {type::locomotive, type::wagon, type::wagon}, convoy_to(at(1200, 1500))}};
  scene.mission().roles = {{.waits = true}};
  const Subject train{Subject::Kind::group, 0};
  scene.at_tick(seconds(5), {{Action::Kind::wake, train.index}});
  const auto goal = scene.add_optional({.kind = Objective::Kind::finish_route, .subject = train});
  const Vec2 start = scene[scene.unit(train)].position;
  scene.run_to(seconds(5));
  EXPECT_EQ(scene[scene.unit(train)].position, start);
  ASSERT_TRUE(scene.run_until([&] { return scene.world().gauge(goal).done == 1; }));
  EXPECT_NEAR(real(scene[scene.unit(train)].position.x), 1200 - 256, 3);
}

TEST(MissionObjective, ARouteFailsWhenTooFewAreLeftOrTheyHaveHaltedForGood) {
  MissionScene scene;
  const Subject convoy =
      scene.add_group(blue, std::vector(3, type::dummy), at(300, 1500), {}, convoy_to(at(1900, 1500)));
  const auto three =
      scene.add_optional({.kind = Objective::Kind::finish_route, .subject = convoy, .count = 3});
  const auto one = scene.add_optional({.kind = Objective::Kind::finish_route, .subject = convoy, .count = 1});
  scene.kill({scene.unit(convoy, 2)});
  scene.poll();
  EXPECT_EQ(scene.status(three), ObjectiveStatus::failed);
  EXPECT_EQ(scene.status(one), ObjectiveStatus::open);
  // Off the roads, a formation that loses its leader halts.
  scene.kill({scene.unit(convoy, 0)});
  scene.poll();
  EXPECT_EQ(scene.status(one), ObjectiveStatus::failed);
}

TEST(MissionObjective, TimesAndAreasCountFromItsAssignmentAndLossesFromTheLaunch) {
  MissionScene scene;
  const Subject pair = scene.add_group(blue, {type::dummy, type::dummy}, at(1500, 1500));
  const auto hold = scene.add_optional({.kind = Objective::Kind::hold_out, .assigned = false, .time = 240});
  const auto destroy = scene.add_optional({.assigned = false, .subject = pair, .count = 1});
  const auto keep_out = scene.add_optional(
      {.kind = Objective::Kind::keep_out, .assigned = false, .zones = {scene.add_circle(at(100, 100), 50)}});
  for (const Tick tick : {240U, 300U})
    scene.at_tick(
        tick,
        {{Action::Kind::assign, hold}, {Action::Kind::assign, destroy}, {Action::Kind::assign, keep_out}});
  scene.kill({scene.unit(pair)});
  scene.put(scene.commander(), at(500, 500));
  scene.run_to(239);
  EXPECT_EQ(scene.status(destroy), ObjectiveStatus::unassigned);
  scene.run_to(240);
  EXPECT_EQ(scene.status(destroy), ObjectiveStatus::met);
  scene.run_to(479);
  EXPECT_EQ(scene.status(hold), ObjectiveStatus::open);
  scene.run_to(480);
  EXPECT_EQ(scene.status(hold), ObjectiveStatus::met) << "assigning it again does not restart it";
  EXPECT_EQ(scene.status(keep_out), ObjectiveStatus::open);
}

TEST(MissionObjective, AGoalThatIsOverdueAtAPollFailsUnlessItIsAchieved) {
  MissionScene scene;
  const auto reach = [&](std::int32_t count, Tick time) {
    return scene.add_optional({.kind = Objective::Kind::counter,
                               .count = count,
                               .counter = 7,
                               .time = time,
                               .on_met = {add_one_to(8)},
                               .on_failed = {add_one_to(9)}});
  };
  const auto achieved = reach(2, 30);
  const auto overdue = reach(3, 120);
  const auto in_time = reach(3, 121);
  scene.at_tick(100, {{Action::Kind::set_counter, 7, 2}});
  scene.poll();
  EXPECT_EQ(scene.status(achieved), ObjectiveStatus::met);
  EXPECT_EQ(scene.status(overdue), ObjectiveStatus::failed);
  EXPECT_EQ(scene.status(in_time), ObjectiveStatus::open);
  EXPECT_EQ(scene.world().gauge(in_time), (Gauge{2, 3}));
  scene.poll();
  EXPECT_EQ(std::pair(scene.counter(8), scene.counter(9)), std::pair(1, 2));
}

TEST(MissionObjective, ToKeepSafeNeedsItsCountOrAll) {
  MissionScene scene;
  const Subject three = scene.add_group(red, std::vector(3, type::dummy), at(500, 500));
  const auto all = scene.add_optional({.kind = Objective::Kind::keep_safe, .subject = three});
  const auto two = scene.add_optional({.kind = Objective::Kind::keep_safe, .subject = three, .count = 2});
  scene.poll();
  EXPECT_EQ(scene.status(all), ObjectiveStatus::open);
  scene.kill({scene.unit(three, 0)});
  scene.poll();
  EXPECT_EQ(scene.status(all), ObjectiveStatus::failed);
  EXPECT_EQ(scene.status(two), ObjectiveStatus::open);
  EXPECT_EQ(scene.world().gauge(all), (Gauge{2, 3}));
  scene.kill({scene.unit(three, 1)});
  scene.poll();
  EXPECT_EQ(scene.status(two), ObjectiveStatus::failed);
}

TEST(MissionObjective, ToKeepOutFailsForOneTickInsideBetweenPolls) {
  MissionScene scene;
  const auto condition =
      scene.add_optional({.kind = Objective::Kind::keep_out, .zones = {scene.add_circle(at(600, 600), 100)}});
  scene.put(scene.commander(), at(600, 500));
  scene.poll();
  EXPECT_EQ(scene.status(condition), ObjectiveStatus::open);
  scene.put(scene.commander(), at(600, 501));
  scene.run(1);
  scene.put(scene.commander(), at(100, 100));
  scene.poll();
  EXPECT_EQ(scene.status(condition), ObjectiveStatus::failed);
}

TEST(MissionObjective, ToKeepWaitingFailsAtThePollAfterAnotherObjectiveWakesTheGroup) {
  MissionScene scene;
  const Subject guards = scene.add_group(blue, {type::dummy}, at(1500, 1500), {.waits = true});
  const auto condition = scene.add_optional({.kind = Objective::Kind::keep_waiting, .subject = guards});
  scene.add_optional(
      {.kind = Objective::Kind::hold_out, .time = 1, .on_met = {{Action::Kind::wake, guards.index}}});
  scene.run_to(120);
  EXPECT_EQ(scene.stage(guards), Stage::called);
  EXPECT_EQ(scene.status(condition), ObjectiveStatus::open);
  scene.run_to(121);
  EXPECT_EQ(scene.stage(guards), Stage::awake);
  scene.poll();
  EXPECT_EQ(scene.status(condition), ObjectiveStatus::failed);
}

}  // namespace
}  // namespace muster::sim::test
