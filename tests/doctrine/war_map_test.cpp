#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "sim/state/invariants.hpp"
#include "sim/war_map/search.hpp"
#include "tests/doctrine/drill.hpp"

namespace muster::sim::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;

std::vector<UnitHandle> listed(Drill& drill, Cell sector, Layer layer = Layer::ground) {
  const auto contacts = drill.world().contacts(team(red), sector, layer).contacts();
  return {contacts.begin(), contacts.end()};
}

std::vector<UnitHandle> crowd_of(Drill& drill, std::size_t count) {
  auto crowd = drill.line_of(count, type::dummy, at(600, 700), at(30, 0));
  drill.run(1);
  return crowd;
}

TEST(Contacts, ASectorListsItsFirstEightAndCountsThemAll) {
  Drill drill;
  const auto crowd = crowd_of(drill, 10);
  const UnitHandle flier = drill.hovering(red, at(700, 800), 100);
  drill.run(1);
  EXPECT_THAT(listed(drill, {1, 1}), ElementsAreArray(crowd.data(), 8));
  EXPECT_EQ(drill.world().contacts(team(red), {1, 1}, Layer::ground).occupants, 10U);
  EXPECT_THAT(listed(drill, {1, 1}, Layer::air), ElementsAre(flier));
  EXPECT_EQ(drill.world().contacts(team(blue), {1, 1}, Layer::ground).occupants, 0U);
}

TEST(Contacts, TheFinalEntryFillsAVacatedSlotAndTheSectorRefillsTheList) {
  Drill drill;
  const auto c = crowd_of(drill, 9);
  drill.kill(c[2]);
  drill.run(1);
  EXPECT_THAT(listed(drill, {1, 1}), ElementsAre(c[0], c[1], c[7], c[3], c[4], c[5], c[6], c[8]));
  drill.order({c[0]}, AtPlace{Verb::move, at(400, 700)});
  drill.run(seconds(5));
  EXPECT_THAT(listed(drill, {1, 1}), ElementsAre(c[8], c[1], c[7], c[3], c[4], c[5], c[6]));
  EXPECT_THAT(listed(drill, {0, 1}), ElementsAre(c[0]));
}

TEST(Contacts, OnlyAHumansCommanderAlwaysHasASlot) {
  for (const bool human : {true, false}) {
    Drill drill;
    if (!human) drill.scenario().seats[0].computer = Level::hard;
    const auto crowd = crowd_of(drill, 8);
    const UnitHandle commander = drill.spawn(red, type::commander, at(700, 900));
    drill.run(1);
    EXPECT_EQ(listed(drill, {1, 1}).back(), human ? commander : crowd.back());
  }
}

TEST(Contacts, ASnapshotWithTwoUnitsInOneSlotOrAGapIsRefused) {
  Drill drill;
  const auto crowd = crowd_of(drill, 3);
  for (const int slot : {1, 5, 9}) {
    State state = drill.state();
    state.units.list_slot[drill.row(crowd[2])] = static_cast<std::uint8_t>(slot);
    EXPECT_EQ(broken_invariant(drill.world().scenario(), state), "the contact lists are broken") << slot;
  }
}

TEST(Search, RangesRoundUpOnlyPastHalfASectorAndStopAtThree) {
  for (const auto& [range, sectors] :
       {std::pair{0, 0}, {256, 0}, {257, 1}, {768, 1}, {769, 2}, {1281, 3}, {3000, 3}})
    EXPECT_EQ(in_sectors(u(range)), sectors) << range;
  EXPECT_EQ(octagonal_length(at(-300, 400)), u(475));
}

// The inside of a drill's world, with a seeker in the middle of sector (3, 3) whose team sees everything.
class Searching : public testing::Test {
 protected:
  Battlefield& field() {
    if (field_) return *field_;
    field_.emplace(drill.world().scenario());
    field_->state = drill.state();
    field_->adopt_state();
    std::ranges::fill(field_->state.fog.seen, ~std::uint64_t{0});
    field_->contacts.update(*field_);
    return *field_;
  }
  Search search(std::int32_t least, std::int32_t most, Layer layer = Layer::ground) {
    return {drill.row(seeker), layer, {u(least), u(most)}};
  }
  Row enemy(std::int32_t east, std::int32_t south, UnitTypeId kind = type::dummy) {
    return drill.row(drill.spawn(blue, kind, at(1792 + east, 1792 + south)));
  }
  Row flier(std::int32_t east, std::int32_t south, std::int32_t height) {
    return drill.row(drill.hovering(blue, at(1792 + east, 1792 + south), height));
  }

  Drill drill = [] {
    Drill made;
    made.mount(type::tower, Slot::anti_air_1, weapon::flak);
    made.mount(type::tank, Slot::anti_air_1, weapon::flak);
    return made;
  }();
  UnitHandle seeker = drill.spawn(red, type::dummy, at(1792, 1792));

 private:
  std::optional<Battlefield> field_;
};

TEST_F(Searching, ItTakesTheFirstRingWithAnythingInIt) {
  const Row own = enemy(200, 200);
  const Row next = enemy(-270, 0);
  const Row beyond = enemy(1024, 0);
  EXPECT_THAT(first_ring(field(), search(0, 1500)), ElementsAre(own));
  EXPECT_THAT(first_ring(field(), search(257, 1500)), ElementsAre(next));
  EXPECT_THAT(first_ring(field(), search(769, 1500)), ElementsAre(beyond));
}

TEST_F(Searching, ItFindsNothingThatTheTeamDoesNotDetect) {
  enemy(100, 0);
  std::ranges::fill(field().state.fog.seen, 0);
  EXPECT_THAT(first_ring(field(), search(0, 512)), IsEmpty());
}

TEST_F(Searching, ACornerCountsTwice) {
  const Row side = enemy(512, 0);
  const Row corner = enemy(512, 512);
  std::map<Row, int> picks;
  for (int trial = 0; trial < 3000; ++trial)
    ++picks[pick_target(field(), search(0, 512), Pick::random).value()];
  EXPECT_NEAR(picks[side], 1000, 80);
  EXPECT_NEAR(picks[corner], 2000, 80);
}

TEST_F(Searching, TheRandomAirPickGivesUpOnALowFlierAndTheClosestLeavesItOut) {
  flier(50, 0, 29);
  const Row high = flier(200, 0, 30);
  int found = 0;
  for (int trial = 0; trial < 2000; ++trial)
    found += pick_target(field(), search(0, 512, Layer::air), Pick::random) == high ? 1 : 0;
  EXPECT_NEAR(found, 1000, 70);
  EXPECT_EQ(pick_target(field(), search(0, 512, Layer::air), Pick::closest), high);
}

TEST_F(Searching, ClosestIsByTheOctagon) {
  flier(210, 0, 100);
  // It is 226 u away, and 200 by the octagon.
  const Row diagonal = flier(160, 160, 100);
  EXPECT_EQ(pick_target(field(), search(0, 512, Layer::air), Pick::closest), diagonal);
}

TEST_F(Searching, OfAirDefencesClosestPrefersFixedOnesAndRandomMobileOnes) {
  enemy(20, 20);
  const Row fixed = enemy(200, 0, type::tower);
  const Row mobile = enemy(100, 0, type::tank);
  EXPECT_EQ(pick_air_defence(field(), search(0, 512), Pick::closest), fixed);
  for (int trial = 0; trial < 20; ++trial)
    EXPECT_EQ(pick_air_defence(field(), search(0, 512), Pick::random), mobile);
}

// A row of sectors, as each one's team or '.', and then as its steps to the front.
std::string row_of(Drill& drill, std::int32_t z) {
  const Territory& territory = drill.world().territory();
  std::string owners;
  std::string steps;
  for (std::int32_t x = 0; x < territory.owner.size().x; ++x) {
    const TeamId owner = territory.owner[{x, z}];
    const std::int32_t distance = territory.steps_to_front[{x, z}];
    owners += owner == TeamId::none ? "." : std::to_string(index_of(owner));
    steps += distance == Territory::no_front ? "-" : std::to_string(distance);
  }
  return owners + " " + steps;
}

TEST(Territory, InASkirmishSectorsFollowTheStructures) {
  Drill drill;
  drill.spawn(red, type::pad, at(700, 3300));
  EXPECT_EQ(row_of(drill, 6), "0000.... --------");
  const UnitHandle theirs = drill.spawn(blue, type::pad, at(2300, 3300));
  EXPECT_EQ(row_of(drill, 6), "0001111. 21001234");
  EXPECT_EQ(row_of(drill, 3), "........ 43223456");
  // One each in a sector is a tie, and the second structure breaks it.
  drill.spawn(red, type::pad, at(2450, 3300));
  EXPECT_EQ(row_of(drill, 6).substr(0, 8), "000.....");
  drill.kill(theirs);
  EXPECT_EQ(row_of(drill, 6), "0000000. --------");
}

TEST(Territory, AScenarioSetsOwnersForGoodAndAlliesHaveNoFront) {
  Drill drill;
  drill.map().holdings = {{0, at(0, 0), at(1024, 4096)}, {1, at(1024, 0), at(3072, 4096)}};
  drill.spawn(blue, type::pad, at(200, 3300));
  EXPECT_EQ(row_of(drill, 6), "001111.. 10012345");
  drill.attempt({red, {}, Ally{blue}});
  drill.attempt({blue, {}, Ally{red}});
  EXPECT_EQ(row_of(drill, 6), "001111.. --------");
}

TEST(RadarFloor, OneRadarsFloorIsWhatItsCoverageSays) {
  Drill drill;
  drill.map().landforms = {plateau(at(1500, 1000), at(1500, 2000), u(200), u(240))};
  RadarCoverage coverage(drill.world().terrain());
  const Radar radar{5, u(50)};
  coverage.add(at(1000, 1500), radar);
  for (std::int32_t x = -100; x < 2400; x += 90) {
    for (std::int32_t z = 300; z < 2800; z += 90)
      ASSERT_EQ(coverage.floor_of(at(1000, 1500), radar, at(x, z)), coverage.floor_at(at(x, z)))
          << x << ", " << z;
  }
}

}  // namespace
}  // namespace muster::sim::test
