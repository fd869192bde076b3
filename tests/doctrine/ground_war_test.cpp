#include <algorithm>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "sim/doctrine/infantry.hpp"
#include "tests/doctrine/drill.hpp"

// Battle cells and soldiers.
namespace muster::sim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

// It has passed a waypoint 200 u behind its battle waypoint, and has another 200 u to the south of that.
std::vector<UnitHandle> formation(Drill& drill, SeatId seat, Vec2 battle, std::int32_t count) {
  const std::int32_t back = seat == red ? -1 : 1;
  std::vector<UnitHandle> tanks;
  tanks.reserve(static_cast<std::size_t>(count));
  for (std::int32_t n = 0; n < count; ++n) {
    tanks.push_back(drill.spawn(seat, type::tank, battle + at(back * (240 + 32 * (n / 4)), 32 * (n % 4)),
                                Angle{} + degrees(seat == red ? 0 : 180)));
  }
  drill.order(tanks, Task{TaskKind::tank_formation,
                          {{battle + at(back * 200, 0)}, {battle, true}, {battle + at(0, 200)}}});
  return tanks;
}

class BattleCell : public testing::Test {
 protected:
  void join(std::int32_t count) {
    reds = formation(drill, red, at(1000, 1000), count);
    blues = formation(drill, blue, at(1600, 1000), count);
    ASSERT_TRUE(drill.run_until([&] { return drill.engagement(reds[0]) == Engagement::battle; }));
  }
  std::size_t endings() {
    return drill.events(Event::Kind::retreat).size() + drill.events(Event::Kind::advance).size();
  }

  Drill drill;
  std::vector<UnitHandle> reds;
  std::vector<UnitHandle> blues;
};

TEST_F(BattleCell, StoryAFormationOfSixteenRetreatsAtItsTwelfthLossAndTheOtherAdvances) {
  join(16);
  drill.run(seconds(5));
  // The leader falls first, and the battle goes on without him.
  for (std::size_t loss = 0; loss < 11; ++loss) drill.kill(blues[loss]);
  drill.run(seconds(3));
  EXPECT_EQ(drill.all(blue, type::tank).size(), 5U);
  EXPECT_EQ(endings(), 0U);
  EXPECT_EQ(drill.engagement(blues[15]), Engagement::battle);

  drill.kill(blues[11]);
  drill.run(1);
  const Event retreat = drill.events(Event::Kind::retreat).at(0);
  EXPECT_EQ(retreat.seat, blue);
  EXPECT_EQ(drill.events(Event::Kind::advance).at(0).unit, reds[0]);
  drill.run(seconds(20));
  EXPECT_LT(distance(drill[retreat.unit].position, at(1800, 1000)), 20);
  EXPECT_LT(distance(drill[reds[0]].position, at(1000, 1200)), 20);
  for (const UnitHandle tank : drill.all(blue, type::tank))
    EXPECT_LT(distance(drill[tank].position, at(1800, 1000)), 200);
  EXPECT_EQ(endings(), 2U);
}

TEST_F(BattleCell, AFormationWaitsForAnOpponentAndAdvancesWhenThatIsWipedOut) {
  reds = formation(drill, red, at(1000, 1000), 2);
  formation(drill, blue, at(2025, 1000), 2);
  drill.run(seconds(15));
  EXPECT_EQ(drill[reds[0]].verb, Verb::stand_for_battle);
  EXPECT_EQ(drill.engagement(reds[0]), Engagement::none) << "1,025 u is too far";
  blues = formation(drill, blue, at(1500, 1400), 1);
  ASSERT_TRUE(drill.takes(reds[1], blues[0], seconds(10)));
  drill.kill(blues[0]);
  drill.run(1);
  EXPECT_THAT(drill.events(Event::Kind::advance), SizeIs(1));
}

TEST_F(BattleCell, GunsWaitUpToTenSecondsThenFireAtScatteredPointsWhateverTheRange) {
  join(16);
  const Tick began = drill.tick();
  std::set<Tick> waits;
  for (const UnitHandle tank : reds) waits.insert(drill.units().hold_fire_until[drill.row(tank)] - began);
  EXPECT_LT(*waits.begin(), seconds(3));
  EXPECT_THAT(*waits.rbegin(), testing::AllOf(testing::Gt(seconds(7)), testing::Lt(seconds(10))));

  std::set<std::uint32_t> opponents;
  for (int look = 0; look < 5; ++look) {
    opponents.insert(drill[reds[3]].target.raw);
    EXPECT_THAT(blues, testing::Contains(drill[reds[3]].target));
    drill.run(seconds(12));
  }
  EXPECT_GE(opponents.size(), 3U);
  std::vector<Event> bursts = drill.events(Event::Kind::explosion);
  ASSERT_GT(bursts.size(), 500U) << "though the guns reach 200 u, and the formations are 600 u apart";
  double widest = 0;
  for (const Event& burst : std::span(bursts).last(100)) {
    double miss = 1000;
    for (const UnitHandle tank : burst.seat == red ? blues : reds)
      miss = std::min(miss, distance(burst.place.ground, drill[tank].position));
    widest = std::max(widest, miss);
  }
  EXPECT_THAT(widest, testing::AllOf(testing::Gt(12), testing::Lt(25)));
}

TEST(BattleCells, DoNotAffectEachOther) {
  const auto healths = [](bool second_cell) {
    Drill drill;
    drill.edit(weapon::cannon).damage = 20;
    drill.edit(weapon::cannon).scatter = u(30);
    auto tanks = formation(drill, red, at(1000, 1000), 4);
    std::ranges::copy(formation(drill, blue, at(1600, 1000), 4), std::back_inserter(tanks));
    if (second_cell) {
      formation(drill, red, at(1000, 2200), 4);
      formation(drill, blue, at(1600, 2200), 4);
    }
    drill.run(seconds(40) - drill.tick());
    std::vector<std::int32_t> left;
    left.reserve(tanks.size());
    for (const UnitHandle tank : tanks) left.push_back(drill[tank].health);
    return left;
  };
  const std::vector<std::int32_t> alone = healths(false);
  EXPECT_LT(std::ranges::min(alone), 900);
  EXPECT_EQ(healths(true), alone);
}

TEST(Soldier, RangeIsInCellsAndANeighbourIsAtNought) {
  EXPECT_EQ(range_in_cells({5, 5}, {5, 6}), 0);
  EXPECT_EQ(range_in_cells({5, 5}, {2, 8}), 5);
}

TEST(Soldier, TheActionIsHalfTheSumInTwoBits) {
  std::string actions;
  for (std::int32_t sum = -1; sum <= 12; ++sum) actions += std::to_string(index_of(action_for(sum, 0)));
  EXPECT_EQ(actions, "30011223300112");
}

// The tank is the soldier here. His cannon reaches 12 cells, and a howitzer's shell is his grenade.
class Soldiers : public testing::Test {
 protected:
  Soldiers() {
    drill.map().size = at(1024, 1024);
    drill.edit(type::tank).soldier = true;
    drill.edit(type::tank).radius = drill.edit(type::dummy).radius = u(5);
  }

  UnitHandle soldier(SoldierStats stats, MoveStance stance = MoveStance::hold) {
    const UnitHandle unit = drill.spawn(red, type::tank, centre_of(home));
    const Row row = drill.row(unit);
    drill.alter([&](State& state) {
      state.units.stats[row] = stats;
      state.units.move_stance[row] = stance;
    });
    return unit;
  }
  UnitHandle enemy(Cell offset) { return drill.spawn(blue, type::dummy, centre_of(home + offset)); }
  void next_round() { drill.run(soldiers_round - drill.tick() % soldiers_round); }
  SoldierAction action(UnitHandle unit) { return drill.units().action[drill.row(unit)]; }

  // Plays his first round so many times, each with other luck, and calls `after` at the end of each.
  void first_rounds(UnitHandle unit, int trials, const std::function<void()>& after) {
    drill.run(soldiers_round - 1);
    State before = drill.state();
    const Row row = drill.row(unit);
    for (int trial = 0; trial < trials; ++trial) {
      before.units.random[row] = Random::stream(7, static_cast<std::uint64_t>(trial));
      ASSERT_TRUE(drill.world().load(before));
      drill.world().step({});
      after();
    }
  }
  std::optional<Event> shot() {
    const auto events = drill.world().events();
    const auto found = std::ranges::find(events, Event::Kind::launch, &Event::kind);
    return found == events.end() ? std::nullopt : std::optional(*found);
  }

  static constexpr Cell home{30, 30};
  Drill drill;
};

TEST_F(Soldiers, StatsAreRolledAtSpawnAndThenChangedByDifficulty) {
  for (const auto& [difficulty, bonus] : {std::pair{Difficulty::easy, -1},
                                          {Difficulty::normal, 0},
                                          {Difficulty::hard, 1},
                                          {Difficulty::mega, 2}}) {
    Scenario scenario = drill.scenario();
    scenario.seats[0].computer = Level::hard;
    scenario.rules.infantry.computer[index_of(Level::hard)] = difficulty;
    World world(scenario);
    std::array<std::set<int>, 4> seen;
    for (int n = 0; n < 200; ++n) {
      world.spawn(red, type::tank, at(500, 500));
      const auto [alertness, initiative, mobility, skill] = world.state().units.stats.back();
      std::size_t index = 0;
      for (const std::int8_t stat : {alertness, initiative, mobility, skill})
        seen.at(index++).insert(stat - bonus);
    }
    std::vector<std::pair<int, int>> ranges;
    ranges.reserve(seen.size());
    for (const std::set<int>& values : seen) ranges.emplace_back(*values.begin(), *values.rbegin());
    EXPECT_THAT(ranges, ElementsAre(std::pair(3, 12), std::pair(1, 8), std::pair(2, 7), std::pair(4, 8)));
  }
}

TEST_F(Soldiers, OfTheEnemiesWithinHisAlertnessTheLastPlacedIsTheTargetAndTheNearestIsShot) {
  const UnitHandle unit = soldier({6, 6, 2, 10});
  enemy({4, 4});
  next_round();
  EXPECT_EQ(drill[unit].target, UnitHandle{}) << "a range of 7";
  const UnitHandle nearest = enemy({2, 0});
  const UnitHandle last = enemy({-3, 4});
  enemy({0, -8});
  next_round();
  EXPECT_EQ(drill[unit].target, last);
  drill.run(seconds(8));
  ASSERT_THAT(drill.events(Event::Kind::explosion), testing::Not(IsEmpty()));
  for (const Event& burst : drill.events(Event::Kind::explosion))
    EXPECT_LT(distance(burst.place.ground, drill[nearest].position), 1);
}

TEST_F(Soldiers, TheRollOfInitiativeIsFromMinusOneToTwo) {
  const UnitHandle unit = soldier({12, 6, 2, 5});
  enemy({3, 0});
  std::map<SoldierAction, int> actions;
  first_rounds(unit, 800, [&] { ++actions[action(unit)]; });
  // Sums of 5, 6, 7 and 8.
  EXPECT_NEAR(actions[SoldierAction::join_ally], 200, 40);
  EXPECT_NEAR(actions[SoldierAction::attack], 400, 45);
  EXPECT_NEAR(actions[SoldierAction::sentry], 200, 40);
  EXPECT_EQ(actions[SoldierAction::flee], 0);
}

TEST_F(Soldiers, StoryASentryHoldsFire) {
  // His sums are 7 to 10, of which 8 and 9 wrap round to sentry.
  const UnitHandle unit = soldier({12, 8, 2, 10});
  enemy({2, 0});
  std::map<bool, std::pair<int, int>> rounds_and_shots;
  for (int round = 0; round < 100; ++round) {
    next_round();
    auto& [rounds, shots] = rounds_and_shots[action(unit) == SoldierAction::sentry];
    ++rounds;
    shots += shot() ? 1 : 0;
  }
  EXPECT_NEAR(rounds_and_shots[true].first, 50, 15);
  EXPECT_EQ(rounds_and_shots[true].second, 0);
  EXPECT_GT(rounds_and_shots[false].second, 20);
  EXPECT_EQ(drill.shots_of(unit).size(), static_cast<std::size_t>(rounds_and_shots[false].second))
      << "none between rounds";
}

TEST_F(Soldiers, StepsAlternateBetweenTheAxesUpToHisMobilityAndACoinPicksTheFirst) {
  const UnitHandle unit = soldier({12, 5, 5, 5}, MoveStance::manoeuvre);
  enemy({6, 6});
  drill.spawn(red, type::dummy, centre_of(home + Cell{-9, 0}));
  std::map<std::string, int> walks;
  first_rounds(unit, 200, [&] {
    std::string walk;
    for (Tick tick = 1; tick < soldiers_round; ++tick) {
      const Cell from = cell_at(drill[unit].position);
      drill.world().step({});
      const Cell to = cell_at(drill[unit].position);
      if (to.z != from.z) walk += to.z > from.z ? 'S' : 'N';
      if (to.x != from.x) walk += to.x > from.x ? 'E' : 'W';
    }
    ++walks[walk];
  });
  EXPECT_THAT(walks, SizeIs(3));
  EXPECT_NEAR(walks["ESESE"], 50, 20);
  EXPECT_NEAR(walks["SESES"], 50, 20);
  EXPECT_NEAR(walks["WWWWW"], 100, 22) << "to his ally";
}

TEST_F(Soldiers, HeFleesInAnyDirection) {
  const UnitHandle unit = soldier({12, 2, 4, 5}, MoveStance::manoeuvre);
  enemy({6, 0});
  std::set<std::pair<std::int32_t, std::int32_t>> goals;
  first_rounds(unit, 200, [&] {
    const Cell goal = cell_at(drill.units().post[drill.row(unit)]);
    if (action(unit) == SoldierAction::flee) goals.emplace(goal.x, goal.z);
  });
  EXPECT_THAT(goals, SizeIs(8));
}

class Grenadier : public Soldiers, public testing::WithParamInterface<std::int32_t> {};
INSTANTIATE_TEST_SUITE_P(AtRange, Grenadier, testing::Values(4, 5, 6));

TEST_P(Grenadier, ThrowsTwoTimesInThreeAtExactlyFiveAndElseFiresThreeTimesInFour) {
  drill.edit(type::tank).grenade = weapon::howitzer;
  const UnitHandle unit = soldier({12, 4, 2, 5});
  enemy({GetParam() + 1, 0});
  int grenades = 0;
  int bullets = 0;
  first_rounds(unit, 900, [&] {
    const bool threw = shot() && shot()->weapon == weapon::howitzer;
    EXPECT_EQ(drill.units().grenades[drill.row(unit)], threw ? 0 : 1);
    grenades += threw ? 1 : 0;
    bullets += shot() && !threw ? 1 : 0;
  });
  EXPECT_NEAR(grenades, GetParam() == 5 ? 600 : 0, GetParam() == 5 ? 45 : 0);
  EXPECT_NEAR(bullets, (900 - grenades) * 0.75, 40);
}

TEST_F(Soldiers, CombatSkillIsTheTenthsOfHisShotsThatHit) {
  drill.edit(weapon::cannon).damage = 1;
  const UnitHandle unit = soldier({12, 4, 2, 7});
  const UnitHandle target = enemy({5, 0});
  drill.run(seconds(400) + 20);
  const auto shots = static_cast<double>(drill.shots_of(unit).size());
  EXPECT_NEAR((1000 - drill[target].health) / shots, 0.7, 0.08);
}

TEST_F(Soldiers, ABazookaComesFirstForItsRangeHasThreeRoundsAndIsAimedStraight) {
  Weapon& bazooka = drill.mount(type::tank, Slot::secondary, weapon::flak);
  bazooka = {.name = "bazooka",
             .range = u(224),
             .damage = 100,
             .round_speed = u(10),
             .ammunition = 3,
             .aimed_straight = true};
  drill.edit(weapon::cannon).range = u(64);
  const UnitHandle unit = soldier({12, 4, 2, 0});
  const UnitHandle target = enemy({6, 0});
  drill.run(seconds(20));
  EXPECT_THAT(drill.shots_of(unit), SizeIs(3)) << "his gun does not reach a range of 5";
  EXPECT_EQ(drill[target].health, 700) << "though he has no skill";
  enemy({0, 5});
  drill.run(seconds(10));
  EXPECT_EQ(drill.shots_of(unit).back().weapon, weapon::cannon);
}

TEST_F(Soldiers, UnderADirectOrderHeFightsAsAnyUnitDoes) {
  const UnitHandle unit = soldier({3, 8, 2, 0});
  const UnitHandle target = enemy({11, 0});
  drill.run(seconds(3));
  EXPECT_THAT(drill.shots_of(unit), IsEmpty());
  drill.order({unit}, AtUnit{Verb::attack, target});
  EXPECT_THAT(drill.shots_of(unit), SizeIs(1));
}

}  // namespace
}  // namespace muster::sim::test
