#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// From north to south across the map, 100 u wide.
constexpr Landform ridge(std::int32_t x, std::int32_t height) {
  return plateau(at(x, 200), at(x, 2047), u(50), u(height));
}

Awareness awareness(Scene& scene, SeatId seat, UnitHandle unit) {
  return scene.world().awareness(team(seat), scene.row(unit));
}

// It stays at that altitude: it has nowhere to go, and can neither climb nor sink.
UnitHandle hover(Scene& scene, Vec2 place, std::int32_t altitude) {
  const UnitHandle unit = scene.spawn(blue, type::helicopter, place);
  scene.order({unit}, AtUnit{Verb::guard, scene.spawn(blue, type::dummy, place)});
  scene.alter([&](State& state) { state.units.altitude[scene.row(unit)] = u(altitude); });
  return unit;
}

TEST(Fog, APlaceIsUnknownThenSeenThenExplored) {
  Scene scene;
  const UnitHandle scout = scene.spawn(red, type::dummy, at(496, 496));
  const auto known = [&](SeatId seat, std::int32_t x) {
    return scene.world().awareness(team(seat), at(x, 496));
  };
  scene.run(8);
  // Ten sight cells beyond its own.
  EXPECT_EQ(known(red, 831), Awareness::seen);
  EXPECT_EQ(known(red, 832), Awareness::unknown);
  EXPECT_EQ(known(red, 160), Awareness::seen);
  scene.order({scout}, AtPlace{Verb::move, at(900, 496)});
  scene.run(seconds(8));
  EXPECT_EQ(known(red, 832), Awareness::seen);
  EXPECT_EQ(known(red, 160), Awareness::explored);
  EXPECT_EQ(known(blue, 832), Awareness::unknown);
}

TEST(Fog, SightCarriesAcrossTheWordsOfAWideMapAndStopsAtItsEdge) {
  Scene scene;
  scene.map().size = at(4608, 1024);
  scene.spawn(red, type::dummy, at(2040, 500));
  scene.spawn(blue, type::dummy, at(4600, 500));
  EXPECT_EQ(scene.world().awareness(team(red), at(2360, 500)), Awareness::seen);
  EXPECT_EQ(scene.world().awareness(team(red), at(2370, 500)), Awareness::unknown);
  EXPECT_EQ(scene.world().awareness(team(blue), at(4300, 500)), Awareness::seen);
  EXPECT_EQ(scene.world().awareness(team(blue), at(10, 532)), Awareness::unknown);
}

TEST(Fog, ARidgeHidesWhatIsBehindItButNotFromAbove) {
  Scene scene;
  scene.map().landforms = {ridge(640, 120)};
  scene.edit(type::helicopter).climb_rate = Length{1};
  const UnitHandle west = scene.spawn(red, type::dummy, at(500, 500));
  const UnitHandle east = scene.spawn(blue, type::dummy, at(780, 500));
  scene.run(8);
  EXPECT_EQ(awareness(scene, red, east), Awareness::unknown);
  EXPECT_EQ(awareness(scene, blue, west), Awareness::unknown);
  hover(scene, at(780, 540), 130);
  scene.run(8);
  EXPECT_EQ(awareness(scene, blue, west), Awareness::seen);
}

TEST(Fog, AlliesShareSightAndRadarButDoNotPassThemOn) {
  Scene scene(3);
  scene.spawn(red, type::radar, at(1000, 1000));
  for (const SeatId other : {red, green}) {
    scene.attempt({blue, {}, Ally{other}});
    scene.attempt({other, {}, Ally{blue}});
  }
  scene.run(8);
  EXPECT_EQ(scene.world().awareness(team(blue), at(1100, 1000)), Awareness::seen);
  EXPECT_EQ(scene.world().radar_floor(team(blue), at(1500, 1000)), u(50));
  EXPECT_EQ(scene.world().awareness(team(green), at(1100, 1000)), Awareness::unknown);
  EXPECT_EQ(scene.world().radar_floor(team(green), at(1500, 1000)), std::nullopt);
}

TEST(Fog, NothingIsShotAtUntilSomeoneSeesIt) {
  Scene scene;
  scene.mount(type::tower, Slot::gun, weapon::howitzer);
  scene.spawn(red, type::tower, at(512, 512));
  const UnitHandle enemy = scene.spawn(blue, type::dummy, at(1100, 512));
  scene.run(seconds(5));
  EXPECT_EQ(scene.state().globals.rounds_launched, 0U);
  scene.spawn(red, type::dummy, at(1100, 700));
  scene.run(seconds(3));
  EXPECT_LT(scene[enemy].health, 1000);
}

TEST(Radar, CoversASquareOfPatches) {
  Scene scene;
  scene.spawn(red, type::radar, at(100, 100));
  // Patches 0 to 5, of 170 2/3 u each.
  EXPECT_EQ(scene.world().radar_floor(team(red), at(1023, 1023)), u(50));
  EXPECT_EQ(scene.world().radar_floor(team(red), at(1024, 100)), std::nullopt);
  EXPECT_EQ(scene.world().radar_floor(team(blue), at(100, 100)), std::nullopt);
}

TEST(Radar, ShowsWhatIsAboveItsFloorAsAContact) {
  Scene scene;
  scene.edit(type::helicopter).climb_rate = Length{1};
  const UnitHandle radar = scene.spawn(red, type::radar, at(100, 100));
  const UnitHandle high = hover(scene, at(900, 900), 51);
  const UnitHandle low = hover(scene, at(900, 700), 49);
  scene.run(8);
  EXPECT_EQ(awareness(scene, red, high), Awareness::radar_contact);
  EXPECT_EQ(awareness(scene, red, low), Awareness::unknown);

  scene.order({radar}, SelfDestruct{});
  scene.run(seconds(3) + 8);
  EXPECT_EQ(awareness(scene, red, high), Awareness::unknown);
  EXPECT_EQ(scene.world().radar_floor(team(red), at(900, 900)), std::nullopt);
}

TEST(Radar, AContactCanBeAttacked) {
  Scene scene;
  scene.edit(type::helicopter).climb_rate = Length{1};
  scene.mount(type::radar, Slot::anti_air_1, weapon::missile);
  scene.spawn(red, type::radar, at(512, 512));
  const UnitHandle contact = hover(scene, at(1100, 512), 200);
  EXPECT_TRUE(scene.run_until([&] { return scene[contact].health < 1000; }, seconds(5)));
  EXPECT_EQ(awareness(scene, red, contact), Awareness::radar_contact);
}

TEST(Radar, HillsCastShadowsThatRiseWithEachHigherOne) {
  Scene scene;
  scene.map().landforms = {ridge(512, 200), ridge(1024, 400), ridge(1536, 100)};
  scene.edit(type::radar).radar = {10, u(50)};
  scene.spawn(red, type::radar, at(100, 1100));
  const auto floor = [&](std::int32_t x) { return scene.world().radar_floor(team(red), at(x, 1100)); };
  EXPECT_EQ(floor(300), u(50));
  EXPECT_EQ(floor(400), u(200));
  EXPECT_EQ(floor(800), u(200));
  EXPECT_EQ(floor(900), u(400));
  EXPECT_EQ(floor(1800), u(400));
}

TEST(Radar, WhereTwoOverlapTheLowerFloorWins) {
  Scene scene;
  scene.edit(type::tower).radar = {10, u(500)};
  scene.spawn(red, type::radar, at(100, 100));
  scene.spawn(red, type::tower, at(150, 100));
  EXPECT_EQ(scene.world().radar_floor(team(red), at(900, 100)), u(50));
  EXPECT_EQ(scene.world().radar_floor(team(red), at(1200, 100)), u(500));
}

}  // namespace
}  // namespace muster::sim::test
