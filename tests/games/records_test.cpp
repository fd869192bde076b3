#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "bench/battle_scene.hpp"
#include "games/frontline/records/measures.hpp"
#include "protocol/compression.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/scene.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {
namespace {

using namespace sim::test;
using testing::ElementsAre;
using testing::Field;

std::vector<Event> of_kind(std::span<const Event> events, EventKind kind) {
  std::vector<Event> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [kind](const Event& event) { return event.kind == kind; });
  return found;
}

TEST(Records, TheLiveFeedOfAThousandUnitBattleTakesAtMost33KilobytesASecond) {
  bench::Battle battle = test::must(bench::set_up_battle(1000, 1));
  Followed feed(battle.world, everything);
  std::vector<std::size_t> sizes;
  while (battle.world.state().globals.tick < minutes(1)) {
    battle.world.step(std::exchange(battle.opening, {}));
    if (feed.follow()) sizes.push_back(feed.last_records().size());
  }
  std::size_t busiest = 0;
  for (auto from = sizes.begin(); from + 100 <= sizes.end(); ++from)
    busiest = std::max(busiest, std::reduce(from, from + 100));
  RecordProperty("bytes_per_second", static_cast<int>(busiest / 10));
  EXPECT_LE(busiest / 10, 33'000U);
  EXPECT_LT(feed.state().units.size(), 500U) << "the armies have hardly fought";
}

TEST(Records, TheTrackOfADuelTakesAtMostFourMegabytesInThirtyMinutes) {
  Duel duel;
  Followed track(duel.world(), everything, track_interval);
  std::size_t bytes = 0;
  while (duel.simulation->tick() < minutes(30) && !duel.simulation->decided()) {
    duel.step();
    if (track.follow()) bytes += protocol::compress(track.last_records()).size();
  }
  const std::size_t in_thirty_minutes = bytes * minutes(30) / duel.simulation->tick();
  RecordProperty("ticks", static_cast<int>(duel.simulation->tick()));
  RecordProperty("bytes_in_thirty_minutes", static_cast<int>(in_thirty_minutes));
  EXPECT_LE(in_thirty_minutes, 4'000'000U);

  track.update();
  EXPECT_EQ(track.view().standing().SerializeAsString(), duel.simulation->standing().SerializeAsString());
}

TEST(Records, AViewReadsWithoutTheRules) {
  Scene scene;
  const sim::UnitHandle tank = scene.spawn(blue, type::tank, at(500, 600), sim::Angle{} + sim::degrees(90));
  const Followed feed(scene.world(), everything);
  const records::Unit& unit = *find_row(feed.state().units, tank.raw);
  EXPECT_EQ(feed.state().legend.unit_types[unit.type].name, "tank");
  EXPECT_EQ(feed.state().legend.teams[unit.seat], 1U);
  EXPECT_EQ(unit.position, (Point{500 * 16, 600 * 16}));
  EXPECT_EQ(unit.altitude, 20 * 16);
  EXPECT_EQ(unit.heading, 64);
  EXPECT_EQ(unit.health, scene[tank].health);
  EXPECT_EQ(unit.built, fully_built);
}

TEST(Records, AUnitThatKeepsItsCourseCostsNothingAndOneThatStopsIsExact) {
  Scene scene;
  const sim::UnitHandle tank = scene.spawn(red, type::tank, at(200, 600));
  scene.order({tank}, sim::AtPlace{sim::Verb::move, at(900, 600)});
  scene.run(seconds(1));
  Followed feed(scene.world(), everything);
  scene.run(3);
  feed.update();
  EXPECT_LE(feed.last_records().size(), 2U);
  EXPECT_EQ(find_row(feed.state().units, tank.raw)->position, point_of(scene[tank].position));
  while (scene.tick() < seconds(20)) {
    scene.run(1);
    feed.follow();
  }
  EXPECT_EQ(find_row(feed.state().units, tank.raw)->position, point_of(scene[tank].position));
  EXPECT_EQ(find_row(feed.state().units, tank.raw)->velocity, Point{});
}

TEST(Records, AFactoryShowsItsProductQueueAndRallyPoint) {
  Scene scene;
  const sim::UnitHandle factory = scene.spawn(red, type::factory, at(512, 512));
  scene.order({factory}, sim::Produce{type::tank, 5});
  scene.order({factory}, sim::AtPlace{sim::Verb::move, at(800, 700)});
  scene.order({factory}, sim::JoinSquad{4});
  scene.run(seconds(1));
  const Followed feed(scene.world(), team_view(0));
  const Duty& duty = *find_row(feed.state().duties, factory.raw);
  EXPECT_EQ(duty.task, (Task{.verb = Verb::produce, .type = number_of(type::tank)}));
  EXPECT_GT(duty.produced, 0);
  EXPECT_EQ(duty.rally, point_of(at(800, 700)));
  EXPECT_EQ(duty.squad, 4U);
  ASSERT_THAT(feed.state().plans, ElementsAre(Field(&Plan::unit, factory.raw)));
  EXPECT_EQ(feed.state().plans[0].count, 4U);
  EXPECT_EQ(feed.state().plans[0].task, duty.task);
}

TEST(Records, AnAttackRaisesOneAlarmInThreeSecondsAndEndsInADeathWithItsTickAndKiller) {
  Scene scene;
  scene.spawn(red, type::tank, at(500, 500));
  const sim::UnitHandle victim = scene.spawn(blue, type::tank, at(700, 500));
  scene.order({victim}, sim::Stance{sim::MoveStance::hold, sim::FireStance::hold});
  Followed track(scene.world(), everything, minutes(60));
  ASSERT_TRUE(scene.run_until([&] {
    track.follow();
    return !scene.alive(victim);
  }));
  const Tick died = scene.tick();
  scene.run(1);
  track.update();

  const std::vector<Event> deaths = of_kind(track.events(), EventKind::death);
  ASSERT_THAT(deaths, ElementsAre(Field(&Event::unit, victim.raw)));
  EXPECT_EQ(deaths[0].tick, died);
  EXPECT_EQ(deaths[0].killer, number_of(red) + 1);
  const std::vector<Event> alarms = of_kind(track.events(), EventKind::under_attack);
  ASSERT_GE(alarms.size(), 2U);
  EXPECT_GE(alarms[1].tick - alarms[0].tick, seconds(3));
  EXPECT_EQ(alarms[0].seat, number_of(blue));
  EXPECT_EQ(track.state().wrecks.size(), 1U);
}

TEST(Records, ACorruptedViewStaysWrongUntilAKeyframe) {
  Scene scene;
  for (const protocol::Viewpoint viewpoint : {everything, team_view(0), rounds_only}) {
    Followed feed(scene.world(), viewpoint);
    feed.view().corrupt();
    scene.run(3);
    test::must(feed.view().apply(feed.recorder().take_records()));
    EXPECT_NE(feed.view().checksum(), feed.recorder().checksum());
    test::must(feed.view().load(feed.recorder().keyframe()));
    EXPECT_EQ(feed.view().checksum(), feed.recorder().checksum());
  }
}

}  // namespace
}  // namespace muster::frontline::records
