#include "client-lib/pacer.hpp"

#include <algorithm>
#include <deque>
#include <random>

#include <gtest/gtest.h>

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using client::Steps;

// A server, a link and a game's loop round a jitter buffer.
struct Pacing : testing::Test {
  struct Stretch {
    std::uint64_t stalls = 0;
    Steps steps = 0;
    Steps most_in_a_turn = 0;
    // Of the place that the game draws, in steps a turn.
    double least_speed = 1e9;
    double most_speed = 0;
  };

  Stretch run_for(Duration time) {
    Stretch stretch;
    const std::uint64_t earlier_stalls = pacer.stalls();
    for (const Instant end = now + time; now < end;) {
      pass(turn);
      pacer.note(now, received, paused);
      const client::Allotment allotment = pacer.allot(now, handed);
      EXPECT_LE(allotment.through, received);
      const double place = static_cast<double>(allotment.through) + allotment.fraction;
      stretch.steps += allotment.through - handed;
      stretch.most_in_a_turn = std::max(stretch.most_in_a_turn, allotment.through - handed);
      stretch.least_speed = std::min(stretch.least_speed, place - drawn);
      stretch.most_speed = std::max(stretch.most_speed, place - drawn);
      handed = allotment.through;
      drawn = place;
    }
    stretch.stalls = pacer.stalls() - earlier_stalls;
    return stretch;
  }

  // Without a turn of the loop.
  void pass(Duration time) {
    now += time;
    for (; next_step <= now; next_step += step) {
      if (!paused) on_the_way.emplace_back(next_step + delay + (jitter * (random() % 101) / 100));
    }
    for (; !on_the_way.empty() && on_the_way.front() <= now; on_the_way.pop_front()) ++received;
  }

  Duration step = 20ms;
  Duration turn = 5ms;
  Duration delay = 30ms;
  Duration jitter{};
  bool paused = false;

  client::Pacer pacer{step};
  Instant now{1h};
  Instant next_step = now;
  std::deque<Instant> on_the_way;
  Steps received = 0;
  Steps handed = 0;
  double drawn = 0;
  std::seed_seq seed{1};
  std::mt19937 random{seed};
};

TEST_F(Pacing, ACalmLinkIsHeldForTwoMillisecondsAndDrawnEvenly) {
  run_for(2s);
  const Stretch calm = run_for(10s);
  EXPECT_LE(pacer.buffer(), 2100us);
  EXPECT_EQ(calm.steps, 500);
  EXPECT_EQ(calm.stalls, 0);
  EXPECT_NEAR(calm.least_speed, 0.25, 0.005);
  EXPECT_NEAR(calm.most_speed, 0.25, 0.005);
}

TEST_F(Pacing, TheBufferGrowsToHideJitterAndShrinksAfterIt) {
  jitter = 100ms;
  run_for(5s);
  const Stretch rough = run_for(20s);
  EXPECT_GT(pacer.buffer(), 80ms);
  EXPECT_LT(pacer.buffer(), 110ms);
  EXPECT_GT(pacer.jitter(), 10ms);
  EXPECT_LE(rough.stalls, 5);
  EXPECT_EQ(rough.most_in_a_turn, 1);

  jitter = {};
  EXPECT_EQ(run_for(9s).stalls, 0);
  EXPECT_LT(pacer.buffer(), 5ms);
}

TEST_F(Pacing, ALongerRouteIsNotTakenForJitter) {
  run_for(3s);
  delay = 230ms;
  run_for(4s);
  EXPECT_LT(pacer.buffer(), 5ms);
  EXPECT_EQ(run_for(3s).stalls, 0);
}

TEST_F(Pacing, APauseIsNeitherAStallNorJitter) {
  run_for(3s);
  paused = true;
  run_for(100ms);
  EXPECT_EQ(run_for(2s).steps, 0);
  paused = false;
  const Stretch resumed = run_for(3s);
  EXPECT_EQ(pacer.stalls(), 0);
  EXPECT_EQ(resumed.most_in_a_turn, 1);
  EXPECT_LT(pacer.buffer(), 5ms);
  EXPECT_LE(received - handed, 1);
}

TEST_F(Pacing, AfterAHoldUpItCatchesUpInRationsThatDouble) {
  run_for(3s);
  pass(4s);
  EXPECT_EQ(run_for(turn).steps, 8);
  EXPECT_GT(pacer.behind(handed), 180);
  EXPECT_EQ(run_for(turn).steps, 16);
  EXPECT_EQ(run_for(turn).steps, 32);
  run_for(100ms);
  EXPECT_EQ(pacer.behind(handed), 0);
  run_for(2s);
  EXPECT_LT(pacer.buffer(), 25ms);
}

TEST_F(Pacing, ASluggishLoopIsGivenNoMoreThanItCanTake) {
  run_for(3s);
  pass(4s);
  turn = 120ms;
  EXPECT_EQ(run_for(2s).most_in_a_turn, 8);
}

TEST_F(Pacing, ItFollowsAServerThatRunsAtAnotherSpeed) {
  for (const Duration other : {Duration{5ms}, Duration{40ms}, Duration{20ms}}) {
    step = other;
    run_for(6s);
    const Stretch settled = run_for(4s);
    EXPECT_NEAR(static_cast<double>(settled.steps), 4 / in_seconds(step), 2) << step.count();
    EXPECT_EQ(settled.stalls, 0) << step.count();
    EXPECT_LE(pacer.behind(handed), 1) << step.count();
  }
}

}  // namespace
}  // namespace muster::test
