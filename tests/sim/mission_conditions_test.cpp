// What a mission's difficulty, terrain, time of day and cheats change.
#include <gtest/gtest.h>

#include "tests/sim/mission_scene.hpp"

namespace muster::sim::test {
namespace {

// A tower of each seat fires at the other's, 160 u away.
struct TowerDuel : MissionScene {
  TowerDuel() { edit(type::tower).health = 100'000; }

  // In ticks, after its first shot.
  Tick reload_of(const Subject& tower) {
    const auto deadline = [&] { return units().deadline[row(unit(tower))][index_of(Slot::gun)]; };
    run_until([&] { return deadline() > 0; });
    return deadline() - tick();
  }

  Subject ours = add_group(red, {type::tower}, at(1008, 1008));
  Subject theirs = add_group(blue, {type::tower}, at(1168, 1008));
};

TEST(MissionDifficulty, ScalesOnlyTheDamageToThePlayers) {
  for (const auto& [difficulty, damage] :
       {std::pair(Difficulty::easy, 70), std::pair(Difficulty::normal, 100), std::pair(Difficulty::hard, 115),
        std::pair(Difficulty::mega, 130)}) {
    TowerDuel duel;
    duel.mission().difficulty = difficulty;
    EXPECT_EQ(duel.next_hit(duel.unit(duel.ours)), damage);
    EXPECT_EQ(duel.next_hit(duel.unit(duel.theirs)), 100);
  }
}

TEST(MissionDifficulty, GivesOnlyTheEnemyItsForces) {
  for (const bool enemy : {false, true}) {
    TowerDuel duel;
    duel.mission().enemy_forces = 6;
    duel.rules().forces[6].interval_percent = 300;
    // The interval of 30 ticks, or three times that, and up to half as much again.
    EXPECT_NEAR(duel.reload_of(enemy ? duel.theirs : duel.ours), enemy ? 112 : 37, enemy ? 22 : 7);
  }
}

TEST(MissionTerrain, IceSlowsGroundUnitsOffTheRoadsOnly) {
  MissionScene scene;
  scene.mission().climate = Climate::ice;
  scene.map().roads = {{at(100, 600), at(1900, 600)}};
  scene.map().landforms = {plateau(at(0, 1700), at(2047, 1700), u(200), u(-40))};
  const auto cruising_speed = [&](UnitTypeId type, std::int32_t z) {
    const UnitHandle unit = scene.spawn(red, type, at(300, z));
    scene.order({unit}, AtPlace{Verb::move, at(1800, z)});
    scene.run(seconds(5));
    return real(scene[unit].speed) * ticks_per_second;
  };
  EXPECT_NEAR(cruising_speed(type::dummy, 1000), 51, 0.01);
  EXPECT_NEAR(cruising_speed(type::dummy, 600), 90, 0.01);
  EXPECT_NEAR(cruising_speed(type::ship, 1700), 60, 0.01);
}

// In cells of 32 u, for a unit whose type sees 320 u.
int cells_of_sight(Climate climate, TimeOfDay time) {
  MissionScene scene;
  scene.mission().climate = climate;
  scene.mission().time_of_day = time;
  scene.add_member(type::dummy, at(1040, 1040));
  int cells = 0;
  while (scene.world().awareness(players_team, at(1072 + 32 * cells, 1040)) == Awareness::seen) ++cells;
  return cells;
}

TEST(MissionTerrain, AndThenTheTimeOfDayScaleSight) {
  EXPECT_EQ(cells_of_sight(Climate::temperate, TimeOfDay::day), 10);
  EXPECT_EQ(cells_of_sight(Climate::desert, TimeOfDay::day), 12);  // 368 u.
  EXPECT_EQ(cells_of_sight(Climate::urban, TimeOfDay::day), 8);
  EXPECT_EQ(cells_of_sight(Climate::ice, TimeOfDay::dusk), 9);  // 272 u.
  EXPECT_EQ(cells_of_sight(Climate::ice, TimeOfDay::dawn), 9);
  EXPECT_EQ(cells_of_sight(Climate::ice, TimeOfDay::night), 7);
  EXPECT_EQ(cells_of_sight(Climate::urban, TimeOfDay::night), 6);  // 179 u.
}

TEST(MissionCheat, AmmunitionRefillsOnlyThePlayersMagazines) {
  TowerDuel duel;
  duel.mission().cheats.ammunition = true;
  duel.edit(weapon::cannon).ammunition = 2;
  duel.run(seconds(10));
  EXPECT_EQ(duel[duel.unit(duel.ours)].health, 100'000 - 200);
  EXPECT_LE(duel[duel.unit(duel.theirs)].health, 100'000 - 600);
}

TEST(MissionCheat, PowerFillsThePlayersStoresAndHalvesTheirReloading) {
  for (const bool enemy : {false, true}) {
    TowerDuel duel;
    duel.mission().cheats.power = true;
    EXPECT_NEAR(duel.reload_of(enemy ? duel.theirs : duel.ours), enemy ? 37 : 19, enemy ? 7 : 4);
    EXPECT_EQ(duel.stock(red), Resources::whole(2000, 2000));
    EXPECT_EQ(duel.stock(blue), Resources::whole(1000, 1000));
  }
}

TEST(MissionCheat, InvulnerabilityStopsAllButSelfDestruction) {
  TowerDuel duel;
  duel.mission().cheats.invulnerability = true;
  EXPECT_EQ(duel.next_hit(duel.unit(duel.ours)), 0);
  EXPECT_EQ(duel.next_hit(duel.unit(duel.theirs)), 100);
  duel.kill({duel.unit(duel.ours)});
  EXPECT_EQ(duel.unit(duel.ours), UnitHandle{});
}

}  // namespace
}  // namespace muster::sim::test
