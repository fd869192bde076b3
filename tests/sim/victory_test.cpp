#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

bool decided(Scene& scene) {
  return scene.state().globals.phase == Phase::decided;
}

TeamId winner(Scene& scene) {
  return scene.state().globals.winner;
}

bool defeated(Scene& scene, SeatId seat) {
  return scene.state().seats.status[index_of(seat)] == SeatStatus::defeated;
}

void scuttle(Scene& scene, UnitHandle unit) {
  scene.order({unit}, SelfDestruct{});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(unit); }));
}

TEST(Victory, LosingTheLastCommanderLosesEverything) {
  Scene scene;
  const UnitHandle first = scene.spawn(red, type::commander, at(500, 500));
  const UnitHandle second = scene.spawn(red, type::commander, at(600, 500));
  const UnitHandle tank = scene.spawn(red, type::tank, at(700, 500));
  scuttle(scene, first);
  EXPECT_FALSE(decided(scene));
  scuttle(scene, second);
  EXPECT_TRUE(decided(scene));
  EXPECT_EQ(winner(scene), team(blue));
  EXPECT_FALSE(scene.alive(tank));
}

TEST(Victory, UnderLastUnitASeatOutlivesItsCommander) {
  Scene scene;
  scene.rules().victory = Victory::last_unit;
  scuttle(scene, scene.spawn(red, type::commander, at(500, 500)));
  EXPECT_FALSE(defeated(scene, red));
  scuttle(scene, scene.all(red, type::flag).front());
  EXPECT_EQ(winner(scene), team(blue));
}

TEST(Victory, ATeamStandsWhileAnyOfItsSeatsDoes) {
  Scene scene(3);
  scene.scenario().seats[index_of(green)].team = team(red);
  scene.attempt({red, {}, Resign{}});
  EXPECT_TRUE(defeated(scene, red));
  EXPECT_FALSE(decided(scene));
  scene.attempt({blue, {}, Resign{}});
  EXPECT_EQ(winner(scene), team(red));
}

TEST(Victory, NeutralsDoNotKeepAMatchGoing) {
  Scene scene;
  scene.map().neutrals = {{type::tank, at(900, 900)}};
  scene.attempt({red, {}, Resign{}});
  EXPECT_EQ(winner(scene), team(blue));
}

TEST(Victory, FallingTogetherIsADraw) {
  Scene scene;
  const std::vector<Order> both{{red, {}, Resign{}}, {blue, {}, Resign{}}};
  scene.world().step(both);
  EXPECT_TRUE(decided(scene));
  EXPECT_EQ(winner(scene), TeamId::none);
}

TEST(Victory, TheTimeLimitIsDecidedOnScore) {
  Scene scene;
  scene.rules().time_limit = 900;
  scene.spawn(red, type::tank, at(500, 500));
  scene.spawn(blue, type::dummy, at(600, 500));
  scene.spawn(blue, type::dummy, at(1500, 1500));
  // Each is worth 100 metal and a tenth of 200 energy.
  EXPECT_EQ(scene.world().score(red), 120);
  EXPECT_EQ(scene.world().score(blue), 240);
  EXPECT_EQ(scene.run_until([&] { return decided(scene); }), 900U);
  EXPECT_EQ(scene.world().score(red), 240);
  EXPECT_EQ(scene.world().score(blue), 120);
  EXPECT_EQ(winner(scene), team(red));
}

TEST(Victory, EqualScoresAtTheTimeLimitDraw) {
  Scene scene;
  scene.rules().time_limit = 10;
  scene.run(10);
  EXPECT_TRUE(decided(scene));
  EXPECT_EQ(winner(scene), TeamId::none);
}

TEST(Victory, AlliesWhoAreLeftAloneEndTheMatchAndTheHigherScoreWins) {
  Scene scene(3);
  scene.spawn(green, type::dummy, at(900, 900));
  scene.attempt({red, {}, Ally{green}});
  scene.attempt({blue, {}, Resign{}});
  EXPECT_FALSE(decided(scene));
  scene.attempt({green, {}, Ally{red}});
  EXPECT_EQ(winner(scene), team(green));
}

}  // namespace
}  // namespace muster::sim::test
