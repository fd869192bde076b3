#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/math/angle.hpp"
#include "sim/math/length.hpp"
#include "sim/math/random.hpp"

namespace muster::sim {
namespace {

// The widest offset on the largest map.
constexpr Length widest = world_units(16384);
constexpr double radians_per_step = 2 * std::numbers::pi / Angle::per_turn;

// Of every magnitude, since RapidCheck's early cases would otherwise all be tiny.
Length any_length(Length most) {
  const auto raw = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-most.raw, most.raw + 1));
  return {raw / (1 << *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 30)))};
}

Vec2 any_offset() {
  return {any_length(widest), any_length(widest)};
}

Angle angle_of(std::int32_t steps) {
  return Angle{} + Turn{steps};
}

TEST(Root, IsZeroForNoArea) {
  EXPECT_EQ(root(Area{0}).raw, 0);
  EXPECT_EQ(root(Area{-1}).raw, 0);
}

TEST(Root, StepsExactlyAtEachSquare) {
  for (unsigned bits = 1; bits <= 31; ++bits) {
    const std::int64_t power = std::int64_t{1} << bits;
    for (const std::int64_t side : {power / 2, power * 3 / 4, power - 1}) {
      EXPECT_EQ(root(Area{side * side - 1}).raw, side - 1);
      EXPECT_EQ(root(Area{side * side}).raw, side);
      EXPECT_EQ(root(Area{side * side + 2 * side}).raw, side);
    }
  }
}

RC_GTEST_PROP(Root, RoundsEveryLengthDown, ()) {
  const Vec2 offset = any_offset();
  const Length found = length(offset);
  RC_ASSERT(squared(found).raw <= squared(offset).raw);
  RC_ASSERT(squared(found + Length{1}).raw > squared(offset).raw);
}

TEST(Length, DividesTowardsZero) {
  EXPECT_EQ((Length{7} / 2).raw, 3);
  EXPECT_EQ((Length{-7} / 2).raw, -3);
  EXPECT_EQ((Area{-7} / Length{2}).raw, -3);
  EXPECT_EQ((world_units(-2) + Length{1}).whole_units(), -1);
}

TEST(Length, ReachIncludesItsEdge) {
  const Vec2 offset{world_units(3000), world_units(-4000)};
  EXPECT_TRUE(within(offset, world_units(5000)));
  EXPECT_FALSE(within(offset, world_units(5000) - Length{1}));
}

RC_GTEST_PROP(Scaling, IsWithinOneStepOfTheRealProductAndMirrors, ()) {
  const Vec2 offset = any_offset();
  const Length denominator = abs(any_length(widest)) + Length{1};
  const Length numerator = any_length(denominator);
  const double factor = static_cast<double>(numerator.raw) / denominator.raw;

  const Vec2 found = scaled(offset, numerator, denominator);
  RC_ASSERT(std::abs(found.x.raw - offset.x.raw * factor) <= 1);
  RC_ASSERT(std::abs(found.z.raw - offset.z.raw * factor) <= 1);
  RC_ASSERT(scaled(-offset, numerator, denominator) == -found);
}

RC_GTEST_PROP(Scaling, LimitsOnlyWhatIsTooLong, ()) {
  const Vec2 offset = any_offset();
  const Length most = abs(any_length(widest));
  const Vec2 found = limited(offset, most);
  if (within(offset, most)) {
    RC_ASSERT(found == offset);
  } else {
    RC_ASSERT(length(found).raw <= most.raw);
    RC_ASSERT(length(found).raw >= most.raw - 2);
  }
}

TEST(Centroid, SumsMoreThanALengthHolds) {
  Centroid centre;
  for (int pair = 0; pair < 50'000; ++pair) {
    centre.add({widest, world_units(2)});
    centre.add({widest, world_units(-6)});
  }
  EXPECT_EQ(centre.value(), (Vec2{widest, world_units(-2)}));
}

TEST(Angle, HitsTheCompassPointsExactly) {
  EXPECT_EQ(from_polar(Angle{}, widest), (Vec2{widest, {}}));
  EXPECT_EQ(from_polar(Angle{} + degrees(90), widest), (Vec2{{}, widest}));
  EXPECT_EQ(from_polar(Angle{} + degrees(180), widest), (Vec2{-widest, {}}));
  EXPECT_EQ(from_polar(Angle{} + degrees(-90), widest), (Vec2{{}, -widest}));
  EXPECT_EQ(direction_of({}), Angle{});
}

TEST(Angle, FollowsSineAndCosineAllTheWayRound) {
  const double tolerance = widest.raw * 4e-7;
  for (std::int32_t steps = 0; steps < Angle::per_turn; ++steps) {
    const Vec2 found = from_polar(angle_of(steps), widest);
    ASSERT_NEAR(found.x.raw, widest.raw * std::cos(steps * radians_per_step), tolerance) << steps;
    ASSERT_NEAR(found.z.raw, widest.raw * std::sin(steps * radians_per_step), tolerance) << steps;
  }
}

TEST(Angle, MirrorsExactly) {
  const Length distance{1'234'567};
  for (std::int32_t steps = 0; steps < Angle::per_turn; ++steps) {
    const Vec2 found = from_polar(angle_of(steps), distance);
    ASSERT_EQ(from_polar(angle_of(steps) + degrees(180), distance), -found) << steps;
    ASSERT_EQ(from_polar(angle_of(-steps), distance), (Vec2{found.x, -found.z})) << steps;
  }
}

TEST(Angle, SurvivesTheTripThroughAVector) {
  for (std::int32_t steps = 0; steps < Angle::per_turn; ++steps) {
    ASSERT_EQ(direction_of(from_polar(angle_of(steps), world_units(100))).raw, steps);
  }
}

RC_GTEST_PROP(Angle, IsTheNearestStepToTheArctangent, ()) {
  const Vec2 offset = any_offset();
  const double exact = std::atan2(offset.z.raw, offset.x.raw) / radians_per_step;
  RC_ASSERT(std::abs(std::remainder(direction_of(offset).raw - exact, Angle::per_turn)) < 0.51);
}

TEST(Angle, TurnsTheShorterWayAndStopsAtItsGoal) {
  EXPECT_EQ((angle_of(100) - angle_of(-100)).raw, 200);
  EXPECT_EQ(turned_towards(angle_of(100), angle_of(-100), Turn{150}), angle_of(-50));
  EXPECT_EQ(turned_towards(angle_of(-100), angle_of(100), Turn{150}), angle_of(50));
  EXPECT_EQ(turned_towards(angle_of(100), angle_of(-100), Turn{500}), angle_of(-100));
}

TEST(Random, IsSplitMix64) {
  Random random{0};
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
  EXPECT_EQ(random.next(), 0x06C45D188009454FU);
}

TEST(Random, NeighbouringStreamsNeverRunIntoEachOther) {
  std::set<std::uint64_t> draws;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    for (std::uint64_t number = 0; number < 16; ++number) {
      Random random = Random::stream(seed, number);
      for (int draw = 0; draw < 64; ++draw) draws.insert(random.next());
    }
  }
  EXPECT_EQ(draws.size(), 16U * 16U * 64U);
}

TEST(Random, NeighbouringStreamsDifferInHalfTheirBits) {
  constexpr unsigned pairs = 4096;
  int differing = 0;
  for (std::uint64_t number = 0; number < pairs; ++number) {
    differing += std::popcount(Random::stream(1, number).next() ^ Random::stream(1, number + 1).next());
  }
  EXPECT_NEAR(static_cast<double>(differing) / pairs, 32, 0.25);  // Four standard deviations.
}

RC_GTEST_PROP(Random, StaysBelowItsBoundWithOneDraw, (std::uint64_t state)) {
  const auto bound = *rc::gen::nonNegative<std::int32_t>();
  Random random{state};
  Random twin{state};
  const std::int32_t drawn = random.below(bound);
  twin.next();
  RC_ASSERT(drawn >= 0);
  RC_ASSERT(drawn < std::max(bound, 1));
  RC_ASSERT(random.state == twin.state);
}

TEST(Random, SpreadsEvenlyBelowItsBound) {
  Random random = Random::stream(1, 0);
  std::array<int, 6> counts{};
  for (int draw = 0; draw < 60'000; ++draw) ++counts.at(static_cast<std::size_t>(random.below(6)));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 365);  // Four standard deviations.
}

}  // namespace
}  // namespace muster::sim
