#include "sim/doctrine/engagement.hpp"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "sim/doctrine/warnings.hpp"
#include "tests/doctrine/drill.hpp"

// Taking, keeping and giving up a target; retaliation, evasion, warnings and radar-directed patrols.
namespace muster::sim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

// The inside of a drill's world, for trying one rule thousands of times.
struct Inside : Battlefield {
  explicit Inside(Drill& drill) : Battlefield(drill.world().scenario()) {
    state = drill.state();
    adopt_state();
  }
  Row operator[](UnitHandle unit) const { return find(unit).value(); }
};

void seat_computer(Drill& drill, Forces forces) {
  drill.scenario().seats[0].computer = Level::hard;
  drill.rules().computer.forces[index_of(Level::hard)] = 4;
  drill.rules().forces[4] = forces;
}

TEST(Attention, DependsOnTheTaskAndOnForcesForASideWithNoHuman) {
  const auto miles = [](TaskKind kind, bool computer, bool human_ally = false) {
    Drill drill(1, 3);
    drill.map().size = at(1024, 1024);
    if (computer) seat_computer(drill, {.attention_percent = 150});
    if (human_ally) drill.scenario().seats[2].team = team(red);
    const UnitHandle unit = drill.spawn(red, type::plane, at(500, 500));
    Inside field(drill);
    field.state.units.step[field[unit]].task = kind;
    return real(attention_of(field, field[unit])) / 128;
  };
  for (const auto& [kind, expected] : {std::pair{TaskKind::strike, 4},
                                       {TaskKind::counter_air, 7},
                                       {TaskKind::air_defence, 7},
                                       {TaskKind::sweep, 10},
                                       {TaskKind::combat_air_patrol, 10},
                                       {TaskKind::artillery, 0},
                                       {TaskKind::fortification, 0}})
    EXPECT_EQ(miles(kind, false), expected);
  EXPECT_EQ(miles(TaskKind::sweep, true), 15);
  EXPECT_EQ(miles(TaskKind::sweep, true, true), 10);
}

TEST(Acquisition, WaitsTheLevelsBaseAndUnderFiveSecondsMoreAndPlayersTakeLevelNine) {
  for (const bool computer : {true, false}) {
    Drill drill;
    drill.rules().doctrine.acquisition_spread = seconds(5);
    drill.rules().players_forces = 4;
    drill.rules().forces[4].acquisition_delay = seconds(2);
    if (computer) seat_computer(drill, drill.rules().forces[4]);
    const UnitHandle tank = drill.spawn(red, type::tank, at(700, 700));
    const UnitHandle enemy = drill.spawn(blue, type::dummy, at(800, 700));
    Inside field(drill);
    std::set<Tick> waits;
    for (int trial = 0; trial < 3000; ++trial) {
      disengage(field, field[tank]);
      begin_attack(field, field[tank], field[enemy]);
      waits.insert(field.state.units.hold_fire_until[field[tank]]);
    }
    EXPECT_EQ(*waits.begin(), computer ? 60U : 0U);
    EXPECT_THAT(waits, SizeIs(150));
  }
}

TEST(Acquisition, ItLooksEveryFourthTickBySerialNumberAndFiresWhenTheWaitIsOver) {
  Drill drill;
  drill.rules().forces[9].acquisition_delay = 21;
  const auto tanks = drill.line_of(4, type::tank, at(700, 700), at(0, 30));
  drill.order(tanks, Task{TaskKind::tank_formation});
  drill.run(8);
  const UnitHandle enemy = drill.spawn(blue, type::dummy, at(800, 750));
  for (int looked = 1; looked <= 4; ++looked) {
    drill.run(1);
    EXPECT_EQ(std::ranges::count(drill.units().target, enemy), looked);
  }
  EXPECT_EQ(drill.run_until([&] { return drill.rounds_launched() > 0; }), 18U);
  drill.kill(enemy);
  drill.run(1);
  EXPECT_EQ(std::ranges::count(drill.units().target, enemy), 0) << "the dead are forgotten";
}

TEST(Retention, AnAirAttackLastsSixtyToUnderSeventySecondsAndAGroundStrikeThirty) {
  Drill drill;
  const UnitHandle hunter = drill.spawn(red, type::plane, at(700, 700));
  const UnitHandle flier = drill.hovering(blue, at(900, 700), 100);
  const UnitHandle truck = drill.spawn(blue, type::dummy, at(800, 700));
  Inside field(drill);
  std::set<Tick> ends;
  for (int trial = 0; trial < 5000; ++trial) {
    begin_attack(field, field[hunter], field[flier]);
    ends.insert(field.state.units.engaged_until[field[hunter]]);
  }
  EXPECT_EQ(std::pair(*ends.begin(), *ends.rbegin()), std::pair(1800U, 2099U));
  begin_attack(field, field[hunter], field[truck]);
  EXPECT_EQ(field.state.units.engaged_until[field[hunter]], 900U);
}

class GunshipAttack : public testing::Test {
 protected:
  GunshipAttack() {
    drill.task(gunship, TaskKind::strike, {at(900, 700)});
    EXPECT_TRUE(drill.takes(gunship, first));
  }
  bool evading() { return drill.tick() < drill.units().evade_until[drill.row(gunship)]; }

  Drill drill;
  UnitHandle gunship = drill.aloft(red, type::helicopter, at(1030, 700), 40);
  UnitHandle first = drill.spawn(blue, type::dummy, at(1200, 700));
};

TEST_F(GunshipAttack, ItIsReconsideredOnlyWhenItsTimeIsUp) {
  drill.order({first}, AtPlace{Verb::move, at(1030, 1100)});
  const UnitHandle second = drill.spawn(blue, type::pad, at(1100, 800));
  const auto took = drill.run_until([&] { return drill[gunship].target == second; });
  EXPECT_NEAR(took.value(), 900, 4);
}

TEST_F(GunshipAttack, MoreThanTenDamageSinceTheLastCheckEndsIt) {
  for (int check = 0; check < 3; ++check) {
    drill.wound(gunship, 10);
    EXPECT_FALSE(drill.takes(gunship, {}, 4));
  }
  drill.wound(gunship, 11);
  EXPECT_TRUE(drill.takes(gunship, {}, 4));
}

TEST_F(GunshipAttack, AVeryCloseTargetCausesAShortEvasion) {
  EXPECT_FALSE(drill.run_until([&] { return evading(); }, seconds(2)));
  drill.order({first}, AtPlace{Verb::move, drill[gunship].position});
  ASSERT_TRUE(drill.run_until([&] { return evading(); }, seconds(6)));
  const Vec2 from = drill[gunship].position;
  EXPECT_EQ(drill.units().evade_until[drill.row(gunship)], drill.tick() + seconds(1));
  drill.run(seconds(1));
  EXPECT_GT(distance(drill[gunship].position, from), 30);
}

TEST(Retaliation, AConvoyTurnsOnItsAttackerAfterTwoSecondsForTwoToTwelve) {
  std::set<Tick> spells;
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    Drill drill(seed);
    drill.map().size = at(1024, 1024);
    const UnitHandle truck = drill.spawn(red, type::tank, at(700, 700));
    drill.task(truck, TaskKind::convoy);
    drill.run(8);
    const UnitHandle attacker = drill.spawn(blue, type::tank, at(850, 700));
    ASSERT_TRUE(drill.takes(truck, attacker));
    EXPECT_EQ(drill.engagement(truck), Engagement::retaliation);
    spells.insert(drill.units().engaged_until[drill.row(truck)] - drill.tick() - seconds(2));
    EXPECT_EQ(drill.run_until([&] { return !drill.shots_of(truck).empty(); }), seconds(2));
  }
  EXPECT_THAT(*spells.begin(), testing::AllOf(testing::Ge(seconds(2)), testing::Lt(seconds(4))));
  EXPECT_THAT(*spells.rbegin(), testing::AllOf(testing::Gt(seconds(10)), testing::Lt(seconds(12))));
}

// A gunship that can fight anything, between two enemies on the ground and two in the air.
class UnderFire : public testing::Test {
 protected:
  UnderFire() {
    drill.mount(type::helicopter, Slot::anti_air_1, weapon::missile);
    drill.mount(type::helicopter, Slot::secondary, weapon::bomb).ammunition = 1;
    drill.rules().doctrine.warnings.ship_interval = 0;
    drill.map().landforms = {plateau(at(300, 900), at(300, 900), u(80), u(-40))};
    gunship = drill.row(drill.aloft(red, type::helicopter, at(700, 700), 40));
    ship = drill.row(drill.spawn(red, type::ship, at(300, 900)));
    distant = drill.row(drill.spawn(blue, type::dummy, at(1300, 700)));
    for (std::size_t n = 0; n < 2; ++n) {
      const std::int32_t z = n == 0 ? 600 : 800;
      trucks[n] = drill.row(drill.spawn(blue, type::dummy, at(800, z)));
      fliers[n] = drill.row(drill.hovering(blue, at(900, z), 100));
    }
    field.emplace(drill);
    bombs() = 0;
  }

  std::uint16_t& bombs() { return field->state.units.ammunition[gunship][index_of(Slot::secondary)]; }
  bool turns_on(Row attacker, TaskKind kind, std::optional<Row> held = {}) {
    Units& units = field->state.units;
    units.step[gunship].task = kind;
    disengage(*field, gunship);
    if (held) begin_attack(*field, gunship, *held);
    come_under_fire(*field, gunship, attacker);
    return units.target[gunship] == units.handle[attacker];
  }
  int evasions_in_3000(Row attacker) {
    int evasions = 0;
    for (int trial = 0; trial < 3000; ++trial) {
      field->state.units.evade_until[gunship] = 0;
      turns_on(attacker, TaskKind::strike);
      evasions += field->state.units.evade_until[gunship] > 0 ? 1 : 0;
    }
    return evasions;
  }
  auto warnings(Event::Kind kind) { return std::ranges::count(field->events, kind, &Event::kind); }

  Drill drill;
  Row gunship = 0;
  Row ship = 0;
  Row distant = 0;
  std::array<Row, 2> trucks{};
  std::array<Row, 2> fliers{};
  std::optional<Inside> field;
};

TEST_F(UnderFire, WithATargetAirTasksSwitchOnlyToAircraftAndGroundTasksToTheGround) {
  EXPECT_TRUE(turns_on(trucks[0], TaskKind::sweep));
  EXPECT_TRUE(turns_on(fliers[0], TaskKind::strike));
  EXPECT_TRUE(turns_on(fliers[0], TaskKind::sweep, fliers[1]));
  EXPECT_FALSE(turns_on(trucks[0], TaskKind::sweep, fliers[1]));
  EXPECT_TRUE(turns_on(trucks[0], TaskKind::strike, trucks[1]));
  EXPECT_FALSE(turns_on(fliers[0], TaskKind::strike, trucks[1]));
}

TEST_F(UnderFire, NobodyRetaliatesOutOfRangeOrOnAFriendOrWithBombsLeft) {
  EXPECT_FALSE(turns_on(distant, TaskKind::strike));
  EXPECT_FALSE(turns_on(ship, TaskKind::strike));
  bombs() = 1;
  EXPECT_FALSE(turns_on(trucks[0], TaskKind::strike));
}

TEST_F(UnderFire, ItEvadesOneTimeInFiveOrOneInFifteenIfItTriesToRetaliateAndNeverIfItSucceeds) {
  EXPECT_NEAR(evasions_in_3000(distant), 200, 45);
  EXPECT_EQ(evasions_in_3000(trucks[0]), 0);
  bombs() = 1;
  EXPECT_NEAR(evasions_in_3000(trucks[0]), 600, 70);
}

TEST_F(UnderFire, GroundFireIsReportedTwiceInFiftyAndFireOnAShipOnceInFive) {
  for (int trial = 0; trial < 5000; ++trial) {
    come_under_fire(*field, gunship, trucks[0]);
    come_under_fire(*field, gunship, fliers[0]);
    come_under_fire(*field, ship, trucks[0]);
  }
  EXPECT_NEAR(static_cast<double>(warnings(Event::Kind::ground_fire)), 200, 45);
  EXPECT_NEAR(static_cast<double>(warnings(Event::Kind::ship_under_fire)), 1000, 90);
}

TEST_F(UnderFire, EachKindOfWarningKeepsItsDistance) {
  field->scenario.rules.doctrine.warnings = {.ship = {1, 1}};
  field->armaments[index_of(type::dummy) * Battlefield::role_sets] =
      field->armaments[index_of(type::plane) * Battlefield::role_sets];
  for (Tick& tick = field->state.globals.tick; tick < seconds(600); tick += 10) {
    warn_of_lock(*field, trucks[0], gunship);
    warn_of_lock(*field, fliers[0], gunship);
    warn_of_fire(*field, ship, trucks[0]);
  }
  EXPECT_EQ(warnings(Event::Kind::radar_lock), 20);
  EXPECT_EQ(warnings(Event::Kind::bandit), 60);
  EXPECT_EQ(warnings(Event::Kind::ship_under_fire), 2);
}

TEST(Warnings, ABanditIsCalledByTheClockAndAboveOrBelow) {
  for (const auto& [bearing, hour] :
       {std::pair{0, 12}, {14, 12}, {16, 1}, {90, 3}, {180, 6}, {-90, 9}, {-14, 12}})
    EXPECT_EQ(clock_hour(degrees(bearing)), hour);
  Drill drill;
  const UnitHandle victim = drill.hovering(blue, at(1000, 1000), 100);
  drill.task(drill.aloft(red, type::plane, at(1000, 1600), 520, Angle{} + degrees(-90)), TaskKind::sweep,
             {at(1000, 500)});
  drill.run(12);
  const Event warning = drill.events(Event::Kind::bandit).at(0);
  EXPECT_EQ(std::tuple(warning.seat, warning.unit, warning.amount, warning.above),
            std::tuple(blue, victim, 3, true));
}

// Red owns the west, and has a low-level radar there that covers x from 0 to 2,048 u. Its patrol circles
// 2,000 u to the south, and sees only 320 u.
class Patrol : public testing::Test {
 protected:
  Patrol() {
    drill.map().holdings = {{0, at(0, 0), at(1536, 4096)}};
    for (const UnitTypeId id : {type::plane, type::radar}) drill.edit(id).sight = u(320);
    drill.edit(weapon::missile).range = u(400);
  }
  void begin(std::int32_t south = 3000) {
    radar = drill.spawn(red, type::radar, at(1104, 1104));
    patrol = drill.aloft(red, type::plane, at(1000, south), 520);
    drill.task(patrol, TaskKind::combat_air_patrol);
  }
  bool comes_to(Engagement engagement, Tick limit = seconds(12)) {
    return drill.run_until([&] { return drill.engagement(patrol) == engagement; }, limit).has_value();
  }
  void put(UnitHandle flier, Vec2 place, std::int32_t height) {
    const Row row = drill.row(flier);
    drill.alter([&](State& state) {
      state.units.position[row] = state.units.step[row].goal = state.units.step[row].anchor = place;
      state.units.altitude[row] = u(20 + height);
      state.units.step[row].detail = static_cast<std::uint32_t>(u(height).raw);
    });
  }

  Drill drill;
  UnitHandle radar;
  UnitHandle patrol;
};

TEST_F(Patrol, TheListHasAtMostFortyAboveTheFloorInOwnSectorsAndIsRefreshedWhenOverTenSecondsOld) {
  begin(4000);
  const UnitHandle intruder = drill.hovering(blue, at(1400, 500), 100);
  drill.hovering(blue, at(1400, 600), 20);
  drill.hovering(blue, at(1700, 500), 100);
  EXPECT_NEAR(drill.run_until([&] { return drill.state().tracks.size() > 0; }).value(), 304, 4);
  EXPECT_THAT(drill.state().tracks.aircraft, ElementsAre(intruder));
  for (std::int32_t n = 0; n < 45; ++n) drill.hovering(blue, at(400 + 20 * n, 400), 100);
  drill.run(seconds(11));
  EXPECT_EQ(drill.state().tracks.size(), 40U);
  EXPECT_EQ(drill.engagement(patrol), Engagement::none) << "all are more than 20 miles off";
}

TEST_F(Patrol, ItTakesTheNearestInThreeDimensionsUnlessThereIsOneNearby) {
  const UnitHandle level = drill.hovering(blue, at(1000, 1500), 520);
  drill.hovering(blue, at(1000, 1600), 1900);
  begin();
  ASSERT_TRUE(drill.takes(patrol, level, seconds(12)));
  EXPECT_EQ(drill.engagement(patrol), Engagement::interception);
  const double travel = distance(drill[patrol].position, at(1000, 1500)) / 8;
  EXPECT_NEAR(drill.units().engaged_until[drill.row(patrol)] - drill.tick(), 2 * travel + 150, 3);
  EXPECT_TRUE(drill.takes(patrol, drill.hovering(blue, drill[patrol].position + at(150, 0), 400)));
}

TEST_F(Patrol, TheAssignmentLapsesAtItsDeadline) {
  const UnitHandle intruder = drill.hovering(blue, at(1000, 600), 100);
  begin();
  ASSERT_TRUE(drill.takes(patrol, intruder, seconds(12)));
  const Row row = drill.row(patrol);
  drill.alter([&](State& state) { state.units.engaged_until[row] = state.globals.tick + 20; });
  EXPECT_NEAR(drill.run_until([&] { return drill.engagement(patrol) == Engagement::none; }).value(), 22, 2);
}

TEST_F(Patrol, ATargetThatDropsUnderTheRadarIsFoundAgainByRadarAtItsLastKnownPosition) {
  const UnitHandle intruder = drill.hovering(blue, at(600, 700), 100);
  begin();
  ASSERT_TRUE(comes_to(Engagement::interception));
  put(intruder, at(1500, 300), 20);
  drill.run(8);
  ASSERT_TRUE(comes_to(Engagement::last_known, 8));
  const Vec2 last_known = drill.units().last_known[drill.row(patrol)];
  put(intruder, at(300, 1800), 100);
  ASSERT_TRUE(comes_to(Engagement::interception, seconds(20)));
  EXPECT_LT(distance(drill[patrol].position, last_known), 100);
}

TEST_F(Patrol, StoryItLosesItsTargetWhenTheRadarDiesAndFliesToTheLastKnownPosition) {
  const UnitHandle intruder = drill.hovering(blue, at(600, 700), 100);
  begin();
  ASSERT_TRUE(comes_to(Engagement::interception));
  drill.kill(radar);
  ASSERT_TRUE(comes_to(Engagement::last_known, 4));
  drill.order({intruder}, AtPlace{Verb::move, at(3000, 700)});

  ASSERT_TRUE(comes_to(Engagement::none, seconds(20)));
  EXPECT_LT(distance(drill[patrol].position, at(600, 700)), 100);
  EXPECT_THAT(drill.shots_of(patrol), IsEmpty()) << "it never fires at a mere position";
  drill.run(seconds(15));
  EXPECT_LT(distance(drill[patrol].position, at(1000, 3000)), 600);
}

TEST_F(Patrol, AtTheLastKnownPositionItFindsATargetThatIsStillNear) {
  drill.edit(weapon::missile).damage = 1000;
  const UnitHandle intruder = drill.hovering(blue, at(600, 700), 100);
  begin();
  ASSERT_TRUE(comes_to(Engagement::interception));
  drill.kill(radar);
  EXPECT_TRUE(comes_to(Engagement::attack, seconds(20)));
  EXPECT_TRUE(drill.run_until([&] { return !drill.alive(intruder); }));
}

TEST_F(Patrol, StoryAHelicopterSlipsThroughAValleyUnderTheRadarAndIsInterceptedWhenItClimbs) {
  drill.edit(weapon::missile).damage = 1000;
  drill.map().landforms = {plateau(at(0, 853), at(2000, 853), u(60), u(200)),
                           plateau(at(0, 200), at(2000, 200), u(60), u(200))};
  const UnitHandle raider = drill.spawn(blue, type::helicopter, at(1900, 500));
  begin(2400);
  drill.order({raider}, Task{TaskKind::strike,
                             {{at(500, 500)},
                              {at(1500, 500), false, u(400)},
                              {at(500, 500), false, u(400)},
                              {at(1500, 500), false, u(400)}}});
  const auto noticed = [&] {
    return drill.world().awareness(team(red), drill.row(raider)) != Awareness::unknown ||
           drill[patrol].target == raider;
  };
  ASSERT_TRUE(drill.run_until([&] { return noticed() || drill[raider].position.x < u(520); }));
  EXPECT_FALSE(noticed());
  EXPECT_EQ(drill[raider].altitude, u(60)) << "which is above the radar's own floor of 50 u";

  ASSERT_TRUE(drill.run_until(noticed));
  EXPECT_NEAR(real(drill[raider].altitude), 202, 3);
  EXPECT_TRUE(comes_to(Engagement::interception));
  EXPECT_TRUE(drill.run_until([&] { return !drill.alive(raider); }, seconds(30)));
  EXPECT_THAT(drill.events(Event::Kind::bandit), testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace muster::sim::test
