#include <algorithm>

#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

TEST(FireStance, DecidesWhetherAUnitShootsFirstOrBack) {
  struct Case {
    FireStance stance;
    UnitTypeId enemy;
    bool shoots;
  };
  for (const auto& [stance, enemy_type, shoots] :
       {Case{FireStance::hold, type::tank, false}, Case{FireStance::return_fire, type::dummy, false},
        Case{FireStance::return_fire, type::tank, true}, Case{FireStance::at_will, type::dummy, true}}) {
    Scene scene;
    scene.order({scene.spawn(red, type::tank, at(500, 500))}, Stance{.fire = stance});
    const UnitHandle enemy = scene.spawn(blue, enemy_type, at(650, 500));
    scene.run(seconds(3));
    EXPECT_EQ(scene[enemy].health < 1000, shoots) << index_of(stance);
  }
}

TEST(FireStance, HoldYieldsToAnAttackOrderAndNoLonger) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  scene.order({tank}, Stance{.fire = FireStance::hold});
  const UnitHandle enemy = scene.spawn(blue, type::dummy, at(650, 500));
  scene.order({tank}, AtUnit{Verb::attack, enemy});
  // As when it gives the attack up.
  scene.alter([&](State& state) { state.units.step[scene.row(tank)] = {}; });
  scene.run(seconds(5));
  EXPECT_EQ(scene[enemy].health, 900);
}

TEST(FireStance, ReturnFirePrefersAnAttackerThatItCanReach) {
  Scene scene;
  scene.mount(type::dummy, Slot::gun, weapon::howitzer).damage = 1;
  const UnitHandle tower = scene.spawn(red, type::tower, at(512, 512));
  scene.order({tower}, Stance{.fire = FireStance::return_fire});
  const UnitHandle far = scene.spawn(blue, type::dummy, at(800, 512));
  scene.run(seconds(2));
  EXPECT_EQ(scene[tower].target, far);
  const UnitHandle near = scene.spawn(blue, type::tank, at(512, 650));
  scene.run(seconds(2));
  EXPECT_LT(scene[near].health, 1000);
}

// An idle tank at x = 500 sees an enemy that then drives away to the east.
std::pair<double, double> farthest_and_last(MoveStance stance) {
  Scene scene;
  scene.edit(type::dummy).speed = per_second(30);
  scene.edit(type::dummy).health = 2500;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  scene.order({tank}, Stance{.move = stance});
  scene.order({scene.spawn(blue, type::dummy, at(750, 500))}, AtPlace{Verb::move, at(1500, 500)});
  double farthest = 0;
  for (Tick tick = 0; tick < seconds(60); tick += 2) {
    scene.run(2);
    farthest = std::max(farthest, real(scene[tank].position.x));
  }
  return {farthest, real(scene[tank].position.x)};
}

TEST(MoveStance, HoldStaysPut) {
  EXPECT_EQ(farthest_and_last(MoveStance::hold).first, 500);
}

TEST(MoveStance, ManoeuvreFollowsToTheEndOfTheLeashAndComesBack) {
  const auto [farthest, last] = farthest_and_last(MoveStance::manoeuvre);
  EXPECT_NEAR(farthest, 700, 16);
  EXPECT_NEAR(last, 500, 16);
}

TEST(MoveStance, RoamFollowsAllTheWayAndStaysThere) {
  EXPECT_NEAR(farthest_and_last(MoveStance::roam).second, 1300, 20);
}

}  // namespace
}  // namespace muster::sim::test
