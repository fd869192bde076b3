#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "sim/doctrine/tasks.hpp"
#include "tests/doctrine/drill.hpp"

// Giving tasks, and what each one is after.
namespace muster::sim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

Weapon& load_bombs(Drill& drill, std::int32_t count) {
  drill.edit(type::plane).weapons.fill(WeaponId::none);
  Weapon& bombs = drill.mount(type::plane, Slot::secondary, weapon::bomb);
  bombs.ammunition = count;
  return bombs;
}

TEST(TaskOrder, IsRefusedWithAReason) {
  Drill drill;
  const UnitHandle tank = drill.spawn(red, type::tank, at(500, 500));
  const UnitHandle gunship = drill.spawn(red, type::helicopter, at(600, 500));
  const UnitHandle hidden = drill.spawn(blue, type::dummy, at(3500, 3500));
  const UnitHandle flying = drill.hovering(blue, at(900, 900), 50);
  const std::vector<Waypoint> too_long(65, {at(1, 1)});
  const std::vector<std::pair<Task, Refusal>> cases{
      {{TaskKind::none}, Refusal::malformed},
      {{static_cast<TaskKind>(16)}, Refusal::malformed},
      {{TaskKind::convoy, too_long}, Refusal::malformed},
      {{TaskKind::strike, {{at(1, 1), false, u(2001)}}}, Refusal::malformed},
      {{TaskKind::convoy, {}, {at(1, 1)}}, Refusal::malformed},
      {{TaskKind::convoy, {}, {}, tank}, Refusal::malformed},
      {{TaskKind::convoy, {{at(4096, 1)}}}, Refusal::off_the_map},
      {{TaskKind::artillery, {}, {at(-1, 1)}}, Refusal::off_the_map},
      {{TaskKind::escort}, Refusal::dead_target},
      {{TaskKind::escort, {}, {}, flying}, Refusal::unfit_target},
      {{TaskKind::strike, {}, {}, flying}, Refusal::unfit_target},
      {{TaskKind::strike, {}, {}, tank}, Refusal::friendly_target},
      {{TaskKind::strike, {}, {}, hidden}, Refusal::unseen_target},
      {{TaskKind::boats}, Refusal::none_able}};
  for (const auto& [task, refusal] : cases) EXPECT_EQ(drill.attempt({red, {tank, gunship}, task}), refusal);
}

TEST(TaskOrder, GoesOnlyToThoseThatCanTakeIt) {
  Drill drill;
  const auto tasks_of = [&](UnitTypeId id) {
    std::vector<std::string_view> names;
    for (std::size_t kind = 0; kind < task_kind_count; ++kind) {
      if (can_take(drill.rules(), drill.rules()[id], static_cast<TaskKind>(kind)))
        names.push_back(task_names[kind]);
    }
    return names;
  };
  EXPECT_THAT(tasks_of(type::plane), ElementsAre("escort", "sweep", "combat_air_patrol", "counter_air"));
  EXPECT_THAT(tasks_of(type::tank), ElementsAre("convoy", "tank_formation", "fortification"));
  EXPECT_THAT(tasks_of(type::ship), ElementsAre("boats"));
  EXPECT_THAT(tasks_of(type::wagon), ElementsAre("convoy"));
  EXPECT_THAT(tasks_of(type::factory), IsEmpty());
  load_bombs(drill, 2).guidance = Guidance::laser;
  EXPECT_THAT(tasks_of(type::plane), ElementsAre("air_interdiction", "strike", "escort", "counter_air",
                                                 "tactical_bombing", "laser_bombing"));
}

TEST(TaskOrder, WaitsInTheQueueStartsOnTimeAndEndsWithAPlainOrder) {
  Drill drill;
  const UnitHandle tank = drill.spawn(red, type::tank, at(500, 500));
  drill.order({tank}, AtPlace{Verb::move, at(600, 500)});
  drill.queue({tank}, Task{.kind = TaskKind::convoy, .route = {{at(800, 500)}}, .start_at = seconds(5)});
  EXPECT_EQ(drill.task_of(tank), TaskKind::none);
  drill.run(seconds(5) - 3);
  EXPECT_EQ(drill.task_of(tank), TaskKind::convoy);
  EXPECT_LT(distance(drill[tank].position, at(600, 500)), 10);
  drill.run(seconds(5));
  EXPECT_EQ(drill[tank].position, at(800, 500));
  EXPECT_EQ(drill[tank].verb, Verb::hold_station);
  drill.order({tank}, Stop{});
  EXPECT_EQ(drill.task_of(tank), TaskKind::none);
}

TEST(TaskOrder, AScenarioGivesTasksAtLaunch) {
  Drill drill;
  drill.map().groups = {
      {0, {at(500, 900), {}}, {type::plane}, 1, u(40), 5, {TaskKind::escort}, 1},
      {0, {at(500, 500), {}}, {type::tank, type::tank}, 1, u(40), 0, {TaskKind::convoy, {{at(900, 500)}}}},
      {7, {at(900, 900), {}}, {type::tank}, 1, u(40)}};
  const UnitHandle escort = drill.all(red, type::plane).at(0);
  const std::vector<UnitHandle> convoy = drill.all(red, type::tank);
  ASSERT_THAT(convoy, SizeIs(2));
  EXPECT_EQ(drill.units().size(), 5U) << "nobody has start 7";
  EXPECT_EQ(drill.units().step[drill.row(escort)].subject, convoy[0]);
  EXPECT_EQ(drill.units().squad[drill.row(escort)], 5);
  EXPECT_EQ(drill[convoy[1]].verb, Verb::follow);
}

TEST(Routes, ALargeWingKeepsToItsPatrolLine) {
  Drill drill;
  const auto wing = drill.line_of(12, type::plane, at(1500, 1500), at(0, 40));
  drill.order(
      wing,
      Task{.kind = TaskKind::combat_air_patrol, .route = {{at(1200, 2000)}, {at(2800, 2000)}}, .loop = true});
  std::set<bool> ends_reached;
  for (int second = 0; second < 60; ++second) {
    drill.run(seconds(1));
    for (const UnitHandle plane : wing) ASSERT_LT(distance(drill[plane].position, at(2000, 2000)), 1250);
    const double x = real(drill[wing.back()].position.x);
    if (x < 1350 || x > 2650) ends_reached.insert(x < 2000);
  }
  EXPECT_THAT(ends_reached, SizeIs(2));
}

TEST(Routes, ARaidEndsWithItsRouteAndTheAircraftComesHome) {
  Drill drill;
  const UnitHandle gunship = drill.spawn(red, type::helicopter, at(500, 500));
  drill.task(gunship, TaskKind::strike, {at(1200, 500)});
  ASSERT_TRUE(drill.run_until([&] { return drill.task_of(gunship) == TaskKind::none; }));
  EXPECT_LT(distance(drill[gunship].position, at(1200, 500)), 20);
  ASSERT_TRUE(drill.run_until([&] { return drill[gunship].posture == Posture::parked; }));
  EXPECT_LT(distance(drill[gunship].position, at(500, 500)), 5);
}

TEST(Routes, TheFollowersOfADeadLeaderHaltUnlessTheyAreInSingleFile) {
  for (const bool road : {false, true}) {
    Drill drill;
    if (road) drill.map().roads = {{at(300, 500), at(2000, 500)}};
    const std::vector column{drill.spawn(red, type::tank, at(600, 500)),
                             drill.spawn(red, type::tank, at(560, 500))};
    drill.order(column, Task{TaskKind::convoy, {{at(1500, 500)}}});
    drill.run(seconds(2));
    const Vec2 place = drill[column[0]].position;
    drill.kill(column[0]);
    drill.run(seconds(30));
    EXPECT_NEAR(real(drill[column[1]].position.x), road ? 1500 : real(place.x) - 32, 20);
    EXPECT_EQ(drill.task_of(column[1]), TaskKind::convoy);
  }
}

// What a helicopter on that task goes for, over many looks.
std::set<UnitTypeId> quarry_of(TaskKind kind) {
  std::set<UnitTypeId> types;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Drill drill(seed);
    drill.map().size = at(1536, 1536);
    drill.mount(type::helicopter, Slot::secondary, weapon::bomb);
    drill.mount(type::tower, Slot::anti_air_1, weapon::flak).range = u(1);
    const UnitHandle hunter = drill.aloft(red, type::helicopter, at(600, 700), 40);
    drill.spawn(blue, type::dummy, at(900, 600));
    drill.spawn(blue, type::tower, at(900, 800));
    drill.task(hunter, kind, {at(700, 700)});
    drill.run(4);
    if (drill[hunter].target != UnitHandle{}) types.insert(drill[drill[hunter].target].type);
  }
  return types;
}

TEST(Targets, EachTaskHasItsOwnOnTheGround) {
  EXPECT_THAT(quarry_of(TaskKind::air_interdiction), ElementsAre(type::dummy));
  EXPECT_THAT(quarry_of(TaskKind::strategic_bombing), ElementsAre(type::tower));
  EXPECT_THAT(quarry_of(TaskKind::counter_air), ElementsAre(type::tower));
  EXPECT_THAT(quarry_of(TaskKind::strike), ElementsAre(type::dummy, type::tower));
  EXPECT_THAT(quarry_of(TaskKind::tactical_bombing), ElementsAre(type::dummy, type::tower));
}

TEST(Targets, AStrikeGoesForItsSubjectBeforeAnythingNearer) {
  Drill drill;
  const UnitHandle gunship = drill.aloft(red, type::helicopter, at(600, 700), 40);
  drill.spawn(blue, type::dummy, at(700, 700));
  const UnitHandle subject = drill.spawn(blue, type::pad, at(1400, 700));
  drill.order({gunship}, Task{.kind = TaskKind::strike, .subject = subject});
  EXPECT_TRUE(drill.takes(gunship, subject));
}

TEST(Targets, AnAircraftWantsOneNearItsRouteAndInItsLineOfSight) {
  const auto strikes = [](std::int32_t aside, bool wall) {
    Drill drill;
    drill.edit(weapon::cannon).range = u(500);
    if (wall) drill.map().landforms = {plateau(at(0, 900), at(2000, 900), u(20), u(300))};
    const UnitHandle gunship = drill.aloft(red, type::helicopter, at(600, 700), 40);
    const UnitHandle enemy = drill.spawn(blue, type::dummy, at(700, 700 + aside));
    drill.spawn(red, type::dummy, at(800, 1300));
    drill.task(gunship, TaskKind::strike, {at(2000, 700)});
    return drill.takes(gunship, enemy);
  };
  EXPECT_TRUE(strikes(510, false));
  EXPECT_FALSE(strikes(515, false));
  EXPECT_FALSE(strikes(510, true));
}

TEST(Targets, HelicoptersInterceptOnlyHelicopters) {
  Drill drill;
  drill.mount(type::helicopter, Slot::anti_air_1, weapon::missile);
  const UnitHandle gunship = drill.aloft(red, type::helicopter, at(700, 700), 40);
  drill.task(gunship, TaskKind::strike, {at(3000, 700)});
  EXPECT_FALSE(drill.takes(gunship, drill.aloft(blue, type::plane, at(600, 800), 500), 8));
  EXPECT_TRUE(drill.takes(gunship, drill.hovering(blue, at(900, 700), 40)));
}

TEST(Targets, AnEscortStaysWithItsWardAndFightsOnlyNearIt) {
  Drill drill;
  const UnitHandle ward = drill.hovering(red, at(2000, 2000), 60);
  const UnitHandle escort = drill.aloft(red, type::plane, at(600, 2000), 520);
  drill.order({escort}, Task{.kind = TaskKind::escort, .subject = ward});
  EXPECT_FALSE(drill.takes(escort, drill.hovering(blue, at(1000, 2100), 100), seconds(8)));
  EXPECT_LT(distance(drill[escort].position, at(2000, 2000)), 600);
  EXPECT_TRUE(drill.takes(escort, drill.hovering(blue, at(2300, 2000), 100), seconds(5)));
}

TEST(Targets, VehiclesShipsAndTrainsDefendAgainstAircraftAndAConvoyAgainstNothingElse) {
  Drill drill;
  drill.map().landforms = {plateau(at(900, 900), at(900, 900), u(80), u(-40))};
  drill.map().rails = {{at(600, 600), at(1000, 600)}};
  drill.map().trains = {{0, 0, {type::locomotive, type::wagon}, {TaskKind::convoy}}};
  for (const UnitTypeId id : {type::tank, type::ship, type::wagon})
    drill.mount(id, Slot::anti_air_1, weapon::flak);
  const UnitHandle tank = drill.spawn(red, type::tank, at(700, 700));
  const UnitHandle ship = drill.spawn(red, type::ship, at(900, 900));
  drill.task(tank, TaskKind::convoy);
  drill.task(ship, TaskKind::boats);
  EXPECT_FALSE(drill.takes(tank, drill.spawn(blue, type::dummy, at(700, 800))));
  const UnitHandle flier = drill.hovering(blue, at(750, 750), 100);
  for (const UnitHandle unit : {tank, ship, drill.all(red, type::wagon).at(0)})
    EXPECT_TRUE(drill.takes(unit, flier));
}

TEST(Bombing, AStrategicBomberDropsAllItHasAndATacticalOneBreaksOffAfterOneAttempt) {
  for (const auto& [kind, dropped] :
       {std::pair{TaskKind::strategic_bombing, 4U}, {TaskKind::tactical_bombing, 1U}}) {
    Drill drill;
    load_bombs(drill, 4);
    const UnitHandle bomber = drill.spawn(red, type::plane, at(500, 2000));
    drill.spawn(blue, type::factory, at(2500, 2000));
    drill.task(bomber, kind, {at(2500, 2000)});
    drill.run(seconds(5));
    ASSERT_TRUE(drill.run_until([&] { return drill[bomber].posture == Posture::parked; }));
    EXPECT_THAT(drill.shots_of(bomber), SizeIs(dropped));
    EXPECT_LT(distance(drill[bomber].position, at(500, 2000)), 5);
  }
}

TEST(Bombing, ABomberRearmsAndTakesUpItsTaskAgain) {
  Drill drill;
  load_bombs(drill, 1);
  drill.spawn(red, type::pad, at(400, 2200));
  const UnitHandle bomber = drill.spawn(red, type::plane, at(500, 2000));
  drill.spawn(blue, type::factory, at(2500, 2000));
  drill.task(bomber, TaskKind::strategic_bombing, {at(2500, 2000)});
  EXPECT_TRUE(drill.run_until([&] { return drill.rounds_launched() == 2; }));
}

TEST(Bombing, ALaserBomberTakesOnlyWhatIsLit) {
  Drill drill;
  load_bombs(drill, 1).guidance = Guidance::laser;
  drill.edit(type::dummy).designator_range = u(200);
  const UnitHandle bomber = drill.aloft(red, type::plane, at(1000, 2000), 520);
  drill.spawn(blue, type::factory, at(2200, 1800));
  const UnitHandle lit = drill.spawn(blue, type::factory, at(2200, 2200));
  drill.spawn(red, type::dummy, at(2200, 2350));
  drill.task(bomber, TaskKind::laser_bombing, {at(2400, 2000)});
  ASSERT_TRUE(drill.run_until([&] { return drill.rounds_launched() == 1; }));
  EXPECT_THAT(drill.state().projectiles.target, ElementsAre(lit));
  EXPECT_THAT(drill.events(Event::Kind::laser_bomb_away), SizeIs(1));
}

TEST(Artillery, ShellsItsPointsInTurnAndWhatReconReportsBeforeThem) {
  Drill drill;
  drill.mount(type::tank, Slot::gun, weapon::howitzer);
  drill.edit(type::dummy).recon_range = u(150);
  const UnitHandle gun = drill.spawn(red, type::tank, at(1000, 1000));
  const UnitHandle enemy = drill.spawn(blue, type::pad, at(1000, 1600));
  drill.order({gun}, Task{.kind = TaskKind::artillery, .targets = {at(1500, 900), at(1500, 1100)}});
  drill.run(seconds(7));
  std::vector<Vec2> impacts;
  for (const Event& burst : drill.events(Event::Kind::explosion)) impacts.push_back(burst.place.ground);
  impacts.resize(4);
  EXPECT_THAT(impacts, ElementsAre(at(1500, 900), at(1500, 1100), at(1500, 900), at(1500, 1100)));
  EXPECT_EQ(drill[gun].target, UnitHandle{}) << "it sees the enemy, but has no attention of its own";

  drill.spawn(red, type::dummy, at(1100, 1650));
  drill.run(seconds(5));
  EXPECT_EQ(drill.events(Event::Kind::explosion).back().place.ground, drill[enemy].position);
}

TEST(FixedDefence, SearchesFourMilesCappedByItsWeapon) {
  const auto engages = [](std::int32_t weapon_range, std::int32_t east) {
    Drill drill;
    drill.edit(weapon::cannon).range = u(weapon_range);
    const UnitHandle tower = drill.spawn(red, type::tower, at(1008, 1200));
    drill.task(tower, TaskKind::fortification);
    return drill.takes(tower, drill.spawn(blue, type::dummy, at(1008 + east, 1200)));
  };
  EXPECT_TRUE(engages(900, 520));
  EXPECT_FALSE(engages(900, 540)) << "two sectors off";
  EXPECT_TRUE(engages(257, 100));
  EXPECT_FALSE(engages(256, 100)) << "that range is its own sector alone";
}

TEST(FixedDefence, KeepsItsTargetWhileThatIsInRangeAndTurnsTowardsIt) {
  Drill drill;
  const UnitHandle tower = drill.spawn(red, type::tower, at(768, 768));
  const UnitHandle first = drill.spawn(blue, type::dummy, at(768, 950));
  drill.task(tower, TaskKind::fortification);
  ASSERT_TRUE(drill.takes(tower, first));
  drill.run(10);
  EXPECT_EQ(drill[tower].heading.raw, 10 * degrees(3).raw);
  const UnitHandle nearer = drill.spawn(blue, type::dummy, at(820, 768));
  EXPECT_FALSE(drill.takes(tower, nearer, seconds(40)));
  drill.order({first}, AtPlace{Verb::move, at(768, 1000)});
  EXPECT_TRUE(drill.takes(tower, nearer, seconds(3)));
}

}  // namespace
}  // namespace muster::sim::test
