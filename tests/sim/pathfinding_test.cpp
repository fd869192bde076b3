#include <algorithm>

#include <gtest/gtest.h>

#include "sim/ground/navigator.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

constexpr Length sea_bed = u(-40);

AtPlace move_to(Vec2 place) {
  return {Verb::move, place};
}

std::vector<UnitHandle> block_of(Scene& scene, int count, int columns, Vec2 corner) {
  std::vector<UnitHandle> group;
  group.reserve(static_cast<std::size_t>(count));
  for (int n = 0; n < count; ++n)
    group.push_back(scene.spawn(red, type::dummy, corner + at(n % columns, n / columns) * 28));
  return group;
}

bool all_idle(Scene& scene, const std::vector<UnitHandle>& group) {
  return std::ranges::all_of(group, [&](UnitHandle unit) { return scene[unit].verb == Verb::idle; });
}

double closest_pair(Scene& scene, const std::vector<UnitHandle>& group) {
  double closest = 1e9;
  for (std::size_t a = 0; a < group.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      closest = std::min(closest, distance(scene[group[a]].position, scene[group[b]].position));
  }
  return closest;
}

// A channel from north to south at x = 1,024, but for a gap of dry land round z = 1,024.
void dig_channel(Scene& scene, int gap) {
  scene.map().landforms = {plateau(at(1024, 0), at(1024, 1024 - gap / 2 - 48), u(32), sea_bed),
                           plateau(at(1024, 1024 + gap / 2 + 48), at(1024, 2047), u(32), sea_bed)};
}

TEST(Pathfinding, AUnitDrivesStraightAcrossOpenGroundAtItsSpeed) {
  Scene scene;
  const UnitHandle unit = scene.spawn(red, type::dummy, at(200, 1000));
  scene.order({unit}, move_to(at(1700, 1000)));
  scene.run(seconds(10) - 1);
  EXPECT_NEAR(real(scene[unit].position.x), 800, 0.1);
  EXPECT_NEAR(real(scene[unit].position.z), 1000, 0.1);
}

TEST(Pathfinding, ThreeHundredTanksGetThroughAGapFourTanksWide) {
  Scene scene;
  dig_channel(scene, 64);
  int open_cells = 0;
  for (int z = 0; z < 128; ++z) open_cells += scene.world().terrain().is({64, z}, Ground::drivable) ? 1 : 0;
  ASSERT_EQ(cell_size * open_cells, scene.world().scenario().rules[type::dummy].radius * 2 * 4);

  const auto group = block_of(scene, 300, 15, at(300, 500));
  scene.order(group, move_to(at(1600, 1300)));
  ASSERT_TRUE(scene.run_until([&] { return all_idle(scene, group); }, seconds(120)));
  // 300 stations 20 u apart fill a disc of 195 u.
  for (const UnitHandle unit : group) EXPECT_LT(distance(scene[unit].position, at(1600, 1300)), 260);
  scene.run(seconds(2));
  EXPECT_GT(closest_pair(scene, group), 15);
}

TEST(Pathfinding, TwoCrowdsPassEachOtherInAGap) {
  Scene scene;
  dig_channel(scene, 64);
  const auto west = block_of(scene, 60, 6, at(500, 900));
  const auto east = block_of(scene, 60, 6, at(1400, 900));
  scene.order(west, move_to(at(1700, 1024)));
  scene.order(east, move_to(at(300, 1024)));
  ASSERT_TRUE(scene.run_until([&] { return all_idle(scene, west) && all_idle(scene, east); }, seconds(120)));
  for (const UnitHandle unit : west) EXPECT_GT(scene[unit].position.x, u(1500));
  for (const UnitHandle unit : east) EXPECT_LT(scene[unit].position.x, u(500));
}

TEST(Pathfinding, OneSearchServesAWholeGroup) {
  Scene scene;
  dig_channel(scene, 64);
  scene.order(block_of(scene, 200, 15, at(100, 100)), move_to(at(1700, 300)));
  scene.run(seconds(10));
  EXPECT_EQ(scene.world().searches(), 1U);
}

TEST(Pathfinding, ReachabilityIsKnownWithoutASearch) {
  Scene scene;
  scene.map().landforms = {plateau(at(1024, 0), at(1024, 2047), u(64), sea_bed)};
  EXPECT_TRUE(scene.world().reachable(Mobility::ground, at(100, 100), at(800, 2000)));
  EXPECT_FALSE(scene.world().reachable(Mobility::ground, at(100, 100), at(1800, 100)));
  EXPECT_TRUE(scene.world().reachable(Mobility::ship, at(1024, 100), at(1024, 2000)));
  EXPECT_FALSE(scene.world().reachable(Mobility::ship, at(1024, 100), at(100, 100)));
  EXPECT_EQ(scene.world().searches(), 0U);
}

TEST(Pathfinding, AUnitSentWhereItCannotGoStopsAtTheShore) {
  Scene scene;
  scene.map().landforms = {plateau(at(1024, 0), at(1024, 2047), u(64), sea_bed)};
  const UnitHandle unit = scene.spawn(red, type::dummy, at(300, 1000));
  scene.order({unit}, move_to(at(1800, 1000)));
  ASSERT_TRUE(scene.run_until([&] { return scene[unit].verb == Verb::idle; }, seconds(20)));
  EXPECT_NEAR(real(scene[unit].position.x), 930, 20);
}

TEST(Pathfinding, AUnitFindsItsWayOutOfADeadEnd) {
  Scene scene;
  // Cliffs on three sides, open only to the west.
  scene.map().landforms = {plateau(at(500, 600), at(1300, 600), u(16), u(200)),
                           plateau(at(1300, 600), at(1300, 1400), u(16), u(200)),
                           plateau(at(1300, 1400), at(500, 1400), u(16), u(200))};
  const UnitHandle unit = scene.spawn(red, type::dummy, at(1200, 1000));
  scene.order({unit}, move_to(at(1500, 1000)));
  // The shortest way round is about 2,300 u, or 38 s.
  const auto arrived = scene.run_until(
      [&] {
        EXPECT_EQ(scene[unit].altitude, u(20));
        return scene[unit].verb == Verb::idle;
      },
      seconds(48));
  ASSERT_TRUE(arrived);
  EXPECT_LT(distance(scene[unit].position, at(1500, 1000)), 10);
}

TEST(Pathfinding, AStructureClosesAGapUntilItIsGone) {
  Scene scene;
  dig_channel(scene, 64);
  const UnitHandle plug = scene.spawn(red, type::factory, at(1024, 1024));
  EXPECT_FALSE(scene.world().reachable(Mobility::ground, at(100, 100), at(1800, 100)));
  scene.order({plug}, SelfDestruct{});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(plug); }));
  EXPECT_TRUE(scene.world().reachable(Mobility::ground, at(100, 100), at(1800, 100)));
}

TEST(Pathfinding, AUnitGoesRoundStructuresAndOutFromUnderANewOne) {
  Scene scene;
  const UnitHandle unit = scene.spawn(red, type::dummy, at(512, 1024));
  for (int z = 832; z <= 1216; z += 64) scene.spawn(red, type::factory, at(800, z));
  scene.spawn(red, type::factory, at(512, 1024));
  scene.order({unit}, move_to(at(1100, 1024)));
  ASSERT_TRUE(scene.run_until(
      [&] {
        EXPECT_TRUE(scene.world().site_for(type::flag, scene[unit].position));
        return scene[unit].verb == Verb::idle;
      },
      seconds(25)));
  EXPECT_LT(distance(scene[unit].position, at(1100, 1024)), 10);
}

TEST(Pathfinding, UnitsPutDownOnOneSpotDoNotStayStacked) {
  Scene scene;
  std::vector<UnitHandle> pile(20);
  std::ranges::generate(pile, [&] { return scene.spawn(red, type::dummy, at(1000, 1000)); });
  scene.run(seconds(4));
  EXPECT_GT(closest_pair(scene, pile), 15);
}

// Whatever the obstacles, following the waypoints ends at the goal, and a used navigator answers as a new
// one.
TEST(Pathfinding, WaypointsLeadToTheGoalInRandomMazes) {
  int trips = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Random random = Random::stream(seed, 0);
    Raster<std::uint8_t> open({96, 96}, 1);
    Navigator used(open);
    for (int wall = 0; wall < 90; ++wall) {
      const Cell step = random.below(2) == 0 ? Cell{1, 0} : Cell{0, 1};
      Cell cell{random.below(96), random.below(96)};
      for (int left = random.below(30); left > 0 && open.contains(cell); --left, cell = cell + step) {
        open[cell] = 0;
        used.set_open(cell, false);
      }
      used.graph();
    }
    for (int trip = 0; trip < 10; ++trip) {
      const Cell start{random.below(96), random.below(96)};
      const Cell goal{random.below(96), random.below(96)};
      if (!used.graph().connected(start, goal)) continue;
      ++trips;
      Vec2 place = centre_of(start);
      EXPECT_EQ(used.next_waypoint(place, centre_of(goal), goal),
                Navigator(open).next_waypoint(place, centre_of(goal), goal));
      for (int leg = 0; leg < 2000 && cell_at(place) != goal; ++leg) {
        const Vec2 waypoint = used.next_waypoint(place, centre_of(goal), goal);
        ASSERT_TRUE(used.cells().open_line(place, waypoint)) << "seed " << seed;
        // A unit plans again after about two cells.
        const Vec2 next = place + limited(waypoint - place, u(32));
        place = used.cells().open(cell_at(next)) ? next : waypoint;
      }
      EXPECT_EQ(cell_at(place), goal) << "seed " << seed << ", trip " << trip;
    }
  }
  EXPECT_GT(trips, 100);
}

}  // namespace
}  // namespace muster::sim::test
