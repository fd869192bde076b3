#include "ai/builtin_player.hpp"

#include <gtest/gtest.h>

#include "sim/checksum.hpp"
#include "tests/sim/scenes.hpp"

namespace muster::ai {
namespace {

constexpr sim::SeatId west{0};

// The west seat plays against one that gives no orders, until the match is decided.
sim::World play(Level level, std::uint64_t seed) {
  sim::World world(sim::face_off(1200, 12));
  BuiltinPlayer player(level, seed, west);
  const View view(world, west);
  while (!view.decided() && view.tick() < 20'000) EXPECT_TRUE(world.step(player.think(view)).empty());
  return world;
}

TEST(BuiltinPlayer, FightsToADecisionWithOrdersThatAreAllAccepted) {
  for (const Level level : {Level::easy, Level::medium, Level::hard}) {
    const sim::World world = play(level, 1);
    EXPECT_EQ(world.state().globals.phase, sim::Phase::decided);
    EXPECT_GT(world.state().seats.kills[0], 0U);
  }
}

TEST(BuiltinPlayer, PlaysTheSameMatchOnlyForTheSameSeed) {
  const auto outcome = [](std::uint64_t seed) { return sim::checksum(play(Level::medium, seed).state()); };
  EXPECT_EQ(outcome(1), outcome(1));
  EXPECT_NE(outcome(1), outcome(2));
}

TEST(BuiltinPlayer, OrdersEachUnitOnceInAFewPlatoons) {
  sim::Scenario scenario = sim::face_off(1000, 400);
  scenario.map.army[0].columns = 40;
  const sim::World world(scenario);
  const std::vector<sim::Order> orders = BuiltinPlayer(Level::medium, 1, west).think(View(world, west));
  EXPECT_LE(orders.size(), 16U);

  std::vector<sim::UnitHandle> ordered;
  for (const sim::Order& order : orders)
    ordered.insert(ordered.end(), order.units.begin(), order.units.end());
  const auto& handles = world.state().units.handle;
  EXPECT_EQ(ordered, std::vector(handles.begin(), handles.begin() + 400));
}

}  // namespace
}  // namespace muster::ai
