#include <set>

#include <gtest/gtest.h>

#include "sim/state/checksum.hpp"
#include "sim/state/diff.hpp"
#include "sim/state/invariants.hpp"
#include "sim/state/snapshot.hpp"
#include "tests/sim/plain_scenario.hpp"
#include "tests/sim/random_match.hpp"

// Each is tried on a few seeds. MUSTER_SOAK=100 in the environment tries a hundred times as many.
namespace muster::sim::test {
namespace {

void play(World& world, Random& random, Tick ticks) {
  for (Tick tick = 0; tick < ticks; ++tick) world.step(random_orders(world, random));
}

std::string first_difference(const World& here, const World& there) {
  if (checksum(here.state()) == checksum(there.state())) return "";
  return "tick " + std::to_string(here.state().globals.tick) + ": " +
         diff(here.state(), there.state(), 1).at(0);
}

World reloaded(const World& world) {
  World fresh(world.scenario());
  const auto loaded = fresh.load(read_snapshot(write_snapshot(world.state())).value());
  EXPECT_TRUE(loaded) << loaded.error();
  return fresh;
}

// The answers are summed only so that they are used.
std::int64_t ask_questions(const World& world, Random& random) {
  const auto place = [&] { return at(random.below(2048), random.below(2048)); };
  const auto seat = static_cast<SeatId>(random.below(3));
  const TeamId asker = world.scenario().team_of(seat);
  std::int64_t sum = world.score(seat) + world.radar_floor(asker, place()).value_or(Length{}).raw;
  sum += static_cast<std::int64_t>(world.awareness(asker, place()));
  sum += world.site_for(type::factory, place()) ? 1 : 0;
  for (const Mobility mobility : {Mobility::ground, Mobility::ship}) {
    const Vec2 from = place();
    sum += world.reachable(mobility, from, place()) ? 1 : 0;
  }
  return sum;
}

// Picks a field before a byte, or nearly all the damage would fall on the fog and the queues.
void corrupt(State& state, Random& random) {
  std::vector<std::span<std::byte>> targets;
  fields(state, [&](std::string_view, std::string_view, auto& field) {
    if constexpr (requires { field.data(); }) {
      if (!field.empty()) targets.push_back(std::as_writable_bytes(std::span(field)));
    } else {
      targets.push_back(std::as_writable_bytes(std::span(&field, 1)));
    }
  });
  const std::span<std::byte> bytes = targets[random.next() % targets.size()];
  const std::array<std::uint64_t, 5> values{random.next(), random.next() % 24, 0x7F, 0x80, 0xFF};
  bytes[random.next() % bytes.size()] = static_cast<std::byte>(values[random.next() % values.size()]);
}

TEST(Property, RandomOrdersBreakNoInvariant) {
  std::set<Verb> verbs;
  std::set<TaskKind> tasks;
  std::set<Engagement> engagements;
  for (std::uint64_t seed = 0; seed < seed_count(12); ++seed) {
    World world = varied_world(seed);
    Random random{~seed};
    for (Tick tick = 1; tick <= 2400; ++tick) {
      play(world, random, 1);
      const auto fault = broken_invariant(world.scenario(), world.state());
      ASSERT_FALSE(fault) << "seed " << seed << ", tick " << tick << ": " << *fault;
      if (tick % 8 != 0) continue;
      const Units& units = world.state().units;
      for (Row row = 0; row < units.size(); ++row) {
        verbs.insert(units.step[row].verb);
        tasks.insert(units.step[row].task);
        engagements.insert(units.engagement[row]);
      }
    }
    EXPECT_GT(world.state().globals.rounds_detonated, 0U) << "seed " << seed;
  }
  // All but the two that take no time, or the orders would not be testing much.
  EXPECT_EQ(verbs.size(), index_of(Verb::bombard) + 1 - 2);
  EXPECT_EQ(tasks.size(), task_kind_count);
  for (const Engagement engagement :
       {Engagement::attack, Engagement::retaliation, Engagement::interception, Engagement::battle})
    EXPECT_TRUE(engagements.contains(engagement)) << index_of(engagement);
}

TEST(Property, RulesAtTheirBoundsBreakNoInvariant) {
  for (std::uint64_t seed = 0; seed < seed_count(12); ++seed) {
    World world = populated(extreme_scenario(seed));
    Random random{~seed};
    for (Tick tick = 1; tick <= 600; ++tick) {
      play(world, random, 1);
      const auto fault = broken_invariant(world.scenario(), world.state());
      ASSERT_FALSE(fault) << "seed " << seed << ", tick " << tick << ": " << *fault;
    }
  }
}

TEST(Property, SavingAndLoadingChangesNothingThatFollows) {
  for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
    World unbroken = varied_world(seed);
    World resumed = varied_world(seed);
    Random random{seed + 1000};
    for (Tick tick = 0; tick < 1500; ++tick) {
      if (random.below(100) == 0) resumed = reloaded(resumed);
      const std::vector<Order> orders = random_orders(unbroken, random);
      unbroken.step(orders);
      resumed.step(orders);
      ASSERT_EQ(first_difference(unbroken, resumed), "") << "seed " << seed;
    }
  }
}

TEST(Property, AWorldThatIsWoundBackRepeatsItself) {
  for (std::uint64_t seed = 0; seed < seed_count(3); ++seed) {
    World world = varied_world(seed);
    Random random{seed + 2000};
    play(world, random, 100);
    const State saved = world.state();
    Random again = random;
    play(world, random, 700);
    const std::uint64_t first = checksum(world.state());
    ASSERT_TRUE(world.load(saved));
    play(world, again, 700);
    ASSERT_EQ(checksum(world.state()), first) << "seed " << seed;
  }
}

TEST(Property, QuestionsAndRefusedOrdersLeaveNoTrace) {
  for (std::uint64_t seed = 0; seed < seed_count(4); ++seed) {
    World pestered = varied_world(seed);
    World left_alone = varied_world(seed);
    Random random{seed + 3000};
    std::int64_t answers = 0;
    for (Tick tick = 0; tick < 900; ++tick) {
      answers += ask_questions(pestered, random);
      std::vector<Order> orders = random_orders(pestered, random);
      const std::vector<RefusedOrder> refused = pestered.step(orders);
      for (std::size_t n = refused.size(); n-- > 0;)
        orders.erase(orders.begin() + static_cast<std::ptrdiff_t>(refused[n].index));
      ASSERT_TRUE(left_alone.step(orders).empty()) << "seed " << seed;
      ASSERT_EQ(first_difference(pestered, left_alone), "") << "seed " << seed;
    }
    EXPECT_GT(answers, 0);
  }
}

// The sanitizers do most of the checking here.
TEST(Property, ACorruptStateIsRefusedOrSafeToSimulate) {
  std::uint64_t refused = 0;
  std::uint64_t survived = 0;
  for (std::uint64_t seed = 0; seed < seed_count(3); ++seed) {
    World world = varied_world(seed);
    Random random{seed + 4000};
    play(world, random, 130 + static_cast<Tick>(random.below(500)));
    const State sound = world.state();
    for (int trial = 0; trial < 30; ++trial) {
      // Damage piles up for as long as it goes unnoticed, so that one run tries a great deal of it.
      State damaged = sound;
      for (int blow = 0; blow < 60; ++blow) {
        State worse = damaged;
        corrupt(worse, random);
        if (broken_invariant(world.scenario(), worse)) {
          ++refused;
        } else {
          damaged = std::move(worse);
        }
      }
      ASSERT_TRUE(world.load(damaged));
      play(world, random, 100);
      survived += world.state().globals.tick == damaged.globals.tick + 100 ? 1U : 0U;
    }
  }
  EXPECT_GT(refused, 0U);
  EXPECT_EQ(survived, seed_count(3) * 30);
}

TEST(Property, CorruptSnapshotBytesAreRefusedOrSafeToSimulate) {
  World world = varied_world(1);
  Random random{5000};
  play(world, random, 200);
  const std::string sound = write_snapshot(world.state());
  std::uint64_t accepted = 0;
  for (std::uint64_t trial = 0; trial < seed_count(60); ++trial) {
    std::string bytes = sound;
    for (int blow = 0; blow < 3; ++blow)
      bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
    auto state = read_snapshot(bytes);
    if (!state || !world.load(std::move(*state))) continue;
    ++accepted;
    play(world, random, 100);
  }
  EXPECT_GT(accepted, 0U);
  EXPECT_LT(accepted, seed_count(60));
}

}  // namespace
}  // namespace muster::sim::test
