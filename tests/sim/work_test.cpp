#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

WreckId make_wreck(Scene& scene, Vec2 place) {
  const UnitHandle victim = scene.spawn(red, type::dummy, place);
  scene.order({victim}, SelfDestruct{});
  scene.run_until([&] { return !scene.alive(victim); });
  return scene.state().globals.last_wreck;
}

TEST(Wreck, HoldsHalfTheMetalWhichABuilderReclaims) {
  Scene scene;
  scene.edit(type::builder).build_power = 5;
  const UnitHandle builder = scene.spawn(red, type::builder, at(500, 500));
  const WreckId wreck = make_wreck(scene, at(550, 500));
  scene.order({builder}, Reclaim{wreck});
  scene.run(seconds(5) - 1);
  EXPECT_EQ(scene.stock(red), Resources::whole(1025, 1000));
  scene.run(seconds(7));
  EXPECT_EQ(scene.stock(red), Resources::whole(1050, 1000));
  EXPECT_EQ(scene.state().wrecks.size(), 0U);
  EXPECT_EQ(scene[builder].verb, Verb::idle);
}

TEST(Wreck, RustsAwayAfterItsLife) {
  Scene scene;
  make_wreck(scene, at(550, 500));
  EXPECT_EQ(scene.run_until([&] { return scene.state().wrecks.size() == 0; }), seconds(60));
}

TEST(Wreck, IsLeftByNeitherAShipNorAFrame) {
  Scene scene;
  scene.map().landforms = {plateau(at(1200, 1200), at(1200, 1200), u(200), u(-40))};
  scene.order({scene.spawn(red, type::builder, at(500, 500))}, Build{type::tower, at(550, 500)});
  const UnitHandle frame = scene.all(red, type::tower).at(0);
  const UnitHandle ship = scene.spawn(red, type::ship, at(1200, 1200));
  scene.order({frame, ship}, SelfDestruct{});
  scene.run(seconds(3));
  EXPECT_FALSE(scene.alive(frame) || scene.alive(ship));
  EXPECT_EQ(scene.state().wrecks.size(), 0U);
}

TEST(Repair, GoesAtThePaceOfBuildingAndIsFree) {
  Scene scene;
  const UnitHandle builder = scene.spawn(red, type::builder, at(500, 500));
  const UnitHandle tank = scene.spawn(red, type::tank, at(550, 500));
  scene.alter([&](State& state) { state.units.health[scene.row(tank)] = 400; });
  scene.order({builder}, AtUnit{Verb::repair, tank});
  scene.run(seconds(3) - 1);
  EXPECT_EQ(scene[tank].health, 700);
  scene.run(seconds(4));
  EXPECT_EQ(scene[tank].health, 1000);
  EXPECT_EQ(scene[builder].verb, Verb::idle);
  EXPECT_EQ(scene.stock(red), Resources::whole(1000, 1000));
}

TEST(Repair, FinishesAnAbandonedFrame) {
  Scene scene;
  const UnitHandle builder = scene.spawn(red, type::builder, at(500, 500));
  scene.order({builder}, Build{type::tower, at(550, 500)});
  scene.run(100);
  scene.order({builder}, Stop{});
  scene.run(500);
  const UnitHandle tower = scene.all(red, type::tower).at(0);
  scene.order({builder}, AtUnit{Verb::repair, tower});
  EXPECT_EQ(scene.run_until([&] { return scene[tower].finished; }), 199U);
  EXPECT_EQ(scene.stock(red), Resources::whole(900, 800));
}

TEST(Assist, ASecondBuilderHalvesTheTimeAtTheSamePrice) {
  for (const Verb verb : {Verb::assist, Verb::guard}) {
    Scene scene;
    const UnitHandle builder = scene.spawn(red, type::builder, at(500, 500));
    const UnitHandle helper = scene.spawn(red, type::builder, at(500, 530));
    scene.order({helper}, AtUnit{verb, builder});
    scene.order({builder}, Build{type::tower, at(550, 500)});
    const UnitHandle tower = scene.all(red, type::tower).at(0);
    EXPECT_EQ(scene.run_until([&] { return scene[tower].finished; }), 150U);
    EXPECT_EQ(scene.stock(red), Resources::whole(900, 800));
  }
}

TEST(Assist, AHelperStaysWithAFactoryThroughItsIdleSpells) {
  Scene scene;
  const UnitHandle factory = scene.spawn(red, type::factory, at(512, 512));
  scene.order({scene.spawn(red, type::builder, at(580, 512))}, AtUnit{Verb::assist, factory});
  scene.run(100);
  scene.order({factory}, Produce{type::tank});
  EXPECT_EQ(scene.run_until([&] { return !scene.all(red, type::tank).empty(); }), 150U);
  EXPECT_EQ(scene.stock(red), Resources::whole(900, 800));
}

TEST(Assist, AnAllyPaysForItsOwnShare) {
  Scene scene(3);
  scene.scenario().seats[index_of(green)].team = team(red);
  const UnitHandle factory = scene.spawn(red, type::factory, at(512, 512));
  scene.order({scene.spawn(green, type::builder, at(580, 512))}, AtUnit{Verb::assist, factory});
  scene.order({factory}, Produce{type::tank});
  scene.run(seconds(6));
  EXPECT_EQ(scene.stock(red), Resources::whole(950, 900));
  EXPECT_EQ(scene.stock(green), Resources::whole(950, 900));
}

TEST(Capture, TakesAsLongAsBuildingAndClearsThePrizesOrders) {
  Scene scene;
  const UnitHandle prize = scene.spawn(blue, type::factory, at(576, 512));
  scene.order({prize}, Produce{type::dummy, 5});
  scene.order({prize}, JoinSquad{3});
  scene.order({scene.spawn(red, type::commander, at(500, 512))}, AtUnit{Verb::capture, prize});
  EXPECT_EQ(scene.run_until([&] { return scene[prize].seat == red; }), 299U);
  EXPECT_EQ(scene[prize].verb, Verb::idle);
  EXPECT_EQ(scene.units().squad[scene.row(prize)], 0);
  EXPECT_EQ(scene.stock(red), Resources::whole(1000, 1000));
}

TEST(Capture, AnAircraftStartsEachFromNothing) {
  Scene scene;
  UnitType& flying_builder = scene.edit(type::helicopter);
  flying_builder.build_power = 1;
  flying_builder.build_range = u(100);
  flying_builder.captures = true;
  const UnitHandle captor = scene.spawn(red, type::helicopter, at(500, 500));
  const UnitHandle first = scene.spawn(blue, type::dummy, at(550, 500));
  const UnitHandle second = scene.spawn(blue, type::dummy, at(500, 550));
  scene.order({captor}, AtUnit{Verb::capture, first});
  scene.queue({captor}, AtUnit{Verb::capture, second});
  scene.run_until([&] { return scene[second].seat == red; });
  EXPECT_EQ(scene.tick(), 600U);
}

TEST(Capture, ANeutralTowerFightsOnlyOnceItIsTaken) {
  Scene scene;
  scene.map().neutrals = {{type::tower, at(560, 512)}};
  const UnitHandle tower = scene.all(SeatId{2}, type::tower).at(0);
  scene.spawn(blue, type::dummy, at(700, 512));
  scene.order({scene.spawn(red, type::commander, at(500, 512))}, AtUnit{Verb::capture, tower});
  scene.run(298);
  EXPECT_EQ(scene.state().globals.rounds_launched, 0U);
  scene.run(20);
  EXPECT_EQ(scene.state().globals.rounds_launched, 1U);
}

}  // namespace
}  // namespace muster::sim::test
