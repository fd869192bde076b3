#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// A locomotive and three wagons, 28 u apart, on a rail that runs east and then south.
class Trains : public testing::Test {
 protected:
  Trains() {
    scene.map().rails = {{at(200, 500), at(1000, 500), at(1000, 1500)}};
    scene.map().trains = {{0, 0, {type::locomotive, type::wagon, type::wagon, type::wagon}}};
    cars = scene.state().cars.unit;
  }

  void run_to(Vec2 place) {
    scene.order({cars[0]}, AtPlace{Verb::move, place});
    ASSERT_TRUE(scene.run_until(
        [&] { return scene[cars[0]].verb == Verb::idle && scene[cars[0]].speed == Length{}; }));
  }

  Scene scene;
  std::vector<UnitHandle> cars;
};

TEST_F(Trains, WagonsFollowTheLocomotiveRoundABend) {
  EXPECT_EQ(scene[cars[0]].position, at(284, 500));
  run_to(at(1400, 540));
  EXPECT_LT(distance(scene[cars[0]].position, at(1000, 540)), 4);
  EXPECT_LT(distance(scene[cars[1]].position, at(1000, 512)), 4);
  EXPECT_LT(distance(scene[cars[2]].position, at(984, 500)), 4);
  EXPECT_EQ(scene[cars[1]].heading, Angle{} + degrees(90));
  EXPECT_EQ(scene[cars[2]].heading, Angle{});
}

TEST_F(Trains, ItBacksUpNoFurtherThanItsLastWagonCan) {
  run_to(at(800, 500));
  run_to(at(0, 500));
  EXPECT_LT(distance(scene[cars[3]].position, at(200, 500)), 4);
  EXPECT_LT(distance(scene[cars[0]].position, at(284, 500)), 4);
}

TEST_F(Trains, TheFirstDestroyedWagonStopsEverythingBehindIt) {
  scene.order({cars[0]}, AtPlace{Verb::move, at(1000, 1400)});
  scene.order({cars[2]}, SelfDestruct{});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(cars[2]); }));
  const Vec2 stranded = scene[cars[3]].position;
  EXPECT_GT(stranded.x, u(250));
  scene.run(seconds(30));
  EXPECT_EQ(scene[cars[3]].position, stranded);
  EXPECT_LT(distance(scene[cars[1]].position, at(1000, 1372)), 4);
}

TEST_F(Trains, APatrolShuttles) {
  scene.order({cars[0]}, AtPlace{Verb::patrol, at(900, 700)});
  ASSERT_TRUE(scene.run_until([&] { return scene[cars[0]].position.z > u(680); }));
  ASSERT_TRUE(scene.run_until([&] { return scene[cars[0]].position.x < u(300); }));
  EXPECT_TRUE(scene.run_until([&] { return scene[cars[0]].position.z > u(680); }));
}

}  // namespace
}  // namespace muster::sim::test
