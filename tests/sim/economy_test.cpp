#include <gtest/gtest.h>

#include "sim/lifecycle.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

constexpr Vec2 spot = at(800, 800);

double done(Scene& scene, UnitHandle frame) {
  const double total = total_work(scene.world().scenario().rules[scene[frame].type]);
  return 1 - scene.units().work_left[scene.row(frame)] / total;
}

TEST(Economy, AComputerSeatsIncomeFollowsItsLevel) {
  const std::vector<std::pair<std::optional<Level>, std::int64_t>> cases{
      {std::nullopt, 30}, {Level::easy, 15}, {Level::medium, 21}, {Level::hard, 30}};
  for (const auto& [level, earned] : cases) {
    Scene scene;
    scene.scenario().seats[0].computer = level;
    scene.map().metal_spots = {spot};
    scene.spawn(red, type::extractor, spot);
    scene.run(seconds(10));
    EXPECT_EQ(scene.stock(red), Resources::whole(1000 + earned, 1000));
  }
}

TEST(Economy, StorageCapsTheStockAndIsLostWithItsStructure) {
  Scene scene;
  scene.edit(type::radar).production = Resources::whole(10, 20);
  scene.edit(type::pad).storage = Resources::whole(500, 0);
  scene.spawn(red, type::radar, at(500, 500));
  const UnitHandle store = scene.spawn(red, type::pad, at(600, 500));
  scene.run(200);
  EXPECT_EQ(scene.stock(red), Resources::whole(2500, 2000));
  scene.order({store}, SelfDestruct{});
  scene.run(seconds(3));
  EXPECT_EQ(scene.stock(red), Resources::whole(2000, 2000));
}

TEST(Economy, ProductionFallsWithTheUpkeepThatIsNotMet) {
  Scene scene;
  scene.map().metal_spots = {spot};
  scene.rules().starting_resources = Resources::whole(0, 500);
  scene.edit(type::extractor).energy_use = Resources::per_unit * 2;
  scene.edit(type::radar).production = Resources::whole(0, 1);
  scene.spawn(red, type::extractor, spot);
  scene.spawn(red, type::radar, at(500, 500));
  // Upkeep leaves a quarter of the store alone, so only the half that is made goes to it.
  scene.run(seconds(10));
  EXPECT_EQ(scene.stock(red), Resources::whole(15, 500));
}

TEST(Economy, AStructureTakesItsTimeAndCostsExactlyItsPrice) {
  Scene scene;
  scene.edit(type::tower).cost = Resources::whole(101, 997);
  scene.edit(type::builder).build_power = 7;
  scene.order({scene.spawn(red, type::builder, at(500, 500))}, Build{type::tower, at(546, 510)});
  const UnitHandle tower = scene.all(red, type::tower).at(0);
  EXPECT_EQ(scene[tower].position, at(544, 512));
  EXPECT_EQ(scene[tower].health, 1);
  // 300 ticks of work at a power of 7.
  EXPECT_EQ(scene.run_until([&] { return scene[tower].finished; }), 43U);
  EXPECT_EQ(scene[tower].health, 1000);
  EXPECT_EQ(scene.stock(red), Resources::whole(899, 3));
}

TEST(Economy, ABuilderDrivesToEachQueuedSiteInTurn) {
  Scene scene;
  const UnitHandle builder = scene.spawn(red, type::builder, at(500, 500));
  scene.order({builder}, Build{type::tower, at(900, 500)});
  scene.queue({builder}, Build{type::radar, at(900, 900)});
  ASSERT_TRUE(scene.run_until([&] { return !scene.all(red, type::radar).empty(); }));
  EXPECT_TRUE(scene[scene.all(red, type::tower).at(0)].finished);
  EXPECT_LE(distance(scene[builder].position, at(896, 896)), 64 + 16);
}

TEST(Economy, AShortageSlowsEveryJobInTheSameProportion) {
  Scene scene;
  scene.rules().starting_resources = Resources::whole(0, 1000);
  scene.edit(type::flag).production = Resources::whole(10, 0).scaled(1, ticks_per_second);
  scene.edit(type::radar).cost = Resources::whole(300, 0);
  scene.edit(type::pad).cost = Resources::whole(0, 100);
  std::vector<Order> orders;
  for (const UnitTypeId type : {type::tower, type::radar, type::pad}) {
    const auto z = 400 + 200 * static_cast<std::int32_t>(orders.size());
    orders.push_back({red, {scene.spawn(red, type::builder, at(500, z))}, Build{type, at(550, z)}});
  }
  scene.world().step(orders);
  scene.run(seconds(20));
  // They ask for 10 + 30 metal a second and get 10. Even the one that needs no metal is held to a quarter.
  for (const UnitTypeId type : {type::tower, type::radar, type::pad})
    EXPECT_NEAR(done(scene, scene.all(red, type).at(0)), 0.5, 0.005);
}

TEST(Economy, GreatBuildPowerBuysNothingOnCredit) {
  Scene scene;
  scene.rules().starting_resources = Resources::whole(25, 1000);
  scene.edit(type::builder).build_power = 10'000;
  scene.order({scene.spawn(red, type::builder, at(500, 500))}, Build{type::tower, at(550, 500)});
  scene.run(10);
  EXPECT_NEAR(done(scene, scene.all(red, type::tower).at(0)), 0.25, 0.001);
}

TEST(Economy, AFrameNeitherEarnsNorFires) {
  Scene scene;
  scene.edit(type::tower).production = Resources::whole(1, 1);
  scene.spawn(blue, type::dummy, at(650, 500));
  scene.order({scene.spawn(red, type::builder, at(500, 500))}, Build{type::tower, at(550, 500)});
  scene.run(150);
  EXPECT_EQ(scene.stock(red), Resources::whole(950, 900));
  EXPECT_EQ(scene.state().globals.rounds_launched, 0U);
}

TEST(Economy, AnExtractorSnapsToAFreeSpotWithin64Units) {
  Scene scene;
  scene.map().metal_spots = {spot};
  EXPECT_EQ(scene.world().site_for(type::extractor, at(864, 800)), spot);
  EXPECT_EQ(scene.world().site_for(type::extractor, at(865, 800)), std::nullopt);
  scene.spawn(blue, type::extractor, spot);
  EXPECT_EQ(scene.world().site_for(type::extractor, spot), std::nullopt);
}

TEST(Economy, NothingIsBuiltOnWaterCliffsRoadsRailsOrTheEdge) {
  Scene scene;
  scene.map().landforms = {plateau(at(400, 400), at(400, 400), u(100), u(-40)),
                           plateau(at(800, 400), at(800, 400), u(100), u(200))};
  scene.map().roads = {{at(100, 1000), at(900, 1000)}};
  scene.map().rails = {{at(100, 1200), at(900, 1200)}};
  scene.edit(type::radar).floats = true;
  for (const Vec2 place : {at(400, 400), at(904, 400), at(500, 1000), at(500, 1200), at(2, 700)})
    EXPECT_EQ(scene.world().site_for(type::tower, place), std::nullopt) << place;
  EXPECT_EQ(scene.world().site_for(type::tower, at(800, 400)), at(800, 400));
  EXPECT_EQ(scene.world().site_for(type::radar, at(400, 400)), at(400, 400));
  EXPECT_EQ(scene.world().site_for(type::radar, at(800, 400)), std::nullopt);
}

TEST(Factory, WorksThroughItsQueueAndSendsUnitsToTheRallyPoint) {
  Scene scene;
  const UnitHandle factory = scene.spawn(red, type::factory, at(512, 512));
  scene.order({factory}, AtPlace{Verb::move, at(800, 700)});
  scene.order({factory}, Produce{type::tank, 2});
  scene.order({factory}, Produce{type::dummy});
  EXPECT_EQ(scene[factory].queued, 2U);
  // 300 ticks of work each, and one to roll out.
  scene.run_until([&] { return scene.all(red, type::tank).size() == 2; });
  EXPECT_EQ(scene.tick(), 1U + 2 * 301);
  EXPECT_TRUE(scene.all(red, type::dummy).empty());
  scene.run(seconds(20));
  EXPECT_EQ(scene[factory].verb, Verb::idle);
  EXPECT_LT(distance(scene[scene.all(red, type::dummy).at(0)].position, at(800, 700)), 20);
  EXPECT_EQ(scene.stock(red), Resources::whole(700, 400));
}

TEST(Factory, WithoutARallyPointAUnitClearsTheDoor) {
  Scene scene;
  scene.order({scene.spawn(red, type::factory, at(512, 512))}, Produce{type::tank});
  scene.run(seconds(13));
  EXPECT_LE(distance(scene[scene.all(red, type::tank).at(0)].position, at(512, 512 + 32 + 8 + 48)), 8);
}

TEST(Factory, StoppingEmptiesTheQueueAndRefundsNothing) {
  Scene scene;
  const UnitHandle factory = scene.spawn(red, type::factory, at(512, 512));
  scene.order({factory}, Produce{type::tank, 5});
  scene.run(149);
  scene.order({factory}, Stop{});
  scene.run(seconds(20));
  EXPECT_TRUE(scene.all(red, type::tank).empty());
  EXPECT_EQ(scene.stock(red), Resources::whole(950, 900));
}

TEST(Factory, WaitsAtTheUnitLimitAsABuilderDoes) {
  Scene scene;
  scene.rules().unit_limit = 4;
  const UnitHandle builder = scene.spawn(red, type::builder, at(900, 900));
  scene.order({scene.spawn(red, type::factory, at(512, 512))}, Produce{type::tank, 2});
  scene.run(seconds(30));
  scene.order({builder}, Build{type::tower, at(950, 900)});
  EXPECT_EQ(scene.all(red, type::tank).size(), 1U);
  EXPECT_TRUE(scene.all(red, type::tower).empty());
  scene.order({builder}, SelfDestruct{});
  scene.run(seconds(3));
  EXPECT_EQ(scene.all(red, type::tank).size(), 2U);
}

}  // namespace
}  // namespace muster::sim::test
