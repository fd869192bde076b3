#include "server/tick_clock.hpp"

#include <gmock/gmock.h>

namespace muster::server {
namespace {

using namespace std::chrono_literals;

constexpr Instant begun{1h};

TEST(TickClock, DoesNotDriftWhenTicksBeginLate) {
  TickClock clock(begun, 30ms);
  for (int tick = 0; tick < 1000; ++tick) clock.begin_tick(clock.due() + 7ms);
  EXPECT_EQ(clock.due(), begun + 1001 * 30ms);
}

TEST(TickClock, ATickShouldBeDoneWhenTheNextIsDue) {
  EXPECT_EQ(TickClock(begun, 30ms).begin_tick(begun + 35ms), begun + 60ms);
}

TEST(TickClock, ALongStallIsFollowedByOnlyAFewTicks) {
  TickClock clock(begun, 30ms);
  int burst = 0;
  for (const Instant now = begun + 1min; clock.due() <= now; ++burst) clock.begin_tick(now);
  EXPECT_EQ(burst, 5);
}

}  // namespace
}  // namespace muster::server
