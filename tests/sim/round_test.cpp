#include <algorithm>

#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// One shot from red's tower at (512, 512).
void fire_once(Scene& scene, Command command) {
  const UnitHandle tower = scene.spawn(red, type::tower, at(512, 512));
  scene.order({tower}, std::move(command));
  scene.order({tower}, Stop{});
  scene.order({tower}, Stance{.fire = FireStance::hold});
}

std::optional<Tick> wait_for_impact(Scene& scene) {
  return scene.run_until([&] { return scene.state().rounds_in_flight() == 0; });
}

// Flying east along z = 1000 at 240 u/s, 520 u above the ground.
UnitHandle bomber(Scene& scene) {
  scene.edit(type::plane).sight = u(992);
  const UnitHandle plane = scene.spawn(red, type::plane, at(100, 1000));
  scene.alter([&](State& state) {
    const Row row = scene.row(plane);
    state.units.posture[row] = Posture::flying;
    state.units.altitude[row] = u(540);
    state.units.speed[row] = per_second(240);
  });
  return plane;
}

TEST(Ballistic, ArcsToTheAimPoint) {
  Scene scene;
  scene.edit(weapon::cannon).round_speed = u(2);
  fire_once(scene, AtPlace{Verb::attack_ground, at(692, 512)});
  Length apex{};
  scene.run_until([&] {
    for (const Vec3 place : scene.state().projectiles.position) apex = std::max(apex, place.y);
    return scene.state().projectiles.size() == 0;
  });
  // In 3 s at 30 u/s^2 it rises 34 u above the middle of a line from 28 u to 20 u.
  EXPECT_EQ(scene.tick(), 91U);
  EXPECT_NEAR(real(apex), 58, 1);
  EXPECT_LT(distance(scene.events(Event::Kind::explosion).at(0).place.ground, at(692, 512)), 0.01);
}

TEST(Ballistic, LeadsAMovingTarget) {
  Scene scene;
  scene.edit(weapon::cannon).round_speed = u(5);
  const UnitHandle target = scene.spawn(blue, type::dummy, at(480, 680));
  scene.order({target}, AtPlace{Verb::move, at(1000, 680)});
  fire_once(scene, AtUnit{Verb::attack, target});
  wait_for_impact(scene);
  EXPECT_EQ(scene[target].health, 900);
  EXPECT_GT(scene[target].position.x, u(540));
}

TEST(Ballistic, ScatterGrowsWithRange) {
  Scene scene;
  scene.edit(weapon::cannon).scatter = u(40);
  scene.edit(weapon::cannon).burst_pause = 1;
  scene.order({scene.spawn(red, type::tower, at(512, 512))}, AtPlace{Verb::attack_ground, at(612, 512)});
  scene.run(300);
  double widest = 0;
  for (const Event& event : scene.events(Event::Kind::explosion))
    widest = std::max(widest, distance(event.place.ground, at(612, 512)));
  EXPECT_NEAR(widest, 19.5, 0.5);
}

TEST(Ballistic, NoRoundIsFastEnoughToSkipAnEnemyWallButFriendlyOnesLetItBy) {
  for (const SeatId owner : {red, blue}) {
    Scene scene;
    scene.edit(weapon::cannon).round_speed = u(128);
    const UnitHandle wall = scene.spawn(owner, type::flag, at(568, 512));
    const UnitHandle target = scene.spawn(blue, type::dummy, at(700, 512));
    fire_once(scene, AtUnit{Verb::attack, target});
    EXPECT_EQ(scene[wall].health, owner == blue ? 900 : 1000);
    EXPECT_EQ(scene[target].health, owner == blue ? 1000 : 900);
  }
}

TEST(Shell, LandsOnTheAimPointAfterItsTravelAndARandomDelay) {
  std::vector<Tick> times;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Scene scene;
    scene.scenario().seed = seed;
    scene.mount(type::tower, Slot::gun, weapon::howitzer).shell_delay = 4;
    fire_once(scene, AtPlace{Verb::attack_ground, at(1107, 512)});
    EXPECT_EQ(scene.state().projectiles.size(), 0U);
    wait_for_impact(scene);
    times.push_back(scene.tick());
    EXPECT_EQ(scene.events(Event::Kind::explosion).at(0).place, (Vec3{at(1107, 512), u(20)}));
  }
  EXPECT_EQ(std::ranges::min(times), 60U);
  EXPECT_EQ(std::ranges::max(times), 64U);
}

TEST(Splash, FallsOffBeyondTheHullAndSparesFriendsAndNeutrals) {
  Scene scene;
  scene.map().neutrals = {{type::dummy, at(1000, 490)}};
  scene.mount(type::tower, Slot::gun, weapon::howitzer).splash = u(40);
  const UnitHandle under = scene.spawn(blue, type::dummy, at(1000, 512));
  const UnitHandle near = scene.spawn(blue, type::dummy, at(1018, 512));
  const UnitHandle farther = scene.spawn(blue, type::dummy, at(1038, 512));
  const UnitHandle clear = scene.spawn(blue, type::dummy, at(1000, 560));
  scene.spawn(red, type::dummy, at(980, 512));
  fire_once(scene, AtPlace{Verb::attack_ground, at(1000, 512)});
  wait_for_impact(scene);
  EXPECT_EQ(scene[under].health, 900);
  EXPECT_EQ(scene[near].health, 925);
  EXPECT_EQ(scene[farther].health, 975);
  EXPECT_EQ(scene[clear].health, 1000);
  EXPECT_EQ(scene.events(Event::Kind::hit).size(), 3U);
}

TEST(Bomb, IsReleasedAtWholeSecondsOfFallTimesTheBombersSpeed) {
  Scene scene;
  scene.mount(type::plane, Slot::secondary, weapon::bomb).ammunition = 1;
  const UnitHandle plane = bomber(scene);
  const UnitHandle target = scene.spawn(blue, type::dummy, at(1060, 1000));
  scene.order({plane}, AtUnit{Verb::attack, target});
  scene.run_until([&] { return scene.rounds_launched() == 1; });
  // 515 u at 150 u/s is 3 s, rounded down, in which it flies 720 u.
  EXPECT_NEAR(distance(scene[plane].position, scene[target].position), 720 - 4, 4);
  EXPECT_EQ(wait_for_impact(scene), 104U);
  EXPECT_EQ(scene[target].health, 900);
}

TEST(Bomb, ATacticalBomberBreaksOffAfterOneAttempt) {
  for (const bool one_pass : {false, true}) {
    Scene scene;
    scene.edit(type::plane).one_pass = one_pass;
    scene.mount(type::plane, Slot::secondary, weapon::bomb).ammunition = 3;
    const UnitHandle plane = bomber(scene);
    scene.order({plane}, AtUnit{Verb::attack, scene.spawn(blue, type::dummy, at(1060, 1000))});
    scene.run(seconds(60));
    EXPECT_EQ(scene.rounds_launched(), one_pass ? 1U : 3U);
  }
}

TEST(Bomb, BreakingOffEndsOnlyThePresentOrder) {
  Scene scene;
  scene.edit(type::plane).one_pass = true;
  scene.mount(type::plane, Slot::secondary, weapon::bomb);
  const UnitHandle plane = bomber(scene);
  scene.order({plane}, AtPlace{Verb::attack_ground, at(1060, 1000)});
  scene.queue({plane}, AtUnit{Verb::attack, scene.spawn(blue, type::dummy, at(900, 1100))});
  scene.run_until([&] { return scene.rounds_launched() == 1; });
  EXPECT_EQ(scene[plane].verb, Verb::attack);
}

TEST(Bomb, ALaserGuidedOneNeedsADesignatorFollowsItsTargetAndIsAnnounced) {
  for (const bool lit : {false, true}) {
    Scene scene;
    Weapon& bomb = scene.mount(type::plane, Slot::secondary, weapon::bomb);
    bomb.guidance = Guidance::laser;
    bomb.ammunition = 1;
    scene.edit(type::builder).designator_range = u(lit ? 400 : 100);
    const UnitHandle plane = bomber(scene);
    scene.spawn(red, type::builder, at(1060, 1200));
    const UnitHandle target = scene.spawn(blue, type::dummy, at(1060, 1000));
    scene.order({plane}, AtUnit{Verb::attack, target});
    scene.run(seconds(2));
    scene.order({target}, AtPlace{Verb::move, at(1300, 1000)});
    scene.run(seconds(4));
    EXPECT_EQ(scene.events(Event::Kind::laser_bomb_away).size(), lit ? 1U : 0U);
    EXPECT_EQ(scene[target].health, lit ? 900 : 1000);
  }
}

}  // namespace
}  // namespace muster::sim::test
