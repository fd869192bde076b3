#include <gtest/gtest.h>

#include "sim/state/checksum.hpp"
#include "sim/state/diff.hpp"
#include "sim/state/hash.hpp"
#include "sim/state/invariants.hpp"
#include "sim/state/snapshot.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

using Lines = std::vector<std::string>;

TEST(Hash, IsTheSameWithWhateverVectorsThisProcessorHas) {
  std::string bytes;
  for (std::uint64_t size = 0; size < 3000; ++size) {
    ASSERT_EQ(hash_bytes(bytes, size), hash_portably(bytes.data(), bytes.size(), size));
    bytes += static_cast<char>(size * size % 251);
  }
}

TEST(Diff, NamesTheUnitAndTheField) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  State other = scene.state();
  EXPECT_EQ(diff(scene.state(), other, 10), Lines{});
  other.units.health[scene.row(tank)] = 960;
  other.globals.tick = 7;
  EXPECT_EQ(diff(scene.state(), other, 10),
            (Lines{"globals.tick: 0 here, 7 there", "units[handle 131074].health: 1000 here, 960 there"}));
  EXPECT_EQ(diff(scene.state(), other, 1).size(), 1U);
}

TEST(Checksum, NoticesValuesThatChangePlaces) {
  Scene scene;
  State state = scene.state();
  std::swap(state.units.position[0], state.units.position[1]);
  EXPECT_NE(checksum(state), checksum(scene.state()));
}

TEST(Snapshot, IsRefusedIfCutShortPaddedOrOfAnotherVersion) {
  Scene scene;
  std::string bytes = write_snapshot(scene.state());
  EXPECT_EQ(checksum(read_snapshot(bytes).value()), checksum(scene.state()));
  EXPECT_EQ(read_snapshot(bytes.substr(0, 10)).error(), "it is cut short at globals.tick");
  EXPECT_EQ(read_snapshot(bytes + "x").error(), "it has bytes after its last field");
  ++bytes[0];
  EXPECT_EQ(read_snapshot(bytes).error(), "it is not of rules version " + std::to_string(rules_version));
}

TEST(Invariants, NameWhatIsWrongAndLoadingKeepsTheOldState) {
  Scene scene;
  const UnitHandle handle = scene.spawn(red, type::helicopter, at(500, 500));
  const Row row = scene.row(handle);
  const std::uint64_t before = checksum(scene.state());
  const std::vector<std::pair<std::string, std::function<void(State&)>>> cases{
      {"a table's columns differ in length", [](State& state) { state.units.health.pop_back(); }},
      {"a unit's health is out of range", [&](State& state) { state.units.health[row] = 1001; }},
      {"a unit is off the map", [](State& state) { state.units.position[0] = at(-1, 0); }},
      {"a seat's resources or score are out of range",
       [](State& state) { state.seats.income[0].energy = -(std::int64_t{1} << 60U); }},
      {"a unit's queue is broken", [&](State& state) { state.units.queue_first[row] = 1; }},
      {"the handles do not fill their slots once each",
       [&](State& state) { state.units.handle[0] = handle; }},
      {"structures overlap each other or the map's edge",
       [](State& state) { state.units.position[0] = state.units.position[1]; }},
      {"rounds launched are not those detonated, fizzled and in flight",
       [](State& state) { ++state.globals.rounds_launched; }},
      {"a unit is aboard something that cannot hold it", [&](State& state) {
         state.units.posture[row] = Posture::flying;
         state.units.host[row] = handle;
       }}};
  for (const auto& [fault, damage] : cases) {
    State state = scene.state();
    damage(state);
    EXPECT_EQ(broken_invariant(scene.world().scenario(), state), fault);
    EXPECT_FALSE(scene.world().load(state));
    EXPECT_EQ(checksum(scene.state()), before);
  }
}

TEST(Handle, OfADeadUnitNeverFindsItsSuccessor) {
  Scene scene;
  const UnitHandle first = scene.spawn(red, type::tank, at(500, 500));
  scene.order({first}, SelfDestruct{});
  scene.run(seconds(3));
  const UnitHandle second = scene.spawn(red, type::tank, at(500, 500));
  EXPECT_EQ(second.slot(), first.slot());
  EXPECT_FALSE(scene.alive(first));
}

}  // namespace
}  // namespace muster::sim::test
