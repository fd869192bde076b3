#include "server/tick_clock.hpp"

#include <gmock/gmock.h>

namespace muster::server {
namespace {

using namespace std::chrono_literals;

constexpr Instant start{1h};

TEST(TickClock, DoesNotDriftWhenTicksBeginLate) {
  TickClock clock(start, 30ms);
  for (int tick = 0; tick < 1000; ++tick) clock.begin_tick(clock.due() + 7ms);
  EXPECT_EQ(clock.due(), start + 1001 * 30ms);
}

TEST(TickClock, ATickShouldBeDoneWhenTheNextIsDue) {
  EXPECT_EQ(TickClock(start, 30ms).begin_tick(start + 35ms), start + 60ms);
}

TEST(TickClock, ALongStallIsFollowedByOnlyAFewTicks) {
  TickClock clock(start, 30ms);
  int burst = 0;
  for (const Instant now = start + 1min; clock.due() <= now; ++burst) clock.begin_tick(now);
  EXPECT_EQ(burst, 5);
}

}  // namespace
}  // namespace muster::server
