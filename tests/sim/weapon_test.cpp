#include <algorithm>

#include <gtest/gtest.h>

#include "sim/combat/armament.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// One slot after another, each with 10 rounds and that envelope. A range of 0 leaves the slot empty.
struct Loadout {
  explicit Loadout(const std::vector<std::pair<std::int32_t, std::int32_t>>& envelopes) {
    for (const auto& [least, most] : envelopes) {
      const std::size_t slot = rules.weapons.size();
      rules.weapons.push_back(
          {.name = "", .hits_air = true, .min_range = u(least), .range = u(most), .ammunition = 10});
      if (most > 0) type.weapons[slot] = static_cast<WeaponId>(slot);
    }
  }

  Slot against_ground(std::int32_t range) const {
    return Armament(rules, type).select(rounds, false, squared(u(range)));
  }
  Slot against_air(std::int32_t range) const {
    return Armament(rules, type).select(rounds, true, squared(u(range)));
  }

  Rules rules;
  UnitType type;
  Magazines rounds{10, 10, 10, 10, 10};
};

// Red's tower at (512, 512), and a target that will last, so far to its east.
std::pair<UnitHandle, UnitHandle> duel(Scene& scene, std::int32_t range = 150) {
  scene.edit(type::dummy).health = max_points;
  const UnitHandle tower = scene.spawn(red, type::tower, at(512, 512));
  return {tower, scene.spawn(blue, type::dummy, at(512 + range, 512))};
}

// The ticks from each shot to the next.
std::vector<Tick> intervals(Scene& scene, std::size_t count) {
  scene.run_until([&] { return scene.rounds_launched() == 1; });
  std::vector<Tick> gaps;
  while (gaps.size() < count)
    gaps.push_back(scene.run_until([&] { return scene.rounds_launched() == gaps.size() + 2; }).value());
  return gaps;
}

TEST(Selection, OnTheGroundTheGunWinsOnlyStrictlyInsideItsEnvelope) {
  Loadout loadout({{50, 200}, {0, 800}});
  EXPECT_EQ(loadout.against_ground(50), Slot::secondary);
  EXPECT_EQ(loadout.against_ground(51), Slot::gun);
  EXPECT_EQ(loadout.against_ground(199), Slot::gun);
  EXPECT_EQ(loadout.against_ground(200), Slot::secondary);
  loadout.rounds[0] = 0;
  EXPECT_EQ(loadout.against_ground(100), Slot::secondary);
}

TEST(Selection, ALoneWeaponOrABombSkipsTheTest) {
  EXPECT_EQ(Loadout({{50, 200}, {0, 0}}).against_ground(900), Slot::gun);
  Loadout bomber({{50, 200}, {0, 800}});
  bomber.rules.weapons[1].kind = RoundKind::bomb;
  EXPECT_EQ(bomber.against_ground(100), Slot::secondary);
  bomber.rounds[1] = 0;
  EXPECT_EQ(bomber.against_ground(100), Slot::gun);
}

TEST(Selection, InTheAirAGunThatFitsBeatsTheLowestSlotThatFits) {
  Loadout loadout({{20, 100}, {0, 0}, {300, 500}, {50, 600}, {50, 900}});
  EXPECT_EQ(loadout.against_air(10), Slot::none);
  EXPECT_EQ(loadout.against_air(100), Slot::gun);
  EXPECT_EQ(loadout.against_air(200), Slot::anti_air_2);
  EXPECT_EQ(loadout.against_air(400), Slot::anti_air_1);
  EXPECT_EQ(loadout.against_air(900), Slot::anti_air_3);
  loadout.rounds = {0, 0, 0, 10, 0};
  EXPECT_EQ(loadout.against_air(100), Slot::anti_air_2);
  EXPECT_EQ(loadout.against_air(400), Slot::anti_air_2);
  EXPECT_EQ(loadout.against_air(700), Slot::none);
}

TEST(Gate, IsShutOutsideTheEnvelope) {
  for (const auto& [range, fires] : {std::pair(59, false), {60, true}, {200, true}, {201, false}}) {
    Scene scene;
    scene.edit(weapon::cannon).min_range = u(60);
    duel(scene, range);
    scene.run(20);
    EXPECT_EQ(scene.rounds_launched(), fires ? 1U : 0U) << range;
  }
}

TEST(Gate, IsShutWhenEmptyUntilTheMagazineIsRestocked) {
  Scene scene;
  scene.edit(weapon::cannon).ammunition = 3;
  scene.edit(weapon::cannon).restock = seconds(10);
  duel(scene);
  scene.run(seconds(12));
  EXPECT_EQ(scene.rounds_launched(), 3U);
  scene.run(seconds(9));
  EXPECT_EQ(scene.rounds_launched(), 6U);
}

TEST(Gate, IsShutToInfraredInRainAndStorm) {
  for (const Weather weather : {Weather::clear, Weather::cloudy, Weather::rain, Weather::storm}) {
    for (const Guidance guidance : {Guidance::radar, Guidance::infrared}) {
      Scene scene;
      scene.map().weather = weather;
      scene.mount(type::tower, Slot::gun, weapon::missile).guidance = guidance;
      duel(scene);
      scene.run(20);
      EXPECT_EQ(scene.rounds_launched(),
                guidance == Guidance::infrared && weather >= Weather::rain ? 0U : 1U);
    }
  }
}

TEST(Gate, AGroundWeaponFiresAtAnAircraftOnlyWhileItIsDown) {
  Scene scene;
  scene.spawn(red, type::tower, at(512, 512));
  const UnitHandle aircraft = scene.spawn(blue, type::helicopter, at(600, 512));
  scene.run(20);
  EXPECT_EQ(scene[aircraft].health, 900);
  scene.order({aircraft}, AtPlace{Verb::patrol, at(600, 600)});
  scene.run(seconds(5));
  EXPECT_EQ(scene.rounds_launched(), 1U);
}

TEST(Gate, SomeWeaponsKeepOneRoundInTheAir) {
  Scene scene;
  Weapon& gun = scene.edit(weapon::cannon);
  gun.one_in_the_air = true;
  gun.fire_interval = gun.burst_pause = 1;
  duel(scene);
  // 150 u at 20 u a tick.
  EXPECT_EQ(intervals(scene, 3), (std::vector<Tick>{8, 8, 8}));
}

TEST(Target, IsTheNearestEnemyAndIsKeptWhileInRange) {
  Scene scene;
  const auto [tower, first] = duel(scene);
  scene.spawn(blue, type::dummy, at(512, 700));
  scene.run(8);
  scene.spawn(blue, type::dummy, at(450, 512));
  scene.run(60);
  EXPECT_EQ(scene[tower].target, first);
}

TEST(Target, IsDroppedOutOfSight) {
  Scene scene;
  scene.mount(type::tower, Slot::gun, weapon::howitzer);
  const auto [tower, enemy] = duel(scene, 300);
  scene.order({tower}, AtUnit{Verb::attack, enemy});
  scene.order({enemy}, AtPlace{Verb::move, at(1000, 512)});
  scene.run(seconds(5));
  EXPECT_EQ(scene[tower].target, UnitHandle{});
  EXPECT_EQ(scene[tower].verb, Verb::idle);
  EXPECT_EQ(scene.rounds_launched(), 1U);
}

TEST(Target, IsDroppedOffTheMap) {
  Scene scene;
  scene.mount(type::radar, Slot::anti_air_1, weapon::flak).fire_interval = 1;
  scene.edit(weapon::flak).burst_pause = 1;
  scene.edit(weapon::flak).damage = 0;
  const UnitHandle gun = scene.spawn(red, type::radar, at(1900, 512));
  const UnitHandle plane = scene.spawn(blue, type::plane, at(1700, 600));
  scene.order({plane}, AtPlace{Verb::move, at(2040, 600)});
  ASSERT_TRUE(scene.run_until([&] { return scene.rounds_launched() > 0; }));
  scene.alter([&](State& state) { state.units.position[scene.row(plane)].x = u(2100); });
  const std::uint64_t before = scene.rounds_launched();
  scene.run(1);
  EXPECT_EQ(scene[gun].target, UnitHandle{});
  EXPECT_EQ(scene.rounds_launched(), before);
}

TEST(Target, IsKeptWhenTheShotIsBlockedAndOnlyShellsGoOver) {
  for (const WeaponId id : {weapon::cannon, weapon::missile, weapon::howitzer}) {
    Scene scene;
    scene.map().landforms = {plateau(at(600, 300), at(600, 700), u(20), u(120))};
    scene.mount(type::tower, Slot::gun, id);
    const auto [tower, enemy] = duel(scene, 180);
    scene.spawn(red, type::builder, at(760, 512));
    scene.run(seconds(3));
    EXPECT_EQ(scene[tower].target, enemy);
    EXPECT_EQ(scene.rounds_launched() > 0, id == weapon::howitzer);
  }
}

TEST(Burst, IsScaledByForcesRoundedDownAndAtLeastOne) {
  const Weapon gun{.name = "", .fire_interval = 10, .burst = 5, .burst_pause = 90};
  EXPECT_EQ(burst_size(gun, {70, 100}), 3);
  EXPECT_EQ(burst_size(gun, {10, 100}), 1);
  EXPECT_EQ(base_interval(gun, {70, 150}, 7), 15U);
  EXPECT_EQ(base_interval(gun, {70, 150}, 6), 135U);
}

TEST(Burst, PausesWhenTheRoundsLeftAreAMultipleOfItsSize) {
  for (const std::int32_t ammunition : {0, 7}) {
    Scene scene;
    Weapon& gun = scene.edit(weapon::cannon);
    gun.ammunition = ammunition;
    gun.burst = 3;
    gun.fire_interval = 2;
    gun.burst_pause = 50;
    duel(scene);
    std::string rhythm;
    for (const Tick gap : intervals(scene, 6)) rhythm += gap >= 50 ? '_' : '.';
    EXPECT_EQ(rhythm, ammunition == 0 ? ".._.._" : "_.._..");
  }
}

TEST(Burst, TheIntervalFollowsTheSeatsForcesPlusLessThanHalfAgain) {
  for (const bool computer : {false, true}) {
    Scene scene;
    scene.rules().forces[2].interval_percent = 200;
    scene.rules().computer.forces = {2, 0, 0};
    if (computer) scene.scenario().seats[0].computer = Level::easy;
    scene.edit(weapon::cannon).burst_pause = 10;
    duel(scene);
    const auto [shortest, longest] = std::ranges::minmax(intervals(scene, 100));
    EXPECT_EQ(shortest, computer ? 20U : 10U);
    EXPECT_EQ(longest, computer ? 29U : 14U);
  }
}

TEST(Burst, TheNextWeaponWaitsOutTheOneThatRanDry) {
  Scene scene;
  scene.edit(weapon::cannon).ammunition = 1;
  scene.edit(weapon::cannon).burst_pause = 100;
  scene.mount(type::tower, Slot::secondary, weapon::howitzer).burst_pause = 2;
  duel(scene);
  const std::vector<Tick> gaps = intervals(scene, 2);
  EXPECT_GE(gaps[0], 100U);
  EXPECT_LT(gaps[0], 150U);
  EXPECT_EQ(gaps[1], 2U);
}

TEST(Combat, MobileUnitsFireBeforeStructuresAndRoundsOutliveThem) {
  Scene scene;
  scene.edit(weapon::cannon).damage = 1000;
  const UnitHandle tower = scene.spawn(red, type::tower, at(512, 512));
  const UnitHandle tank = scene.spawn(blue, type::tank, at(700, 512));
  const std::vector<Order> both{{red, {tower}, AtUnit{Verb::attack, tank}},
                                {blue, {tank}, AtUnit{Verb::attack, tower}}};
  scene.world().step(both);
  EXPECT_EQ(scene.state().projectiles.launcher, (std::vector<UnitHandle>{tank, tower}));
  scene.run(10);
  EXPECT_FALSE(scene.alive(tower) || scene.alive(tank));
}

}  // namespace
}  // namespace muster::sim::test
