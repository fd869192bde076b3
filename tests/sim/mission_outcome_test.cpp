// How a mission ends, and its grade, crews and salvage.
#include <gmock/gmock.h>

#include "tests/sim/mission_scene.hpp"

namespace muster::sim::test {
namespace {

TEST(MissionEnd, AFinalOutcomeStandsFourSecondsAndThenDecidesTheMatch) {
  for (const bool success : {true, false}) {
    MissionScene scene;
    if (success) {
      scene.win();
    } else {
      scene.kill({scene.commander()});
    }
    scene.run_to(119);
    EXPECT_EQ(scene.outcome(), MissionOutcome::under_way);
    scene.run_to(120);
    EXPECT_EQ(scene.outcome(), success ? MissionOutcome::success : MissionOutcome::commanders_lost);
    scene.run_to(239);
    EXPECT_NE(scene.state().globals.phase, Phase::decided);
    scene.run_to(240);
    EXPECT_EQ(scene.state().globals.phase, Phase::decided);
    EXPECT_EQ(scene.state().globals.winner, success ? players_team : team(blue));
    EXPECT_EQ(scene.result().ticks, 240U);
  }
}

TEST(MissionEnd, WhileItStandsLossesAndCountersChangeButObjectivesDoNot) {
  MissionScene scene;
  const auto hidden = scene.add_optional({.kind = Objective::Kind::hold_out, .assigned = false, .time = 1});
  const auto unharmed = scene.add_objective({.kind = Objective::Kind::keep_safe, .on_met = {add_one_to(8)}});
  scene.at_tick(150, {add_one_to(7), {Action::Kind::assign, hidden}});
  scene.win();
  scene.poll();
  scene.kill({scene.commander()});
  scene.poll();
  const MissionResult result = scene.result();
  EXPECT_EQ(result.outcome, MissionOutcome::success);
  EXPECT_EQ(result.objectives[hidden], ObjectiveStatus::unassigned);
  EXPECT_EQ(result.objectives[unharmed], ObjectiveStatus::met);
  EXPECT_EQ(result.counters[7], 1);
  EXPECT_EQ(result.counters[8], 1);
  EXPECT_EQ(result.grade, Grade::costly);
}

TEST(MissionEnd, AMachineLostInTheFrameAfterTheDecisionIsAccountedForLikeAnyOther) {
  MissionScene scene;
  scene.mission().figures.ejection_wound = {30, 30};
  scene.win();
  scene.run_to(240);
  scene.kill({scene.commander()});
  EXPECT_THAT(scene.result().roster, testing::ElementsAre(MemberResult{true, 0, 100 - 40 - 30, 0}));
  EXPECT_THAT(scene.result().tallies, testing::ElementsAre(TypeTally{type::commander, 0, 1}));
}

// The enemy holds its fire, and a marker shows it to the players if they are to know of it.
MissionOutcome outcome_beside(UnitTypeId enemy, std::int32_t distance, bool detected) {
  MissionScene scene;
  const Vec2 place = at(100 + distance, 100);
  scene.add_group(blue, {enemy}, place, {.waits = true});
  if (detected) scene.mission().markers = {{Marker::Kind::recon, red, place, u(64)}};
  scene.win();
  scene.poll();
  return scene.outcome();
}

TEST(MissionEnd, ItIsNotSafeToLeaveWithinFourMilesOfADetectedArmedEnemy) {
  EXPECT_EQ(outcome_beside(type::tank, 512, true), MissionOutcome::complete);
  EXPECT_EQ(outcome_beside(type::tank, 513, true), MissionOutcome::success);
  EXPECT_EQ(outcome_beside(type::tank, 500, false), MissionOutcome::success);
  EXPECT_EQ(outcome_beside(type::dummy, 100, true), MissionOutcome::success);
}

TEST(MissionEnd, ACompleteMissionGoesOnUntilItIsSafeLostOrOutOfTime) {
  MissionScene scene;
  scene.mission().time_limit = seconds(20);
  scene.add_group(blue, {type::tank}, at(300, 100), {.waits = true});
  scene.win();
  scene.run_to(seconds(12));
  ASSERT_EQ(scene.outcome(), MissionOutcome::complete);
  const State complete = scene.state();

  scene.put(scene.commander(), at(100, 900));
  scene.poll();
  EXPECT_EQ(scene.outcome(), MissionOutcome::success);

  scene.alter([&](State& state) { state = complete; });
  scene.kill({scene.commander()});
  scene.poll();
  EXPECT_EQ(scene.outcome(), MissionOutcome::commanders_lost);

  scene.alter([&](State& state) { state = complete; });
  scene.run_to(seconds(20));
  EXPECT_EQ(scene.outcome(), MissionOutcome::success);
}

TEST(MissionEnd, ItRunsOutOfTimeAtThePollAfterItsLimit) {
  MissionScene scene;
  scene.mission().time_limit = 121;
  scene.run_to(239);
  EXPECT_EQ(scene.outcome(), MissionOutcome::under_way);
  scene.run_to(240);
  EXPECT_EQ(scene.outcome(), MissionOutcome::out_of_time);
}

TEST(MissionEnd, TheGravestReasonIsGiven) {
  const std::array reasons{MissionOutcome::out_of_time, MissionOutcome::objective_failed,
                           MissionOutcome::commanders_lost, MissionOutcome::withdrawn};
  for (std::size_t gravest = 0; gravest < reasons.size(); ++gravest) {
    MissionScene scene;
    scene.mission().time_limit = 1;
    const Subject ward = scene.add_member(type::dummy, at(300, 300));
    scene.add_objective({.kind = Objective::Kind::keep_safe, .subject = ward});
    if (gravest >= 1) scene.kill({scene.unit(ward)});
    if (gravest >= 2) scene.kill({scene.commander()});
    if (gravest >= 3) scene.attempt({red, {}, Resign{}});
    scene.poll();
    EXPECT_EQ(scene.outcome(), reasons[gravest]);
  }
}

TEST(MissionEnd, AHiddenRequiredGoalCountsOnlyOnceItIsAssigned) {
  for (const bool assigned : {false, true}) {
    MissionScene scene;
    const auto sequel =
        scene.add_objective({.kind = Objective::Kind::hold_out, .assigned = false, .time = 500});
    if (assigned) scene.mission().objectives[0].on_met = {{Action::Kind::assign, sequel}};
    scene.win();
    scene.poll();
    EXPECT_EQ(scene.outcome(), assigned ? MissionOutcome::under_way : MissionOutcome::success);
  }
  MissionScene unbriefed;
  unbriefed.mission().objectives[0].assigned = false;
  unbriefed.poll();
  EXPECT_EQ(unbriefed.outcome(), MissionOutcome::under_way);
}

TEST(MissionEnd, APlayerWithoutACommanderPlaysOnWhileAFriendHasOne) {
  MissionScene scene(2);
  const Subject wingmate = scene.add_member(type::dummy, at(300, 300));
  scene.kill({scene.commander(0)});
  scene.poll();
  EXPECT_EQ(scene.outcome(), MissionOutcome::under_way);
  EXPECT_EQ(scene.attempt({red, {scene.unit(wingmate)}, Stop{}}), std::nullopt);
  scene.kill({scene.commander(1)});
  scene.poll();
  EXPECT_EQ(scene.outcome(), MissionOutcome::commanders_lost);
}

TEST(MissionEnd, TheUnitsOfAPlayerWhoResignsGoToTheFirstWhoPlaysOn) {
  MissionScene scene(3);
  const Subject wingmate = scene.add_member(type::dummy, at(300, 300));
  const auto unharmed = scene.add_objective({.kind = Objective::Kind::keep_safe});
  scene.attempt({red, {}, Resign{}});
  EXPECT_EQ(scene[scene.commander(0)].seat, blue);
  EXPECT_EQ(scene[scene.unit(wingmate)].seat, blue);
  scene.attempt({blue, {}, Resign{}});
  scene.poll();
  EXPECT_EQ(scene[scene.unit(wingmate)].seat, green);
  EXPECT_EQ(scene.status(unharmed), ObjectiveStatus::open);
  scene.attempt({green, {}, Resign{}});
  scene.poll();
  EXPECT_EQ(scene.outcome(), MissionOutcome::withdrawn);
}

struct Performance {
  bool main_goal = false;
  bool second_goal = false;
  bool optional_goal = false;
  bool wingmate_lost = false;
  bool commander_lost = false;
};

Grade grade_for(Performance performance) {
  MissionScene scene;
  scene.mission().time_limit = 1;
  const Subject wingmate = scene.add_member(type::dummy, at(300, 300));
  scene.add_objective({.kind = Objective::Kind::counter, .count = performance.second_goal ? 0 : 1});
  scene.add_optional({.kind = Objective::Kind::counter, .count = performance.optional_goal ? 0 : 1});
  scene.add_optional({.assigned = false});
  if (performance.main_goal) scene.win();
  if (performance.wingmate_lost) scene.kill({scene.unit(wingmate)});
  if (performance.commander_lost) scene.kill({scene.commander()});
  scene.poll();
  return scene.result().grade;
}

TEST(MissionGrade, TellsSuccessesApartAndFailures) {
  EXPECT_EQ(grade_for({.main_goal = true, .second_goal = true, .optional_goal = true}), Grade::flawless);
  EXPECT_EQ(grade_for({.main_goal = true, .second_goal = true, .optional_goal = true, .wingmate_lost = true}),
            Grade::costly);
  EXPECT_EQ(grade_for({.main_goal = true, .second_goal = true, .wingmate_lost = true}), Grade::adequate);
  EXPECT_EQ(grade_for({.second_goal = true}), Grade::partial);
  EXPECT_EQ(grade_for({.second_goal = true, .commander_lost = true}), Grade::partial);
  EXPECT_EQ(grade_for({.optional_goal = true}), Grade::failed);
  EXPECT_EQ(grade_for({.optional_goal = true, .commander_lost = true}), Grade::routed);
}

TEST(MissionCrew, LosesFourForATenthOfTheHullAndLeavesTheRestIfItDiesFirst) {
  MissionScene scene;
  const Subject wingmate = scene.add_member(type::dummy, at(1000, 1000));
  scene.mission().roster[wingmate.index].health_percent = 80;
  scene.mission().roster[wingmate.index].crew = 8;
  scene.add_group(blue, {type::tower}, at(1152, 1008));
  const UnitHandle machine = scene.unit(wingmate);
  ASSERT_EQ(scene.next_hit(machine), 100);
  EXPECT_EQ(scene.result().roster[wingmate.index], (MemberResult{false, 70, 4, 0}));
  ASSERT_EQ(scene.next_hit(machine), 100);
  EXPECT_FALSE(scene.alive(machine));
  EXPECT_EQ(scene.result().roster[wingmate.index], (MemberResult{true, 60, 0, 0}));
}

TEST(MissionCrew, LosesThirtyToNinetyMoreOnEjecting) {
  MissionScene scene;
  while (scene.mission().roster.size() < max_members)
    scene.add_member(type::dummy, at(300, 100 * static_cast<std::int32_t>(scene.mission().roster.size())));
  for (Member& member : scene.mission().roster) member.health_percent = 10;
  scene.kill(scene.all(red, type::dummy));
  std::vector<std::int32_t> crews;
  for (const MemberResult& member : scene.result().roster) {
    if (member.destroyed) crews.push_back(member.crew);
  }
  // The last tenth of the hull cost each 4.
  EXPECT_THAT(crews, testing::AllOf(testing::SizeIs(15), testing::Each(testing::Ge(96 - 90)),
                                    testing::Each(testing::Le(96 - 30))));
  EXPECT_GT(std::ranges::max(crews) - std::ranges::min(crews), 30);
}

TEST(MissionCrew, IsCreditedWithTheKillsThatItFinishes) {
  MissionScene scene;
  const Subject gunner = scene.add_member(type::tank, at(1000, 1000));
  const Subject other = scene.add_member(type::tank, at(1000, 1040));
  const Subject prey = scene.add_group(blue, {type::dummy}, at(1150, 1020), {.health_percent = {15}});
  ASSERT_TRUE(scene.run_until([&] { return scene.unit(prey) == UnitHandle{}; }));
  const UnitHandle finisher = scene.events(Event::Kind::hit).at(1).by;
  for (const Subject& member : {gunner, other})
    EXPECT_EQ(scene.result().roster[member.index].kills, scene.unit(member) == finisher ? 1U : 0U);
}

MissionResult result_of_destroying(std::int32_t tanks, bool success, Odds weapon_odds) {
  MissionScene scene;
  scene.edit(type::tank).cost = Resources::whole(120, 0);
  scene.mission().figures.weapon_salvage = weapon_odds;
  scene.mission().time_limit = 1;
  scene.mission().objectives[0].credits = 1000;
  scene.add_optional({.kind = Objective::Kind::counter, .credits = 7});
  const Subject wingmate = scene.add_member(type::tank, at(300, 300));
  for (std::int32_t n = 0; n < tanks; ++n)
    scene.spawn(blue, type::tank, at(1000 + n % 20 * 40, 1000 + n / 20 * 40));
  scene.kill(scene.all(blue, type::tank));
  scene.kill({scene.unit(wingmate)});
  if (success) scene.win();
  scene.poll();
  return scene.result();
}

TEST(MissionSalvage, IsAQuarterOfTheEnemysValueOrHalfThatWithoutASuccess) {
  const MissionResult won = result_of_destroying(4, true, {1, 1});
  EXPECT_EQ(won.credits, 120 + 1000 + 7);
  EXPECT_THAT(won.tallies, testing::ElementsAre(TypeTally{type::tank, 4, 1}));
  EXPECT_THAT(won.weapons, testing::ElementsAre(SalvagedWeapon{weapon::cannon, 4}));
  const MissionResult lost = result_of_destroying(4, false, {1, 1});
  EXPECT_EQ(lost.credits, 60 + 7);
  EXPECT_THAT(lost.weapons, testing::IsEmpty());
}

TEST(MissionSalvage, SearchesAHundredWrecksOfATypeAndFindsAboutOneWeaponInFour) {
  EXPECT_EQ(result_of_destroying(120, true, {1, 1}).weapons.at(0).count, 100U);
  EXPECT_NEAR(result_of_destroying(120, true, MissionFigures{}.weapon_salvage).weapons.at(0).count, 25, 12);
}

TEST(MissionSalvage, LeavesWhatNoMachineCanMount) {
  MissionScene scene;
  scene.mission().figures.weapon_salvage = {1, 1};
  scene.mission().time_limit = 1;
  scene.mission().unmountable = {weapon::cannon};
  scene.spawn(blue, type::tank, at(1000, 1000));
  scene.kill(scene.all(blue, type::tank));
  scene.win();
  scene.poll();
  EXPECT_EQ(scene.result().outcome, MissionOutcome::success);
  EXPECT_THAT(scene.result().tallies, testing::ElementsAre(TypeTally{type::tank, 1, 0}));
  EXPECT_THAT(scene.result().weapons, testing::IsEmpty());
}

}  // namespace
}  // namespace muster::sim::test
