#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// A leader at (300, 1000) that faces east, and four more behind it.
std::vector<UnitHandle> platoon(Scene& scene) {
  std::vector<UnitHandle> group;
  for (const Vec2 place : {at(300, 1000), at(268, 984), at(268, 1016), at(236, 984), at(236, 1016)}) {
    group.push_back(scene.spawn(red, type::dummy, place));
  }
  return group;
}

// Two ranks of two, 32 u apart, in the leader's frame.
void expect_formed(Scene& scene, const std::vector<UnitHandle>& group) {
  const Unit leader = scene[group[0]];
  const std::vector<Vec2> offsets{at(-32, -16), at(-32, 16), at(-64, -16), at(-64, 16)};
  for (std::size_t member = 1; member < group.size(); ++member) {
    EXPECT_LT(distance(scene[group[member]].position,
                       leader.position + rotated(offsets[member - 1], leader.heading)),
              9)
        << member;
  }
}

TEST(Formation, AGroupStartsAtItsAppointedTick) {
  Scene scene;
  const auto group = platoon(scene);
  scene.order(group, March{.route = {{at(1500, 1000)}}, .start_at = 100});
  scene.run(98);
  EXPECT_EQ(scene[group[0]].position, at(300, 1000));
  scene.run(1);
  EXPECT_GT(scene[group[0]].position.x, u(300));
}

TEST(Formation, MembersKeepTheirOffsetsRoundACornerAndAtTheEnd) {
  Scene scene;
  const auto group = platoon(scene);
  scene.order(group, March{.route = {{at(800, 1000)}, {at(800, 1800)}}});
  scene.run(seconds(8));
  // The leader holds to four fifths of 60 u/s.
  EXPECT_NEAR(real(scene[group[0]].speed) * 30, 48, 0.1);
  expect_formed(scene, group);
  scene.run(seconds(16));
  EXPECT_EQ(scene[group[0]].heading, Angle{} + degrees(90));
  expect_formed(scene, group);
  scene.run(seconds(8));
  EXPECT_LT(distance(scene[group[0]].position, at(800, 1800)), 1);
  for (const UnitHandle unit : group) EXPECT_EQ(scene[unit].verb, Verb::idle);
  expect_formed(scene, group);
}

TEST(Formation, MovementLeftOverAtAWaypointIsSpentOnTheNextLeg) {
  Scene scene;
  const UnitHandle unit = scene.spawn(red, type::dummy, at(300, 1000));
  // At 2 u a tick, the fourth tick has 1 u to go and 1 u left over.
  scene.order({unit}, March{.route = {{at(307, 1000)}, {at(307, 1500)}}});
  scene.run(3);
  EXPECT_EQ(scene[unit].position, at(307, 1001));
}

TEST(Formation, ALoopingRouteGoesRoundAgain) {
  Scene scene;
  const UnitHandle unit = scene.spawn(red, type::dummy, at(300, 1000));
  scene.order({unit}, March{.route = {{at(420, 1000)}, {at(420, 1120)}, {at(300, 1120)}, {at(300, 1000)}},
                            .loop = true});
  scene.run(3 * 240 + 30 - 1);
  EXPECT_LT(distance(scene[unit].position, at(360, 1000)), 0.1);
}

TEST(Formation, ABattleWaypointHaltsIt) {
  Scene scene;
  const auto group = platoon(scene);
  scene.order(group, March{.route = {{at(600, 1000), true}, {at(1500, 1000)}}});
  scene.run(seconds(30));
  EXPECT_LT(distance(scene[group[0]].position, at(600, 1000)), 1);
  EXPECT_EQ(scene[group[0]].verb, Verb::stand_for_battle);
  expect_formed(scene, group);
}

TEST(Formation, ItCrossesABridgeInSingleFileAndFormsUpAfterwards) {
  Scene scene;
  scene.map().landforms = {plateau(at(1000, 0), at(1000, 2047), u(128), u(-40))};
  scene.map().roads = {{at(500, 1000), at(1200, 1000)}};
  const auto group = platoon(scene);
  scene.order(group, March{.route = {{at(1900, 1000)}}});
  ASSERT_TRUE(scene.run_until([&] { return scene[group[0]].position.x > u(1100); }));
  for (std::size_t member = 1; member < group.size(); ++member) {
    EXPECT_NEAR(real(scene[group[member]].position.z), 1000, 3);
    EXPECT_LT(scene[group[member]].position.x, scene[group[member - 1]].position.x - u(15));
    EXPECT_EQ(scene[group[member]].altitude, Terrain::deck_height);
  }
  ASSERT_TRUE(scene.run_until([&] { return scene[group[0]].position.x > u(1850); }));
  expect_formed(scene, group);
}

TEST(Formation, WhenTheLeaderDiesTheNextTakesTheRouteOver) {
  Scene scene;
  scene.edit(type::builder).health = 1;
  auto group = platoon(scene);
  group.insert(group.begin(), scene.spawn(red, type::builder, at(340, 1000)));
  const UnitHandle tower = scene.spawn(blue, type::tower, at(704, 1152));
  scene.order(group, March{.route = {{at(1800, 1000)}}});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(group[0]); }));
  scene.order({tower}, Stance{.fire = FireStance::hold});
  scene.run(seconds(40));
  for (std::size_t member = 1; member < group.size(); ++member) {
    EXPECT_LT(distance(scene[group[member]].position, at(1800, 1000)), 100) << member;
  }
}

TEST(Roads, AreHalfAsFastAgain) {
  Scene scene;
  scene.map().roads = {{at(100, 1000), at(1900, 1000)}};
  const UnitHandle unit = scene.spawn(red, type::dummy, at(300, 1000));
  scene.order({unit}, AtPlace{Verb::move, at(1800, 1000)});
  scene.run(99);
  EXPECT_NEAR(real(scene[unit].position.x), 300 + 100 * 3, 0.1);
}

}  // namespace
}  // namespace muster::sim::test
