#include <gmock/gmock.h>

#include "games/frontline/horizon.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/order_summary.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/scene.hpp"

namespace muster::frontline::records {
namespace {

using namespace sim::test;

Bytes order(const std::vector<sim::UnitHandle>& units, const sim::Command& command) {
  return encode_order({red, units, command});
}

TEST(Horizon, OnlyWhatHadNotBeenIssuedIsLater) {
  Scene scene;
  const sim::UnitHandle living = scene.spawn(red, type::tank, at(500, 500));
  const sim::UnitHandle dead = scene.spawn(red, type::tank, at(900, 500));
  scene.order({dead}, sim::SelfDestruct{});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(dead); }));
  const Horizon is_later(scene.state());
  const sim::UnitHandle in_the_dead_ones_slot = scene.spawn(red, type::tank, at(500, 900));
  const sim::UnitHandle in_a_new_slot = scene.spawn(red, type::tank, at(900, 900));
  ASSERT_EQ(in_the_dead_ones_slot.slot(), dead.slot());

  EXPECT_FALSE(is_later(order({living, dead, {}}, sim::AtUnit{sim::Verb::guard, dead})));
  for (const sim::UnitHandle later : {in_the_dead_ones_slot, in_a_new_slot}) {
    EXPECT_TRUE(is_later(order({living, later}, sim::Stop{})));
    EXPECT_TRUE(is_later(order({living}, sim::AtUnit{sim::Verb::guard, later})));
    EXPECT_TRUE(is_later(order({living}, sim::Task{.kind = sim::TaskKind::escort, .subject = later})));
  }
  EXPECT_FALSE(is_later(order({living}, sim::Reclaim{sim::WreckId{1}})));
  EXPECT_TRUE(is_later(order({living}, sim::Reclaim{sim::WreckId{2}})));
  EXPECT_FALSE(is_later("\xFF"));
}

TEST(OrderSummary, GivesAnOrderAsFields) {
  Scene scene;
  const Legend legend = legend_of(scene.world().scenario(), everything);
  const auto summary = [&](const sim::Command& command) {
    return summarise_order(order({{7}, {9}}, command), legend).value();
  };

  const OrderSummary build = summary(sim::Build{type::factory, at(100, 200)});
  EXPECT_EQ(build.command, "build");
  EXPECT_THAT(build.units, testing::ElementsAre(7, 9));
  EXPECT_EQ(build.type, "factory");
  EXPECT_EQ(build.place, (Point{1600, 3200}));
  EXPECT_EQ(summary(sim::AtUnit{sim::Verb::capture, {12}}).command, "capture");
  EXPECT_EQ(summary(sim::AtUnit{sim::Verb::capture, {12}}).target, 12U);
  EXPECT_EQ(summary(sim::Stance{.fire = sim::FireStance::hold}).detail, "move=unchanged fire=hold");
  EXPECT_EQ(summary(sim::Produce{sim::UnitTypeId{999}, 3}).type, "unknown");
  EXPECT_EQ(summary(sim::Task{.kind = sim::TaskKind::sweep, .route = {{at(1, 2)}}, .loop = true}).detail,
            "kind=sweep waypoints=1 targets=0 start_tick=0 loop=true");
  EXPECT_FALSE(summarise_order("\xFF", legend));
}

}  // namespace
}  // namespace muster::frontline::records
