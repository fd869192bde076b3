// A mission's areas, triggers, groups, destruction actions and markers.
#include <gmock/gmock.h>

#include "sim/mission/zones.hpp"
#include "tests/sim/mission_scene.hpp"

namespace muster::sim::test {
namespace {

TEST(MissionArea, ARectangleLeavesOutEachEdge) {
  const Zone zone{Zone::Shape::rectangle, at(100, 200), at(300, 400)};
  const Length step{1};
  for (const Vec2 edge : {at(100, 300), at(300, 300), at(200, 200), at(200, 400)})
    EXPECT_FALSE(contains(zone, edge)) << edge;
  EXPECT_TRUE(contains(zone, at(100, 200) + Vec2{step, step}));
  EXPECT_TRUE(contains(zone, at(300, 400) - Vec2{step, step}));
}

TEST(MissionArea, ARadialOneIsAnOctagonWithoutItsEdge) {
  const Zone zone{.centre = at(500, 500), .radius = u(100)};
  for (const std::int32_t east : {-1, 1}) {
    for (const std::int32_t south : {-1, 1}) {
      const auto holds = [&](std::int32_t x, std::int32_t z) {
        return contains(zone, at(500 + east * x, 500 + south * z));
      };
      EXPECT_FALSE(holds(100, 0) || holds(0, 100) || holds(96, 16) || holds(16, 96) || holds(80, 80));
      EXPECT_TRUE(holds(99, 0) && holds(0, 99) && holds(96, 15) && holds(15, 96) && holds(79, 79));
    }
  }
}

TEST(MissionTrigger, EntryOnOneTickWakesAGroupOnTheNextAndMovesItOnTheThird) {
  MissionScene scene;
  const Subject reserve =
      scene.add_group(blue, {type::dummy}, at(1000, 1500), {.waits = true}, convoy_to(at(1800, 1500)));
  scene.mission().triggers.push_back(
      {.zones = {scene.add_circle(at(600, 600), 100)}, .actions = {{Action::Kind::wake, reserve.index}}});
  const UnitHandle sleeper = scene.unit(reserve);
  scene.put(scene.commander(), at(500, 600));
  scene.run_to(9);
  EXPECT_EQ(scene.stage(reserve), Stage::waiting) << "the boundary is outside";

  scene.put(scene.commander(), at(501, 600));
  scene.run_to(10);
  EXPECT_EQ(scene.stage(reserve), Stage::called);
  EXPECT_TRUE(scene.world().is(scene.row(sleeper), Trait::waiting));
  scene.run_to(11);
  EXPECT_EQ(scene.stage(reserve), Stage::awake);
  EXPECT_EQ(scene[sleeper].position, at(1000, 1500));
  scene.run_to(12);
  EXPECT_GT(scene[sleeper].position.x, u(1000));
}

TEST(MissionTrigger, LatchesHoweverOftenItsAreasAreEntered) {
  MissionScene scene;
  scene.mission().counters[8] = 5;
  scene.mission().triggers.push_back(
      {.zones = {scene.add_circle(at(600, 600), 100), scene.add_circle(at(1200, 600), 100)},
       .actions = {add_one_to(7), {Action::Kind::set_counter, 8, 0}}});
  scene.at_tick(15, {add_one_to(8)});
  for (const Vec2 place : {at(1200, 600), at(100, 100), at(600, 600), at(1200, 600)}) {
    scene.put(scene.commander(), place);
    scene.run(10);
    EXPECT_EQ(scene.counter(7), 1);
    EXPECT_EQ(scene.counter(8), scene.tick() < 15 ? 0 : 1);
  }
}

TEST(MissionTrigger, WatchesOnlyItsSubject) {
  MissionScene scene;
  const Subject wingmate = scene.add_member(type::dummy, at(100, 300));
  const Subject pair = scene.add_group(blue, {type::dummy, type::builder}, at(1500, 1500));
  const std::uint32_t zone = scene.add_circle(at(600, 600), 100);
  const std::vector<Subject> subjects{{Subject::Kind::commander},
                                      {Subject::Kind::players},
                                      wingmate,
                                      {Subject::Kind::side, 1},
                                      pair,
                                      {Subject::Kind::unit, pair.index, 1},
                                      {Subject::Kind::anybody},
                                      {.kind = Subject::Kind::anybody, .types = {type::dummy}}};
  for (const Subject& subject : subjects)
    scene.mission().triggers.push_back({.subject = subject, .zones = {zone}});
  const UnitHandle stranger = scene.spawn(blue, type::commander, at(1500, 1000));
  const State start = scene.state();
  const auto sprung_by = [&](UnitHandle visitor) {
    scene.alter([&](State& state) { state = start; });
    scene.put(visitor, at(600, 600));
    scene.run(1);
    return scene.progress().triggers.fired;
  };
  using testing::ElementsAre;
  EXPECT_THAT(sprung_by(scene.commander()), ElementsAre(1, 1, 0, 0, 0, 0, 1, 0));
  EXPECT_THAT(sprung_by(scene.unit(wingmate)), ElementsAre(0, 1, 1, 0, 0, 0, 1, 1));
  EXPECT_THAT(sprung_by(scene.unit(pair, 0)), ElementsAre(0, 0, 0, 1, 1, 0, 1, 1));
  EXPECT_THAT(sprung_by(scene.unit(pair, 1)), ElementsAre(0, 0, 0, 1, 1, 1, 1, 0));
  EXPECT_THAT(sprung_by(stranger), ElementsAre(0, 0, 0, 1, 0, 0, 1, 0));
}

TEST(MissionTrigger, IgnoresHeight) {
  MissionScene scene;
  const Subject plane = scene.add_member(type::plane, at(100, 1000));
  scene.mission().triggers.push_back(
      {.zones = {scene.add_circle(at(1500, 1000), 100)}, .actions = {add_one_to(7)}});
  scene.order({scene.unit(plane)}, AtPlace{Verb::move, at(1900, 1000)});
  ASSERT_TRUE(scene.run_until([&] { return scene.counter(7) == 1; }));
  EXPECT_GT(scene[scene.unit(plane)].altitude, u(300));
}

TEST(MissionTrigger, ACounterSpringsLaterOnesOnTheSameTickAndEarlierOnesOnTheNext) {
  MissionScene scene;
  const auto on_counter = [&](std::int16_t at_least, std::uint32_t noted_in) {
    scene.mission().triggers.push_back({.kind = Trigger::Kind::counter,
                                        .counter = 7,
                                        .at_least = at_least,
                                        .actions = {add_one_to(noted_in)}});
  };
  on_counter(2, 10);
  scene.at_tick(5, {{Action::Kind::set_counter, 7, 2}});
  on_counter(2, 11);
  on_counter(3, 12);
  const auto noted = [&] { return std::tuple(scene.counter(10), scene.counter(11), scene.counter(12)); };
  scene.run_to(4);
  EXPECT_EQ(noted(), std::tuple(0, 0, 0));
  scene.run_to(5);
  EXPECT_EQ(noted(), std::tuple(0, 1, 0));
  scene.run_to(6);
  EXPECT_EQ(noted(), std::tuple(1, 1, 0));
}

TEST(MissionAction, CountersStopAtTheEndsOfTheirRange) {
  MissionScene scene;
  scene.mission().counters[7] = 32'000;
  scene.mission().counters[8] = -32'000;
  scene.at_tick(1, {{Action::Kind::add_to_counter, 7, 1000}, {Action::Kind::add_to_counter, 8, -1000}});
  scene.run(1);
  EXPECT_EQ(scene.counter(7), 32'767);
  EXPECT_EQ(scene.counter(8), -32'768);
}

TEST(MissionAction, TheRadioLogsMessagesInOrderUntilItIsFull) {
  MissionScene scene;
  scene.mission().messages = {{"Control", "Go."}, {"Control", "Again."}};
  scene.at_tick(3, {{Action::Kind::say, 1}, {Action::Kind::say, 0}});
  for (int n = 0; n < 33; ++n) scene.at_tick(4, Actions(max_actions, {Action::Kind::say, 1}));
  scene.run_to(3);
  EXPECT_THAT(scene.progress().radio.tick, testing::ElementsAre(3, 3));
  EXPECT_THAT(scene.progress().radio.message, testing::ElementsAre(1, 0));
  scene.run_to(4);
  EXPECT_EQ(scene.progress().radio.size(), 1024U);
}

TEST(MissionGroup, ThatWaitsSeesButNeitherFiresNorObeys) {
  MissionScene scene;
  const Subject ambush = scene.add_group(blue, {type::tank}, at(250, 100), {.waits = true});
  scene.at_tick(seconds(5), {{Action::Kind::wake, ambush.index}});
  EXPECT_EQ(scene.attempt({blue, {scene.unit(ambush)}, AtPlace{Verb::move, at(900, 900)}}),
            Refusal::none_able);
  scene.run_to(seconds(5) + 1);
  EXPECT_EQ(scene.world().awareness(team(blue), scene.row(scene.commander())), Awareness::seen);
  EXPECT_EQ(scene.rounds_launched(), 0U);
  EXPECT_EQ(scene.next_hit(scene.commander()), 100);
}

TEST(MissionGroup, WakesWholeOnTheTickThatOneOfItsUnitsIsHit) {
  MissionScene scene;
  scene.add_member(type::tower, at(1152, 1504));
  const Subject column = scene.add_group(blue, {type::dummy, type::dummy}, at(1000, 1500), {.waits = true},
                                         convoy_to(at(1800, 1500)));
  ASSERT_TRUE(scene.run_until([&] { return scene.rounds_launched() == 1; }));
  EXPECT_EQ(scene.stage(column), Stage::waiting);
  ASSERT_EQ(scene.next_hit(scene.unit(column)), 100);
  EXPECT_EQ(scene.stage(column), Stage::awake);
  EXPECT_EQ(scene[scene.unit(column, 1)].verb, Verb::follow);
  EXPECT_EQ(scene[scene.unit(column)].position, at(1000, 1500));
  scene.run(1);
  EXPECT_GT(scene[scene.unit(column)].position.x, u(1000));
}

TEST(MissionGroup, CountsItsStartTimeFromItsWaking) {
  MissionScene scene;
  Task task = convoy_to(at(1800, 1500));
  task.start_at = 60;
  const Subject late = scene.add_group(blue, {type::dummy}, at(1000, 1500), {.waits = true}, task);
  scene.at_tick(99, {{Action::Kind::wake, late.index}});
  scene.run_to(159);
  EXPECT_EQ(scene[scene.unit(late)].position, at(1000, 1500));
  scene.run_to(162);
  EXPECT_GT(scene[scene.unit(late)].position.x, u(1000));
}

TEST(MissionGroup, ThatIsProtectedFiresButIsOutOfHarmsWayUntilItIsExposed) {
  MissionScene scene;
  scene.edit(type::tank).health = 100'000;
  const Subject tank = scene.add_member(type::tank, at(500, 500));
  const Subject bunker = scene.add_group(blue, {type::tower}, at(656, 496), {.shielded = true});
  scene.at_tick(seconds(5), {{Action::Kind::expose, bunker.index}});
  const UnitHandle tower = scene.unit(bunker);
  EXPECT_EQ(scene.attempt({red, {scene.unit(tank)}, AtUnit{Verb::attack, tower}}), Refusal::unfit_target);
  EXPECT_EQ(scene.attempt({red, {scene.commander()}, AtUnit{Verb::capture, tower}}), Refusal::unfit_target);
  scene.order({scene.unit(tank)}, AtPlace{Verb::attack_ground, scene[tower].position});
  scene.run_to(seconds(5) - 1);
  EXPECT_EQ(scene[tower].health, 1000);
  EXPECT_LT(scene[scene.unit(tank)].health, 100'000);
  EXPECT_EQ(scene.next_hit(tower), 100);
}

TEST(MissionGroup, ThatIsDugInStaysPutAndTakesSixtyPercent) {
  MissionScene scene;
  const Subject picket = scene.add_group(blue, {type::dummy}, at(1000, 1000), {.dug_in = true});
  scene.add_member(type::tower, at(1152, 1008));
  scene.order({scene.unit(picket)}, AtPlace{Verb::move, at(1000, 1800)});
  scene.spawn(blue, type::dummy, at(996, 1000));
  EXPECT_EQ(scene.next_hit(scene.unit(picket)), 60);
  EXPECT_EQ(scene[scene.unit(picket)].position, at(1000, 1000));
}

TEST(MissionGroup, DoesNotFireAtWhatItIsForbidden) {
  for (const bool ground : {false, true}) {
    MissionScene scene;
    scene.add_group(blue, {type::tower}, at(256, 96), {.forbid_ground = ground, .forbid_air = !ground});
    EXPECT_EQ(scene.next_hit(scene.commander()), ground ? 0 : 100);
  }
}

TEST(MissionGroup, ThatBeginsWreckedRunsNoActionAndYieldsNothingButCountsForGoals) {
  MissionScene scene;
  const Subject ruins =
      scene.add_group(blue, {type::dummy, type::dummy}, at(1000, 1000), {.health_percent = {0, 35}});
  scene.mission().destruction_actions.push_back({ruins, true, {add_one_to(7)}});
  const auto goal = scene.add_optional({.subject = ruins, .count = 1});
  const auto condition = scene.add_optional({.kind = Objective::Kind::keep_safe, .subject = ruins});
  EXPECT_EQ(scene.unit(ruins, 0), UnitHandle{});
  EXPECT_EQ(scene[scene.unit(ruins, 1)].health, 350);
  scene.run(seconds(62));
  EXPECT_THAT(scene.state().wrecks.position, testing::ElementsAre(at(1000, 1000))) << "others last 60 s";
  EXPECT_EQ(scene.counter(7), 0);
  EXPECT_EQ(scene.status(goal), ObjectiveStatus::met);
  EXPECT_EQ(scene.status(condition), ObjectiveStatus::open);
  EXPECT_THAT(scene.result().tallies, testing::IsEmpty());
}

TEST(MissionDestruction, RunsForEachLossEvenOnOneTickAndOnceForTheLast) {
  MissionScene scene;
  const Subject four = scene.add_group(blue, std::vector(4, type::dummy), at(1000, 1000));
  scene.mission().destruction_actions = {{four, true, {add_one_to(7)}},
                                         {four, false, {add_one_to(8)}},
                                         {{Subject::Kind::unit, four.index, 1}, false, {add_one_to(9)}}};
  const auto counted = [&] { return std::tuple(scene.counter(7), scene.counter(8), scene.counter(9)); };
  scene.kill({scene.unit(four, 0)});
  EXPECT_EQ(counted(), std::tuple(1, 0, 0));
  scene.kill({scene.unit(four, 1)});
  EXPECT_EQ(counted(), std::tuple(2, 0, 1));
  scene.kill({scene.unit(four, 2), scene.unit(four, 3)});
  EXPECT_EQ(counted(), std::tuple(4, 1, 1));
  scene.run(10);
  EXPECT_EQ(counted(), std::tuple(4, 1, 1));
}

TEST(MissionDestruction, WakesAGroupOnItsTickAndDemolishesOnTheNext) {
  MissionScene scene;
  const Subject fuse = scene.add_group(blue, {type::dummy}, at(1000, 1000));
  const Subject dam = scene.add_group(blue, {type::radar}, at(1504, 1008), {.waits = true, .shielded = true});
  const Subject reserve = scene.add_group(blue, {type::dummy}, at(1000, 1500), {.waits = true});
  scene.mission().destruction_actions = {
      {fuse, false, {{Action::Kind::wake, reserve.index}, {Action::Kind::demolish, dam.index}}},
      {dam, false, {add_one_to(7)}}};
  const UnitHandle wall = scene.unit(dam);
  scene.kill({scene.unit(fuse)});
  EXPECT_EQ(scene.stage(reserve), Stage::awake);
  EXPECT_TRUE(scene.alive(wall));
  scene.run(1);
  EXPECT_FALSE(scene.alive(wall));
  EXPECT_EQ(scene.counter(7), 1);
}

TEST(MissionDestruction, ACapturedUnitIsLostToItsFirstOwnerAndNotToItsCaptor) {
  MissionScene scene;
  scene.edit(type::dummy).build_time = 1;
  const Subject prize = scene.add_group(blue, {type::dummy}, at(150, 100));
  scene.add_group(blue, {type::dummy}, at(1500, 1500));
  const Subject enemy{Subject::Kind::side, 1};
  scene.mission().destruction_actions = {{prize, false, {add_one_to(7)}}};
  const auto take_one = scene.add_optional({.subject = enemy, .count = 1});
  const auto lose_none = scene.add_optional({.kind = Objective::Kind::keep_safe});
  const UnitHandle captive = scene.unit(prize);
  scene.order({scene.commander()}, AtUnit{Verb::capture, captive});
  scene.poll();
  ASSERT_EQ(scene[captive].seat, red);
  EXPECT_EQ(scene.counter(7), 1);
  EXPECT_EQ(scene.status(take_one), ObjectiveStatus::met);
  EXPECT_EQ(scene.status(lose_none), ObjectiveStatus::open);
  EXPECT_THAT(scene.result().tallies, testing::IsEmpty());

  scene.kill({captive});
  scene.poll();
  EXPECT_EQ(scene.counter(7), 1);
  EXPECT_EQ(scene.status(lose_none), ObjectiveStatus::failed);
}

TEST(MissionMarker, ForReconShowsItsTeamAllInRangeOverAnyHill) {
  MissionScene scene;
  scene.map().landforms = {plateau(at(1140, 800), at(1140, 1300), u(20), u(300))};
  scene.mission().markers = {{Marker::Kind::recon, red, at(1040, 1040), u(320)}};
  EXPECT_EQ(scene.world().awareness(players_team, at(1360, 1040)), Awareness::seen);
  EXPECT_EQ(scene.world().awareness(players_team, at(1392, 1040)), Awareness::unknown);
  EXPECT_EQ(scene.world().awareness(team(blue), at(1040, 1040)), Awareness::unknown);
}

TEST(MissionMarker, ForReconHasArtilleryShellWhatItSees) {
  for (const SeatId owner : {red, blue}) {
    MissionScene scene;
    scene.mount(type::builder, Slot::gun, weapon::howitzer);
    scene.add_group(red, {type::builder}, at(400, 1000), {}, {TaskKind::artillery});
    const Subject target = scene.add_group(blue, {type::dummy}, at(1100, 1000));
    scene.mission().markers = {{Marker::Kind::recon, owner, at(1040, 1040), u(200)}};
    EXPECT_EQ(scene.next_hit(scene.unit(target)) > 0, owner == red);
  }
}

TEST(MissionMarker, LasersTagTheNearestUnmarkedEnemyStructuresInTheirSector) {
  MissionScene scene;
  const auto structure = [&](SeatId seat, std::int32_t x, Role role = {}) {
    return scene.add_group(seat, {type::radar}, at(x, 1200), std::move(role));
  };
  scene.edit(type::radar).sight = {};
  scene.edit(type::radar).radar = {};
  structure(blue, 1008);  // The sector begins at 1,024.
  structure(red, 1088);
  structure(blue, 1136, {.shielded = true});
  scene.add_group(blue, {type::dummy}, at(1050, 1250));
  const Subject third = structure(blue, 1488);
  const Subject first = structure(blue, 1200);
  const Subject second = structure(blue, 1344);
  scene.mission().markers.assign(2, {Marker::Kind::laser, red, at(1040, 1200)});
  const auto tags = [&] { return scene.progress().tags.structure; };
  const auto awareness = [&](const Subject& group) {
    return scene.world().awareness(players_team, scene.row(scene.unit(group)));
  };
  EXPECT_THAT(tags(), testing::ElementsAre(scene.unit(first), scene.unit(second)));
  EXPECT_EQ(awareness(second), Awareness::seen);
  EXPECT_EQ(awareness(third), Awareness::unknown);

  scene.kill({scene.unit(first)});
  scene.run_to(seconds(1));
  EXPECT_THAT(tags(), testing::ElementsAre(scene.unit(third), scene.unit(second)));
  scene.kill({scene.unit(second)});
  scene.run_to(seconds(2));
  EXPECT_THAT(tags(), testing::ElementsAre(scene.unit(third), UnitHandle{}));
}

TEST(MissionMarker, ALaserLightsItsStructureForGuidedBombs) {
  for (const Marker::Kind kind : {Marker::Kind::recon, Marker::Kind::laser}) {
    MissionScene scene;
    scene.mount(type::plane, Slot::secondary, weapon::bomb).guidance = Guidance::laser;
    const Subject plane = scene.add_member(type::plane, at(100, 1200));
    const Subject target = scene.add_group(blue, {type::factory}, at(1408, 1200));
    scene.mission().markers = {{kind, red, at(1300, 1200), u(200)}};
    scene.order({scene.unit(plane)}, AtUnit{Verb::attack, scene.unit(target)});
    scene.run(seconds(15));
    EXPECT_EQ(scene[scene.unit(target)].health < 1000, kind == Marker::Kind::laser);
  }
}

}  // namespace
}  // namespace muster::sim::test
