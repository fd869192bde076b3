#include <algorithm>

#include <gtest/gtest.h>

#include "sim/combat/seeker.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

constexpr Vec2 site = at(512, 512);

// The tower has one salvo, and sees as far as it shoots.
Weapon& arm(Scene& scene) {
  scene.edit(type::tower).sight = u(992);
  Weapon& missile = scene.mount(type::tower, Slot::gun, weapon::missile);
  missile.ammunition = 1;
  return missile;
}

UnitHandle launch_at(Scene& scene, UnitHandle target) {
  const UnitHandle tower = scene.spawn(red, type::tower, site);
  scene.order({tower}, AtUnit{Verb::attack, target});
  return tower;
}

std::optional<Tick> wait_for_the_end(Scene& scene) {
  return scene.run_until([&] { return scene.state().missiles.size() == 0; });
}

double speed_a_second(Scene& scene) {
  return real(length(scene.state().missiles.velocity.at(0))) * ticks_per_second;
}

// In the air, and bound south from there.
UnitHandle helicopter(Scene& scene, Vec2 place) {
  const UnitHandle unit = scene.spawn(blue, type::helicopter, place);
  scene.order({unit}, AtPlace{Verb::move, place + at(0, 1200)});
  scene.run(seconds(2));
  return unit;
}

MissileRules seeker() {
  return plain_scenario(2).rules.missiles;
}

TEST(Seeker, LoftsByATenthOfTheRangeFadingToNothingAt50) {
  EXPECT_EQ(loft(seeker(), u(4000)), u(300));
  EXPECT_EQ(loft(seeker(), u(800)), u(80));
  EXPECT_EQ(loft(seeker(), u(200)), u(20));
  EXPECT_EQ(loft(seeker(), u(125)), u(10));
  EXPECT_EQ(loft(seeker(), u(50)), u(0));
}

TEST(Seeker, LeadsByTheTimeToGetThere) {
  // 400 u at 10 u a tick is 40 ticks, in which the target goes 120 u.
  EXPECT_EQ(wanted_course(seeker(), {at(400, 0), {}}, {at(0, 3), {}}, u(10)), (Vec3{at(400, 120), u(40)}));
}

TEST(Seeker, ClosesFourThirtiethsOfTheErrorInATick) {
  const Vec3 turned = steer(seeker(), {at(1, 0), {}}, {at(0, 500), {}});
  EXPECT_NEAR(real(turned.ground.z) / real(turned.ground.x), 4.0 / 26, 0.0005);
  EXPECT_NEAR(real(length(turned)), 1, 0.0001);
}

TEST(Seeker, IgnoresAnErrorInsideTheDeadBand) {
  // At the usual gain so small a correction would round to nothing anyway.
  MissileRules rules = seeker();
  rules.seeker_gain = u(30);
  const Vec3 east{at(1, 0), {}};
  EXPECT_EQ(steer(rules, east, {at(12'500, 1), {}}), east);
  EXPECT_NE(steer(rules, east, {at(8000, 1), {}}), east);
}

TEST(Missile, LeavesTheMuzzleInTheLaunchersFrameWithItsVelocity) {
  Scene scene;
  scene.rules().missiles.seeker_gain = {};
  scene.rules().missiles.loft_percent = 0;
  scene.mount(type::tank, Slot::gun, weapon::missile).motor.thrust = {};
  scene.edit(type::tank).muzzle = {at(10, 4), u(5)};
  const UnitHandle tank = scene.spawn(red, type::tank, site, Angle{} + degrees(90));
  scene.order({tank}, AtPlace{Verb::move, at(512, 1500)});
  scene.spawn(blue, type::dummy, at(508, 800));
  scene.run_until([&] { return scene.state().missiles.size() == 1; });
  const Missiles& missiles = scene.state().missiles;
  // Facing south, its right is west. The missile has flown for one tick.
  const Vec3 start = missiles.position[0] - missiles.velocity[0];
  EXPECT_EQ(start, (Vec3{scene[tank].position + at(-4, 10), u(25)}));
  EXPECT_NEAR(speed_a_second(scene), 150 + 60, 0.1);
}

TEST(Missile, GainsSpeedForTwoSecondsThenCoasts) {
  Scene scene;
  arm(scene);
  launch_at(scene, scene.spawn(blue, type::dummy, at(1310, 512)));
  scene.run(seconds(1) - 1);
  EXPECT_NEAR(speed_a_second(scene), 270, 0.5);
  EXPECT_GT(scene.state().missiles.position[0].y, u(45));
  scene.run(seconds(1));
  EXPECT_NEAR(speed_a_second(scene), 390, 0.5);
  scene.run(10);
  EXPECT_NEAR(speed_a_second(scene), 390, 0.5);
}

TEST(Missile, HitsAStandingOrCrossingTargetAtEveryRange) {
  for (std::int32_t range = 40; range < 800; range += 50) {
    for (const bool moving : {false, true}) {
      Scene scene;
      arm(scene);
      const UnitHandle target = scene.spawn(blue, type::dummy, site + at(0, range));
      if (moving) scene.order({target}, AtPlace{Verb::move, site + at(900, range)});
      launch_at(scene, target);
      wait_for_the_end(scene);
      EXPECT_EQ(scene[target].health, 900) << range << " " << moving;
    }
  }
}

TEST(Missile, HitsACrossingPlane) {
  Scene scene;
  arm(scene).round_speed = per_second(300);
  const UnitHandle plane = scene.spawn(blue, type::plane, at(100, 1000));
  scene.order({plane}, AtPlace{Verb::move, at(2000, 1000)});
  scene.run(seconds(3));
  launch_at(scene, plane);
  wait_for_the_end(scene);
  EXPECT_EQ(scene[plane].health, 900);
}

TEST(Missile, TheFuseIsTestedAlongTheWholePath) {
  Scene scene;
  scene.rules().missiles.loft_percent = 0;
  arm(scene).round_speed = u(128);
  // Its ticks end 64 u short of the target and 64 u beyond it.
  const UnitHandle target = scene.spawn(blue, type::dummy, site + at(320, 0));
  launch_at(scene, target);
  EXPECT_EQ(wait_for_the_end(scene), 2U);
  EXPECT_EQ(scene[target].health, 900);
}

TEST(Missile, TheFuseReaches20Units) {
  for (const std::int32_t miss : {19, 21}) {
    Scene scene;
    scene.rules().missiles.seeker_gain = {};
    scene.rules().missiles.loft_percent = 0;
    arm(scene);
    const UnitHandle target = scene.spawn(blue, type::dummy, site + at(300, 0));
    launch_at(scene, target);
    scene.alter([&](State& state) { state.units.position[scene.row(target)].z += u(miss); });
    wait_for_the_end(scene);
    EXPECT_EQ(scene[target].health, miss < 20 ? 900 : 1000);
  }
}

TEST(Missile, ASalvoIsOneEntityWhoseDamageArrivesOnceInParts) {
  Scene scene;
  Weapon& rack = arm(scene);
  rack.salvo = 3;
  rack.splash = u(100);
  const UnitHandle target = scene.spawn(blue, type::dummy, at(900, 512));
  launch_at(scene, target);
  EXPECT_EQ(scene.state().missiles.count, Column<std::uint8_t>{3});
  scene.run(seconds(6));
  std::vector<std::int32_t> parts;
  for (const Event& hit : scene.events(Event::Kind::hit)) parts.push_back(hit.amount);
  EXPECT_EQ(parts, (std::vector<std::int32_t>{34, 33, 33}));
  EXPECT_EQ(scene[target].health, 900);
  EXPECT_EQ(scene.events(Event::Kind::explosion).size(), 1U);
}

TEST(Missile, SplashesThoseNearTheBurst) {
  Scene scene;
  arm(scene).splash = u(100);
  const UnitHandle bystander = scene.spawn(blue, type::dummy, at(900, 570));
  launch_at(scene, scene.spawn(blue, type::dummy, at(900, 512)));
  wait_for_the_end(scene);
  const Vec2 burst = scene.events(Event::Kind::explosion).at(0).place.ground;
  EXPECT_NEAR(1000 - scene[bystander].health, 100 - (distance(burst, at(900, 570)) - 8), 1);
}

TEST(Missile, AKillIsCreditedToADeadLauncher) {
  Scene scene;
  scene.rules().self_destruct_time = 1;
  arm(scene).damage = 1000;
  const UnitHandle tower = launch_at(scene, scene.spawn(blue, type::dummy, at(1200, 512)));
  scene.order({tower}, SelfDestruct{});
  ASSERT_FALSE(scene.alive(tower));
  wait_for_the_end(scene);
  EXPECT_EQ(scene.events(Event::Kind::explosion).at(0).unit, tower);
  EXPECT_EQ(scene.state().seats.kills[index_of(red)], 1U);
  EXPECT_EQ(scene.world().score(red), 120);
}

TEST(Missile, IsStoppedByAStructureInItsWay) {
  Scene scene;
  arm(scene);
  scene.edit(type::factory).height = u(200);
  const UnitHandle wall = scene.spawn(blue, type::factory, at(704, 512));
  const UnitHandle target = scene.spawn(blue, type::dummy, at(900, 512));
  launch_at(scene, target);
  wait_for_the_end(scene);
  EXPECT_EQ(scene[wall].health, 900);
  EXPECT_EQ(scene[target].health, 1000);
}

TEST(Missile, IsStoppedByACliffThatItsTargetGetsBehind) {
  Scene scene;
  arm(scene);
  scene.map().landforms = {plateau(at(900, 650), at(900, 1200), u(40), u(400))};
  const UnitHandle target = scene.spawn(blue, type::dummy, at(1100, 512));
  launch_at(scene, target);
  scene.alter([&](State& state) { state.units.position[scene.row(target)] = at(1100, 1000); });
  wait_for_the_end(scene);
  EXPECT_NEAR(real(scene.events(Event::Kind::explosion).at(0).place.ground.x), 860, 16);
  EXPECT_EQ(scene[target].health, 1000);
}

TEST(Missile, FizzlesAfterItsFlightTimeAndIsCounted) {
  Scene scene;
  arm(scene).motor.thrust = {};
  const UnitHandle target = scene.spawn(blue, type::dummy, at(1310, 512));
  launch_at(scene, target);
  const Globals& globals = scene.state().globals;
  EXPECT_EQ(scene.state().rounds_in_flight(), 1U);
  // 5 s at 150 u/s falls 48 u short.
  EXPECT_EQ(wait_for_the_end(scene), seconds(5) - 1);
  EXPECT_EQ(globals.rounds_launched, 1U);
  EXPECT_EQ(globals.rounds_fizzled, 1U);
  EXPECT_EQ(globals.rounds_detonated, 0U);
  EXPECT_EQ(scene[target].health, 1000);
}

TEST(Missile, ARuleMakesItHitAtOnce) {
  Scene scene;
  scene.rules().missiles.hit_at_once = true;
  arm(scene).salvo = 4;
  const UnitHandle target = scene.spawn(blue, type::dummy, at(1200, 512));
  launch_at(scene, target);
  EXPECT_EQ(scene[target].health, 900);
  EXPECT_EQ(scene.state().globals.rounds_detonated, 1U);
}

TEST(Decoy, IsChaffAgainstRadarFlaresAgainstInfraredAndNothingAgainstLaser) {
  for (const Guidance guidance : {Guidance::radar, Guidance::infrared, Guidance::laser}) {
    Scene scene;
    arm(scene).guidance = guidance;
    scene.edit(type::helicopter).decoy_interval = seconds(10);
    launch_at(scene, helicopter(scene, at(1000, 400)));
    EXPECT_EQ(scene.state().decoys.against,
              guidance == Guidance::laser ? Column<Guidance>{} : Column<Guidance>{guidance});
    scene.run(seconds(3));
    EXPECT_EQ(scene.state().decoys.size(), 0U);
  }
}

TEST(Decoy, IsNotReleasedOnTheGround) {
  Scene scene;
  arm(scene);
  scene.edit(type::helicopter).decoy_interval = 1;
  launch_at(scene, scene.spawn(blue, type::helicopter, at(1000, 512)));
  wait_for_the_end(scene);
  EXPECT_TRUE(scene.events(Event::Kind::decoy_released).empty());
}

TEST(Decoy, WaitsForAMissileUnderSixSecondsAwayAndForItsOwnDeadline) {
  Scene scene;
  scene.rules().missiles.decoy_percent = 0;
  Weapon& slow = arm(scene);
  slow.round_speed = per_second(90);
  slow.motor = {{}, 0, seconds(30)};
  scene.edit(type::helicopter).decoy_interval = 20;
  scene.edit(type::helicopter).speed = per_second(10);
  const UnitHandle target = helicopter(scene, at(1200, 512));
  launch_at(scene, target);
  const auto released = [&](std::size_t count) {
    return scene.run_until([&] { return scene.events(Event::Kind::decoy_released).size() == count; });
  };
  ASSERT_TRUE(released(1));
  EXPECT_NEAR(distance(scene.state().missiles.position.at(0).ground, scene[target].position), 6 * 90, 8);
  EXPECT_EQ(released(2), 20U);
}

TEST(Decoy, PullsTheSeekerAwayAsOftenAsTheRulesSay) {
  int escapes = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Scene scene;
    scene.scenario().seed = seed;
    scene.rules().missiles.decoy_percent = 30;
    arm(scene);
    scene.edit(type::helicopter).decoy_interval = seconds(10);
    const UnitHandle target = helicopter(scene, at(1000, 400));
    launch_at(scene, target);
    wait_for_the_end(scene);
    escapes += scene[target].health == 1000 ? 1 : 0;
  }
  // Three standard deviations.
  EXPECT_NEAR(escapes, 60, 20);
}

}  // namespace
}  // namespace muster::sim::test
