#include <algorithm>

#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

class Flight : public testing::Test {
 protected:
  Flight() { scene.map().size = at(4096, 4096); }

  void send(UnitHandle unit, Vec2 place) { scene.order({unit}, AtPlace{Verb::move, place}); }
  bool reaches(UnitHandle unit, Posture posture, Tick limit = seconds(90)) {
    return scene.run_until([&] { return scene[unit].posture == posture; }, limit).has_value();
  }
  // Gives the type a gun of three rounds. empty() then spends them.
  void arm(UnitTypeId aircraft) { scene.mount(aircraft, Slot::gun, weapon::cannon).ammunition = 3; }
  void empty(UnitHandle unit) {
    const Row row = scene.row(unit);
    scene.alter([row](State& state) { state.units.ammunition[row] = {}; });
  }
  int rounds(UnitHandle unit) { return scene.units().ammunition[scene.row(unit)][0]; }
  void flood() { scene.map().landforms = {plateau(at(2400, 2400), at(2400, 2400), u(2000), u(-40))}; }

  Scene scene;
};

TEST_F(Flight, APlaneTurnsDirectlyOnTheGroundAndMovesAtTheSpeedThatTheTickBeganWith) {
  const UnitHandle plane = scene.spawn(red, type::plane, at(500, 500));
  send(plane, at(500, 3500));
  EXPECT_EQ(scene[plane].posture, Posture::rolling);
  EXPECT_EQ(scene[plane].heading, Angle{} + degrees(3));
  EXPECT_EQ(scene[plane].position, at(500, 500));
  const Length speed = scene[plane].speed;
  scene.run(1);
  EXPECT_NEAR(distance(scene[plane].position, at(500, 500)), real(speed), 0.001);
  EXPECT_EQ(scene[plane].speed, speed * 2);
}

TEST_F(Flight, APlaneCruisesAbove500AndTurnsByASmoothLimitedBank) {
  const UnitHandle plane = scene.spawn(red, type::plane, at(200, 2000));
  send(plane, at(4000, 2000));
  scene.run(seconds(8));
  EXPECT_EQ(scene[plane].altitude, u(20 + 520));
  const auto bank = [&] { return scene.units().bank[scene.row(plane)].raw; };
  send(plane, at(1500, 4000));
  EXPECT_NEAR(bank(), degrees(10).raw, 2);  // A sixth of the way to 60 degrees.
  int steepest = 0;
  for (int tick = 0; tick < 60; ++tick, scene.run(1)) steepest = std::max(steepest, bank());
  EXPECT_GT(steepest, degrees(55).raw);
  EXPECT_LE(steepest, degrees(60).raw);
}

TEST_F(Flight, APlaneClimbsBeforeItGetsToRisingGround) {
  scene.map().landforms = {plateau(at(3000, 0), at(3000, 4000), u(400), u(300))};
  const UnitHandle plane = scene.spawn(red, type::plane, at(200, 2000));
  send(plane, at(4000, 2000));
  ASSERT_TRUE(scene.run_until([&] { return scene[plane].position.x > u(2580); }));
  EXPECT_GT(scene[plane].altitude, u(800));
}

TEST_F(Flight, APlaneWithNothingToDoLandsWhereItWasSent) {
  for (const Vec2 place : {at(3000, 2500), at(2950, 2560), at(40, 40)}) {
    const UnitHandle plane = scene.spawn(red, type::plane, at(2900, 2500));
    send(plane, at(1000, 1000));
    scene.run(seconds(3));
    send(plane, place);
    ASSERT_TRUE(reaches(plane, Posture::parked));
    EXPECT_LT(distance(scene[plane].position, place), 3);
    EXPECT_EQ(scene[plane].altitude, u(20));
  }
}

TEST_F(Flight, HelicoptersClimbAt15AndHeavyOnesAtHalfThat) {
  const UnitHandle light = scene.spawn(red, type::helicopter, at(500, 500));
  const UnitHandle heavy = scene.spawn(red, type::heavy_helicopter, at(500, 700));
  scene.order({light, heavy}, AtPlace{Verb::move, at(3500, 600)});
  scene.run(seconds(2) - 1);
  EXPECT_NEAR(real(scene[light].altitude), 20 + 30, 0.01);
  EXPECT_NEAR(real(scene[heavy].altitude), 20 + 15, 0.01);
  scene.run(seconds(10));
  EXPECT_EQ(scene[light].altitude, u(20 + 40));
}

TEST_F(Flight, AHelicopterEasesIntoItsSpeed) {
  const UnitHandle helicopter = scene.spawn(red, type::helicopter, at(500, 500));
  send(helicopter, at(3500, 500));
  EXPECT_NEAR(real(scene[helicopter].speed) * 30, 90.0 / 16, 0.01);
  scene.run(seconds(3));
  EXPECT_NEAR(real(scene[helicopter].speed) * 30, 90, 0.5);
}

TEST_F(Flight, AHelicopterClimbsOverAStructureInItsWay) {
  scene.edit(type::factory).height = u(70);
  scene.spawn(red, type::factory, at(1504, 512));
  const UnitHandle helicopter = scene.spawn(red, type::helicopter, at(500, 512));
  send(helicopter, at(3500, 512));
  ASSERT_TRUE(scene.run_until([&] { return scene[helicopter].position.x > u(1472); }));
  EXPECT_GT(scene[helicopter].altitude, u(20 + 70));
}

TEST_F(Flight, AHelicopterComesDownAt5ThenHalfThatAndNeverOvershootsThePad) {
  arm(type::helicopter);
  const UnitHandle pad = scene.spawn(red, type::pad, at(1512, 520));
  const UnitHandle helicopter = scene.spawn(red, type::helicopter, at(500, 520));
  empty(helicopter);
  ASSERT_TRUE(reaches(helicopter, Posture::landing));
  const Length deck = scene[pad].altitude + u(2);
  int fast = 0;
  int slow = 0;
  for (Length height = scene[helicopter].altitude - deck; height > u(1);
       height = scene[helicopter].altitude - deck) {
    scene.run(1);
    ASSERT_NEAR(real(height - (scene[helicopter].altitude - deck)) * 30, height > u(30) ? 5 : 2.5, 0.01);
    ASSERT_LE(scene[helicopter].position.x, scene[pad].position.x);
    ++(height > u(30) ? fast : slow);
  }
  EXPECT_GT(fast, 30);
  EXPECT_NEAR(slow, 29 * 12, 2);
  ASSERT_TRUE(reaches(helicopter, Posture::parked, seconds(1)));
  EXPECT_EQ(scene[helicopter].altitude, deck);
}

TEST_F(Flight, ASpentPlaneRearmsOnAPadAndGoesBackToItsPatrol) {
  arm(type::plane);
  const UnitHandle pad = scene.spawn(red, type::pad, at(504, 504));
  const UnitHandle plane = scene.spawn(red, type::plane, at(2000, 2000));
  scene.order({plane}, AtPlace{Verb::patrol, at(3500, 3000)});
  scene.run(seconds(5));
  empty(plane);
  ASSERT_TRUE(reaches(plane, Posture::parked));
  EXPECT_LT(distance(scene[plane].position, scene[pad].position), 12);
  const auto rearmed = scene.run_until([&] { return rounds(plane) == 3; });
  EXPECT_EQ(rearmed, seconds(2) + 1);
  EXPECT_TRUE(scene.run_until([&] { return distance(scene[plane].position, at(3500, 3000)) < 150; }));
}

TEST_F(Flight, MoreAircraftThanBerthsTakeTurnsAndAllEndOnTheGround) {
  arm(type::plane);
  scene.spawn(red, type::pad, at(1000, 1000));
  std::vector<UnitHandle> wing;
  for (int n = 0; n < 5; ++n)
    empty(wing.emplace_back(scene.spawn(red, type::plane, at(2000, 2000 + 40 * n))));
  const auto rested = [&](UnitHandle plane) {
    return rounds(plane) == 3 && scene[plane].posture == Posture::parked &&
           scene.units().host[scene.row(plane)] == UnitHandle{};
  };
  EXPECT_TRUE(scene.run_until([&] { return std::ranges::all_of(wing, rested); }, seconds(240)));
}

TEST_F(Flight, AircraftLandOnAMovingCarrierAndThenMoveWithItOffTheWarMap) {
  flood();
  arm(type::plane);
  arm(type::helicopter);
  const UnitHandle carrier = scene.spawn(red, type::carrier, at(1000, 2400));
  const UnitHandle plane = scene.spawn(red, type::plane, at(200, 200));
  const UnitHandle helicopter = scene.spawn(red, type::helicopter, at(200, 1500));
  send(carrier, at(4000, 2400));
  empty(plane);
  empty(helicopter);
  ASSERT_TRUE(scene.run_until([&] { return rounds(plane) == 3 && rounds(helicopter) == 3; }, seconds(80)));
  EXPECT_NEAR(real(scene[carrier].speed) * 30, 30, 0.1);

  const Vec2 on_deck = scene[plane].position - scene[carrier].position;
  scene.run(seconds(3));
  EXPECT_EQ(scene[plane].posture, Posture::parked);
  EXPECT_LT(distance(scene[plane].position - scene[carrier].position, on_deck), 0.5);
  scene.spawn(blue, type::ship, scene[carrier].position + at(0, 150));
  const UnitHandle tank = scene.spawn(blue, type::tank, at(100, 100));
  EXPECT_EQ(scene.attempt({blue, {tank}, AtUnit{Verb::attack, plane}}), Refusal::unfit_target);

  send(helicopter, at(200, 200));
  EXPECT_EQ(scene[helicopter].posture, Posture::flying);
  scene.order({carrier}, SelfDestruct{});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(carrier); }));
  EXPECT_FALSE(scene.alive(plane));
  EXPECT_TRUE(scene.alive(helicopter));
}

TEST_F(Flight, AShipGathersWayAndTurnsAtItsOwnRate) {
  flood();
  const UnitHandle ship = scene.spawn(red, type::ship, at(2000, 2000));
  send(ship, at(3500, 2000));
  scene.run(seconds(1) - 1);
  EXPECT_NEAR(real(scene[ship].speed) * 30, 30, 0.1);
  const Angle before = scene[ship].heading;
  send(ship, at(2000, 3000));
  scene.run(9);
  EXPECT_EQ(scene[ship].heading - before, Turn{10 * degrees(1).raw});
  ASSERT_TRUE(scene.run_until([&] { return scene[ship].verb == Verb::idle; }));
  EXPECT_LT(distance(scene[ship].position, at(2000, 3000)), 33);
}

}  // namespace
}  // namespace muster::sim::test
