#include "games/frontline/records/aliases.hpp"

#include <set>

#include <gmock/gmock.h>

#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/measures.hpp"
#include "games/frontline/records/resolve_aliases.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/scene.hpp"

namespace muster::frontline::records {
namespace {

using namespace sim::test;

TEST(Aliases, AreAPermutationThatKeepsNoOrderAndLeavesZeroAlone) {
  const Aliases aliases(secret, Aliases::Of::units, 0);
  int rises = 0;
  for (std::uint32_t number = 1; number <= 1000; ++number) {
    EXPECT_EQ(aliases.reveal(aliases.hide(number)), number);
    rises += aliases.hide(number + 1) > aliases.hide(number) ? 1 : 0;
  }
  EXPECT_NEAR(rises, 500, 50);
  EXPECT_EQ(aliases.hide(0), 0U);
  EXPECT_EQ(aliases.reveal(0), 0U);
}

TEST(Aliases, DependOnlyOnTheSecretTheTeamAndTheKind) {
  // Clients hold aliases across a server's restart and upgrade.
  EXPECT_EQ(Aliases(secret, Aliases::Of::units, 0).hide(1), 0xE8CCB2C4U);
  const std::set<Id> all{
      Aliases(secret, Aliases::Of::units, 0).hide(1), Aliases(secret, Aliases::Of::units, 1).hide(1),
      Aliases(secret, Aliases::Of::wrecks, 0).hide(1), Aliases("another", Aliases::Of::units, 0).hide(1)};
  EXPECT_EQ(all.size(), 4U);
}

class AliasedOrders : public testing::Test {
 protected:
  static sim::UnitHandle alias(sim::UnitHandle unit) {
    return {Aliases(secret, Aliases::Of::units, 0).hide(unit.raw)};
  }
  static sim::Reclaim reclaim(std::uint32_t wreck) {
    return {sim::WreckId{Aliases(secret, Aliases::Of::wrecks, 0).hide(wreck)}};
  }

  std::optional<sim::Refusal> fate(const std::vector<sim::UnitHandle>& units, const sim::Command& command) {
    const Bytes payload = encode_order({red, units, command});
    return scene.attempt(
        decode_order(red, resolve_aliases(scene.world(), {Seat{0}, payload}, secret)).value());
  }
  sim::UnitHandle killed_at(sim::Vec2 place) {
    const sim::UnitHandle unit = scene.spawn(blue, type::tank, place);
    scene.order({unit}, sim::SelfDestruct{});
    EXPECT_TRUE(scene.run_until([&] { return !scene.alive(unit); }));
    return unit;
  }

  Scene scene;
};

TEST_F(AliasedOrders, AViewsIdsAreAliasesThatOrdersCanUse) {
  const sim::UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const sim::UnitHandle enemy = scene.spawn(blue, type::dummy, at(700, 500));
  const Followed feed(scene.world(), team_view(0), live_interval, secret);
  EXPECT_EQ(find_row(feed.state().units, tank.raw), nullptr);
  EXPECT_NE(find_row(feed.state().units, alias(enemy).raw), nullptr);
  EXPECT_EQ(fate({alias(tank)}, sim::AtUnit{sim::Verb::attack, alias(enemy)}), std::nullopt);
  EXPECT_EQ(scene.units().step[scene.row(tank)].subject, enemy);
  EXPECT_EQ(fate({tank}, sim::Stop{}), sim::Refusal::no_living_unit);
}

TEST_F(AliasedOrders, AUnitInTheFogFaresLikeADeadOneAndOneThatNeverWas) {
  const sim::UnitHandle own = alias(scene.spawn(red, type::commander, at(500, 500)));
  const sim::UnitHandle hidden = scene.spawn(blue, type::dummy, at(1800, 1800));
  const sim::UnitHandle dead = killed_at(at(1800, 1500));
  for (const sim::UnitHandle probe : {alias(hidden), alias(dead), sim::UnitHandle{12345}}) {
    for (const sim::Verb verb : {sim::Verb::attack, sim::Verb::guard, sim::Verb::assist, sim::Verb::repair,
                                 sim::Verb::capture, sim::Verb::load})
      EXPECT_EQ(fate({own}, sim::AtUnit{verb, probe}), sim::Refusal::dead_target);
    for (const sim::TaskKind kind : {sim::TaskKind::strike, sim::TaskKind::escort})
      EXPECT_EQ(fate({own}, sim::Task{.kind = kind, .subject = probe}), sim::Refusal::dead_target);
    EXPECT_EQ(fate({probe}, sim::Stop{}), sim::Refusal::no_living_unit);
    EXPECT_EQ(fate({own, probe}, sim::Stop{}), std::nullopt);
  }
}

TEST_F(AliasedOrders, SoDoesAWreckOutOfSight) {
  killed_at(at(600, 500));
  killed_at(at(1800, 1500));
  const sim::UnitHandle builder = alias(scene.spawn(red, type::builder, at(500, 500)));
  scene.run(seconds(1));
  ASSERT_EQ(scene.state().wrecks.size(), 2U);
  EXPECT_EQ(fate({builder}, reclaim(2)), sim::Refusal::dead_target);
  EXPECT_EQ(fate({builder}, reclaim(3)), sim::Refusal::dead_target);
  EXPECT_EQ(fate({builder}, reclaim(1)), std::nullopt);
}

TEST_F(AliasedOrders, ABuildOrderDoesNotFindAStructureInTheFog) {
  const sim::UnitHandle builder = alias(scene.spawn(red, type::builder, at(500, 500)));
  scene.spawn(blue, type::factory, at(1600, 1600));
  scene.spawn(blue, type::factory, at(640, 512));
  EXPECT_EQ(fate({builder}, sim::Build{type::factory, at(1600, 1600)}), std::nullopt);
  EXPECT_EQ(fate({builder}, sim::Build{type::factory, at(640, 512)}), sim::Refusal::site_blocked);
}

TEST_F(AliasedOrders, WhatCannotBeResolvedIsLeftForTheSimulationToRefuse) {
  const Bytes stop = encode_order({red, {{5}}, sim::Stop{}});
  EXPECT_EQ(resolve_aliases(scene.world(), {Seat{0}, "\xFF"}, secret), "\xFF");
  EXPECT_EQ(resolve_aliases(scene.world(), {Seat{9}, stop}, secret), stop);
  EXPECT_EQ(resolve_aliases(scene.world(), {Seat{0}, stop}, {}), stop);
}

}  // namespace
}  // namespace muster::frontline::records
