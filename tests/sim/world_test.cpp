#include "sim/world.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sim/checksum.hpp"
#include "sim/diff.hpp"
#include "sim/invariants.hpp"
#include "sim/snapshot.hpp"
#include "tests/sim/scenes.hpp"

namespace muster::sim {
namespace {

using testing::ElementsAre;

constexpr SeatId west{0};
constexpr UnitHandle west_tank = UnitHandle::of(0, 1);
constexpr UnitHandle east_tank = UnitHandle::of(1, 1);

void run(World& world, int ticks, const std::vector<Order>& orders = {}) {
  EXPECT_TRUE(world.step(orders).empty());
  for (int tick = 1; tick < ticks; ++tick) world.step({});
}

// Eight a side, with rounds in the air and some tanks dead.
World mid_battle() {
  Scenario scenario = face_off(400, 8);
  scenario.rules.weapons[0].scatter = world_units(20);
  World world(scenario);
  const auto& handles = world.state().units.handle;
  run(world, 125, {{west, {handles.begin(), handles.begin() + 8}, AttackMove{at(1500, 1000)}}});
  return world;
}

TEST(World, MovesAtItsSpeedAndStopsWithinAHullOfThePlace) {
  World world(face_off(1500));
  run(world, 10, {{west, {west_tank}, Move{at(600, 1000)}}});
  EXPECT_EQ(world.state().units.position[0], at(520, 1000));
  run(world, 100);
  EXPECT_EQ(world.state().units.position[0], at(590, 1000));
  EXPECT_EQ(world.state().units.activity[0], Activity::idle);
}

TEST(World, AttackMoveHaltsInRangeWhereMoveDrivesOn) {
  World attacking(face_off(400));
  World moving(face_off(400));
  run(attacking, 80, {{west, {west_tank}, AttackMove{at(1500, 1000)}}});
  run(moving, 80, {{west, {west_tank}, Move{at(1500, 1000)}}});
  EXPECT_EQ(attacking.state().units.position[0], at(600, 1000));
  EXPECT_EQ(moving.state().units.position[0], at(660, 1000));
}

TEST(World, ARoundArcsAndHurtsOnlyWhenItLands) {
  // The west tank fires on tick 4 and the east on tick 3. At 10 u a tick, 195 u take 20 ticks.
  World world(face_off(195));
  run(world, 13);
  // Ten ticks in: 10 * 19/16 - 45/8 = 6.25 u up.
  EXPECT_EQ(world.state().rounds.position.at(1).y, world_units(25) / 4);
  run(world, 8);
  EXPECT_THAT(world.state().units.health, ElementsAre(100, 100));
  run(world, 1);
  EXPECT_THAT(world.state().units.health, ElementsAre(60, 100));
  run(world, 1);
  EXPECT_THAT(world.state().units.health, ElementsAre(60, 60));
}

TEST(World, SplashFallsOffBeyondTheHull) {
  World world(face_off(1500));
  State state = world.state();
  const Row round = add_row(state.rounds);
  ++state.globals.rounds_launched;
  // 2 u from the hull, of a splash of 8: three quarters of 40.
  state.rounds.position[round] = {at(2012, 1000), {}};
  ASSERT_TRUE(world.load(state));
  run(world, 1);
  EXPECT_THAT(world.state().units.health, ElementsAre(100, 70));
}

TEST(World, TheThirdHitKillsAndWins) {
  World world(face_off(195));
  run(world, 81);
  EXPECT_EQ(world.state().globals.phase, Phase::playing);
  run(world, 1);
  EXPECT_FALSE(world.find(west_tank));
  EXPECT_THAT(world.state().seats.kills, ElementsAre(0, 1));
  EXPECT_EQ(world.state().globals.winner, TeamId{1});
}

TEST(World, EqualHealthAtTheTimeLimitIsADraw) {
  Scenario scenario = face_off(1500);
  scenario.rules.time_limit = 5;
  World world(scenario);
  run(world, 5);
  EXPECT_EQ(world.state().globals.phase, Phase::decided);
  EXPECT_EQ(world.state().globals.winner, TeamId::none);
}

TEST(World, ARefusedOrderHasItsReasonAndChangesNothing) {
  const Move away{at(100, 100)};
  const UnitHandle stale = UnitHandle::of(0, 2);
  const std::vector<std::pair<Order, Refusal>> cases{
      {{SeatId{2}, {west_tank}, away}, Refusal::no_such_seat},
      {{west, std::vector(max_units_per_order + 1, west_tank), away}, Refusal::too_many_units},
      {{west, {west_tank, east_tank}, away}, Refusal::other_seats_unit},
      {{west, {stale}, away}, Refusal::no_living_unit},
      {{west, {west_tank}, Move{at(2048, 0)}}, Refusal::off_the_map},
      {{west, {west_tank}, Attack{stale}}, Refusal::dead_target},
      {{west, {west_tank}, Attack{west_tank}}, Refusal::friendly_target},
  };
  World world(face_off(1500));
  World twin(face_off(1500));
  for (const auto& [order, reason] : cases) {
    EXPECT_THAT(world.step({&order, 1}), ElementsAre(testing::FieldsAre(0, reason))) << explain(reason);
    twin.step({});
    EXPECT_EQ(checksum(world.state()), checksum(twin.state())) << explain(reason);
  }
}

TEST(World, ALoadedSnapshotGoesOnAsTheOriginalDoes) {
  World original = mid_battle();
  ASSERT_GT(original.state().rounds.size(), 0U);
  ASSERT_LT(original.state().units.size(), 16U);
  World copy(original.scenario());
  ASSERT_TRUE(copy.load(read_snapshot(write_snapshot(original.state())).value()));
  for (int tick = 0; tick < 300; ++tick) {
    original.step({});
    copy.step({});
    ASSERT_THAT(diff(original.state(), copy.state(), 5), testing::IsEmpty()) << tick;
  }
}

TEST(World, DiffNamesTheUnitAndTheField) {
  const World world(face_off(1500));
  State changed = world.state();
  changed.units.health[1] = 60;
  EXPECT_THAT(diff(world.state(), changed, 5),
              ElementsAre("units[handle 131073].health: 100 here, 60 there"));
}

TEST(World, ACorruptedSnapshotIsRefusedOrHasAnotherChecksum) {
  const World world = mid_battle();
  const std::string good = write_snapshot(world.state());
  EXPECT_FALSE(read_snapshot(good + '\0'));
  for (std::size_t byte = 0; byte < good.size(); ++byte) {
    ASSERT_FALSE(read_snapshot(good.substr(0, byte))) << byte;
    std::string bad = good;
    bad[byte] = static_cast<char>(~bad[byte]);
    const auto state = read_snapshot(bad);
    World loader(world.scenario());
    if (!state || !loader.load(*state)) continue;
    ASSERT_NE(checksum(loader.state()), checksum(world.state())) << byte;
    run(loader, 5);
    ASSERT_EQ(broken_invariant(loader.scenario(), loader.state()), std::nullopt) << byte;
  }
}

RC_GTEST_PROP(World, RandomOrdersBreakNoInvariant, (std::uint64_t seed)) {
  Random random = Random::stream(seed, 0);
  const auto any_unit = [&] { return UnitHandle::of(static_cast<std::uint32_t>(random.below(18)), 1); };
  World world(face_off(random.below(600), 8));
  for (int tick = 0; tick < 200; ++tick) {
    const Vec2 place = at(random.below(2200) - 50, random.below(2200) - 50);
    const std::vector<Command> commands{Stop{}, Move{place}, AttackMove{place}, Attack{any_unit()}};
    const Order order{static_cast<SeatId>(random.below(3)),
                      {any_unit(), any_unit()},
                      commands[static_cast<std::size_t>(random.below(4))]};
    world.step({&order, 1});
    RC_ASSERT(broken_invariant(world.scenario(), world.state()).value_or("").empty());
  }
}

TEST(World, KeepsThePinnedChecksumOfItsRulesVersion) {
  // If the checksum moves, old replays no longer verify: raise the version with it.
  EXPECT_EQ(rules_version, 1U);
  EXPECT_EQ(checksum(mid_battle().state()), 0x1BA463B3497B6B26U);
}

}  // namespace
}  // namespace muster::sim
