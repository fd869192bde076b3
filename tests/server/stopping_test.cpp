// A server that is told to stop.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;

TEST(Stopping, EveryMatchGetsALastFrameAndEverybodyElseAGoodbye) {
  Harness harness;
  harness.open_room("arena", seats({"human", "toy"}));
  const TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
  TestClient& frozen = harness.join_and_load({.name = "cat"});
  const TestClient& waiting = harness.join({.name = "bob", .create = {"human", "human"}});
  const RawLink& greeting = harness.connect_raw();
  frozen.frozen = true;
  harness.run_for(2s);

  harness.server().stop(harness.now());
  const TestClient& late = harness.join({.name = "dan"});
  harness.run_until([&] { return harness.server().stopped(); }, 3s);

  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(player.report().ended.value().reason, MUSTER_END_STOPPED);
  EXPECT_EQ(waiting.server_reason, v1::Goodbye::REASON_SERVER_STOPPING);
  EXPECT_EQ(greeting.goodbye().reason(), v1::Goodbye::REASON_SERVER_STOPPING);
  EXPECT_EQ(late.close_reason, MUSTER_CLOSE_LINK_LOST);
}

TEST(Stopping, WorksAtEveryMomentOfAShortMatch) {
  for (Duration moment = 0ms; moment < 400ms; moment += 3ms) {
    SCOPED_TRACE(moment.count());
    Harness harness({.toy = {.decided_at = 4}});
    harness.job_time = 10ms;
    const TestClient& player = harness.join({.name = "ann", .create = {"human", "toy"}, .computer = "toy"});
    harness.run_for(moment);
    harness.server().stop(harness.now());
    harness.run_until([&] { return harness.server().stopped() && player.peer->finished(); }, 3s);
    if (player.report().first_tick) harness.expect_finished_in_step(player, "ann");
  }
}

}  // namespace
}  // namespace muster::test
