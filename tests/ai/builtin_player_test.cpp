#include "ai/builtin_player.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

using ai::Squad;
using Seating = ai::BuiltinPlayer::Seating;

struct Given {
  Tick tick;  // On which the player thought of it.
  Order order;
};

// Red is the computer, with its base at (400, 400). Blue's flag stands at (1800, 1800).
class BuiltinPlayer : public testing::Test {
 protected:
  BuiltinPlayer() {
    scene.map().starts = {{at(408, 408), {}}, {at(1800, 1800), {}}};
    scene.scenario().seats[0].computer = Level::hard;
    rules().wave_size = 6;
    rules().large_wing = 3;
    rules().withhold_builders = 8;
    scene.edit(type::radar).production.energy = 1000;
  }

  ComputerRules& rules() { return scene.rules().computer; }

  void play(Tick ticks, Seating seating = Seating::server) {
    if (!player) player.emplace(ai::View(scene.world(), red), Level::hard, seating);
    for (Tick done = 0; done < ticks; ++done) {
      const std::vector<Order> orders = player->think(shared.for_tick(scene.state().globals));
      for (const Order& order : orders) given.push_back({scene.tick(), order});
      for (const RefusedOrder& refused : scene.world().step(orders)) ADD_FAILURE() << refused.reason;
    }
  }

  std::vector<UnitHandle> spawn(int count, UnitTypeId type, Vec2 place) {
    std::vector<UnitHandle> group(static_cast<std::size_t>(count));
    std::ranges::generate(group, [&] { return scene.spawn(red, type, place += at(20, 0)); });
    return group;
  }

  Squad squad_of(UnitHandle unit) { return Squad{scene.units().squad[scene.row(unit)]}; }

  template <class Command>
  std::vector<std::pair<Tick, Command>> orders_to(UnitHandle unit) const {
    std::vector<std::pair<Tick, Command>> found;
    for (const Given& each : given) {
      const auto* command = std::get_if<Command>(&each.order.command);
      if (command != nullptr && std::ranges::count(each.order.units, unit) > 0)
        found.emplace_back(each.tick, *command);
    }
    return found;
  }

  // So that it is not a seat with nothing to wait for, and yet builds nothing.
  void keep_a_factory() {
    scene.edit(type::factory).builds = {};
    scene.spawn(red, type::factory, at(200, 200));
  }

  Scene scene;
  ai::SharedStreamCopy shared;
  std::optional<ai::BuiltinPlayer> player;
  std::vector<Given> given;
};

TEST_F(BuiltinPlayer, TheSortReassignsSquadZeroOnlyAndSetsStancesDirectly) {
  scene.map().landforms = {plateau(at(1500, 300), at(1500, 300), u(200), u(-40))};
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle besieger = scene.spawn(red, type::tank, at(540, 500));
  const UnitHandle plane = scene.spawn(red, type::plane, at(600, 500));
  const std::vector<std::pair<UnitHandle, Squad>> expected{
      {scene.spawn(red, type::factory, at(200, 200)), Squad::structures},
      {scene.spawn(red, type::builder, at(300, 500)), Squad::construction},
      {scene.spawn(red, type::tower, at(700, 200)), Squad::defences},
      {scene.spawn(red, type::ship, at(1500, 300)), Squad::sea_rally},
      {tank, Squad::land_rally},
      {plane, Squad::air_raid},
      {besieger, Squad::siege}};
  scene.order({besieger}, JoinSquad{9});
  play(2);
  for (const auto& [unit, squad] : expected) EXPECT_EQ(squad_of(unit), squad);
  EXPECT_EQ(orders_to<Stance>(plane).at(0).second, (Stance{MoveStance::roam, FireStance::at_will, true}));
}

TEST_F(BuiltinPlayer, AStrikeSquadWaitsForTheWaveSizeAndThenAttacksEvery300Ticks) {
  keep_a_factory();
  const UnitHandle first = spawn(5, type::tank, at(700, 800)).front();
  play(1000);
  EXPECT_EQ(squad_of(first), Squad::land_strike);
  EXPECT_LT(distance(scene[first].position, at(846, 846)), 150);

  const UnitHandle sixth = scene.spawn(red, type::tank, at(300, 500));
  given.clear();
  play(900);
  EXPECT_EQ(squad_of(sixth), Squad::land_strike);
  const auto rallied = orders_to<AtPlace>(sixth);
  EXPECT_EQ(rallied.at(1).first - rallied.at(0).first, 150U);
  const auto attacks = orders_to<AtPlace>(first);
  ASSERT_GE(attacks.size(), 2U);
  EXPECT_EQ(attacks[0].second, (AtPlace{Verb::attack_move, at(1800, 1800)}));
  EXPECT_EQ(attacks[1].first - attacks[0].first, 300U);
}

TEST_F(BuiltinPlayer, TheStrikeSquadTakesInItsRallyWithinTheMergeRadius) {
  keep_a_factory();
  const UnitHandle veteran = scene.spawn(red, type::tank, at(800, 800));
  // The root of 20,000 is 141.4.
  const UnitHandle near = scene.spawn(red, type::tank, at(941, 800));
  const UnitHandle far = scene.spawn(red, type::tank, at(800, 942));
  scene.order({veteran}, JoinSquad{2});
  play(32);
  EXPECT_EQ(squad_of(near), Squad::land_strike);
  EXPECT_EQ(squad_of(far), Squad::land_rally);
}

TEST_F(BuiltinPlayer, ItTakesThreeToMeetAnIntruder) {
  scene.edit(type::dummy).health = max_points;
  keep_a_factory();
  const UnitHandle first = spawn(2, type::tank, at(820, 846)).front();
  scene.spawn(blue, type::dummy, at(100, 600));
  const auto sent_there = [&] {
    return std::ranges::any_of(orders_to<AtPlace>(first),
                               [](const auto& order) { return order.second.place == at(100, 600); });
  };
  play(700);
  EXPECT_FALSE(sent_there());
  scene.spawn(red, type::tank, at(846, 880));
  play(300);
  EXPECT_TRUE(sent_there());
}

TEST_F(BuiltinPlayer, ASmallWingPatrolsToTheNearestEnemyAndALargeOneToTheEdge) {
  keep_a_factory();
  const UnitHandle first = spawn(2, type::plane, at(500, 500)).front();
  play(32);
  EXPECT_EQ(orders_to<AtPlace>(first).at(0).second, (AtPlace{Verb::patrol, at(1800, 1800)}));

  scene.spawn(red, type::plane, at(600, 500));
  play(60);
  given.clear();
  play(6000);
  const auto raids = orders_to<AtPlace>(first);
  std::set<Tick> waits;
  for (std::size_t raid = 1; raid < raids.size(); ++raid) {
    const Vec2 place = raids[raid].second.place;
    EXPECT_TRUE(std::min(place.x, place.z) == Length{} || std::max(place.x, place.z) > u(2047));
    waits.insert(raids[raid].first - raids[raid - 1].first);
  }
  ASSERT_GT(waits.size(), 4U);
  EXPECT_GE(*waits.begin(), 30U);
  EXPECT_LT(*waits.rbegin(), 930U);
}

TEST_F(BuiltinPlayer, ARuleSendsASmallWingWithNoBaseToTheEdge) {
  rules().baseless_wing_to_edge = true;
  scene.map().army[0].type = type::plane;
  play(32);
  const Vec2 place = orders_to<AtPlace>(scene.all(red, type::plane).at(0)).at(0).second.place;
  EXPECT_TRUE(std::min(place.x, place.z) == Length{} || std::max(place.x, place.z) > u(2047));
}

TEST_F(BuiltinPlayer, TheSiegeAimsAtTheCentreFirst) {
  const UnitHandle besieger = scene.spawn(red, type::dummy, at(300, 300));
  scene.order({besieger}, JoinSquad{9});
  play(900);
  EXPECT_EQ(orders_to<AtPlace>(besieger).front().second.place, at(1024, 1024));
  EXPECT_EQ(orders_to<AtPlace>(besieger).back().second.place, at(1800, 1800));
}

TEST_F(BuiltinPlayer, SquadFiveProducesOnlyWhenTheRuleSaysSo) {
  for (const bool switched_on : {false, true}) {
    scene = Scene();
    player.reset();
    scene.scenario().seats[0].computer = Level::hard;
    rules().run_squad_five = switched_on;
    scene.mount(type::factory, Slot::gun, weapon::cannon);
    const UnitHandle fortress = scene.spawn(red, type::factory, at(600, 600));
    play(32);
    EXPECT_EQ(orders_to<Produce>(fortress).size(), switched_on ? 1U : 0U);
  }
}

TEST_F(BuiltinPlayer, FactoriesKeepToTheProfileOfTheirLevel) {
  using Kind = ProfileLine::Kind;
  scene.edit(type::factory).build_power = 20;
  rules().profile = {{{true, true, true}, Kind::weight, {type::builder, type::plane, type::helicopter}, 0},
                     {{false, false, true}, Kind::limit, {type::tank}, 2},
                     {{false, false, true}, Kind::limit, {type::dummy}, 3},
                     {{true, false, false}, Kind::limit, {type::dummy}, 1}};
  scene.spawn(red, type::factory, at(200, 200));
  play(600);
  EXPECT_EQ(scene.all(red, type::tank).size(), 2U);
  EXPECT_EQ(scene.all(red, type::dummy).size(), 3U);
  EXPECT_EQ(scene.state().seats.units_alive[0], 2U + 2 + 3);
}

TEST_F(BuiltinPlayer, TheWeightOfAModsTypeCompoundsWithEachComputerSeat) {
  scene.scenario().seats[1].computer = Level::easy;
  scene.edit(type::dummy).added_by_mod = true;
  rules().profile = {{{true, true, true}, ProfileLine::Kind::weight, {type::tank, type::dummy}, 300}};
  const ai::Preferences preferences({scene.world(), red}, Level::hard);
  EXPECT_EQ(preferences.weight(type::tank), 300);
  EXPECT_EQ(preferences.weight(type::dummy), 900);
}

TEST_F(BuiltinPlayer, ABuilderThatCanCaptureWaitsForTheHoldTick) {
  rules().hold_tick = 200;
  const UnitHandle commander = scene.spawn(red, type::commander, at(500, 500));
  const UnitHandle builder = scene.spawn(red, type::builder, at(300, 500));
  play(300);
  // Builders take their turn every 90 ticks.
  EXPECT_EQ(orders_to<Build>(builder).at(0).first, 30U);
  EXPECT_EQ(orders_to<Build>(commander).at(0).first, 210U);
}

TEST_F(BuiltinPlayer, ItIsWithheldFromThatManyBuildersAndCirclesFromFive) {
  rules().withhold_builders = 3;
  const UnitHandle commander = scene.spawn(red, type::commander, at(500, 500));
  spawn(2, type::builder, at(300, 500));
  play(200);
  EXPECT_TRUE(orders_to<Build>(commander).empty());
  EXPECT_TRUE(orders_to<AtPlace>(commander).empty());
  spawn(2, type::builder, at(300, 560));
  play(200);
  EXPECT_TRUE(orders_to<Build>(commander).empty());
  EXPECT_NEAR(distance(orders_to<AtPlace>(commander).at(0).second.place, at(408, 408)), 216, 1);
}

TEST_F(BuiltinPlayer, ItsOrdersAdvanceTheSharedStreamByWhatItDrew) {
  const Random before = scene.state().globals.shared_random;
  play(31);
  // The air raid and the siege each draw their next wait.
  Random expected = before;
  expected.next();
  expected.next();
  EXPECT_EQ(scene.state().globals.shared_random, expected);
}

TEST_F(BuiltinPlayer, OnAClientItUsesNoServerOnlyCommand) {
  scene.scenario().seats[0].computer.reset();
  const UnitHandle plane = scene.spawn(red, type::plane, at(600, 500));
  const Random before = scene.state().globals.shared_random;
  play(100, Seating::client);
  EXPECT_EQ(scene.units().move_stance[scene.row(plane)], MoveStance::roam);
  EXPECT_EQ(scene.state().globals.shared_random, before);
}

}  // namespace
}  // namespace muster::sim::test
