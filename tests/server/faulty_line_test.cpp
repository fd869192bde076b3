// Whole matches over lines that lose, double, delay and reorder.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;

constexpr Faults bad_line{.loss_percent = 20, .duplicate_percent = 5, .delay = 100ms, .jitter = 30ms};

class FaultyLine : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, FaultyLine, testing::Range<std::uint64_t>(1, 13));

TEST_P(FaultyLine, NobodyDesyncsAndEveryOrderAppliesOnce) {
  Harness harness({.seed = GetParam(), .faults = bad_line, .toy = {.decided_at = 900}});
  harness.open_room("arena", seats({"human", "toy", "human"}));
  const std::array players{&harness.join({.name = "ann", .computer = "toy"}),
                           &harness.join({.name = "bob", .computer = "toy"})};
  const std::array watchers{&harness.join({.name = "cat", .role = MUSTER_ROLE_WATCHER}),
                            &harness.join({.name = "dan", .role = MUSTER_ROLE_WATCHER})};
  harness.run_until_clients_finish();

  EXPECT_EQ(harness.server().statistics().desyncs, 0);
  for (const TestClient* client : {players[0], players[1], watchers[0], watchers[1]}) {
    harness.expect_finished_in_step(*client, "arena");
    EXPECT_EQ(client->snapshots.size(), 1);
    EXPECT_EQ(client->report().ended.value().winner, 0);
  }
  const RecordedMatch match = harness.replay_of("arena");
  for (const TestClient* player : players) {
    const client::PeerReport& report = player->report();
    const std::uint32_t seat = raw(report.seat.value());
    std::vector<Bytes> given;
    for (std::uint32_t nth = 1; nth <= report.orders_sent; ++nth) given.push_back(toy_order(seat, nth));
    EXPECT_GT(given.size(), 200);
    EXPECT_EQ(match.payloads_of(seat), given);
    EXPECT_EQ(report.orders_applied, report.orders_sent);
  }
}

TEST_P(FaultyLine, CorruptionIsDetectedOnItsTickAndRepaired) {
  // The last two ticks are special: the server waits before the last, and no frame follows it.
  const Tick corrupt_at = std::array<Tick, 4>{1, 100, 299, 300}[GetParam() % 4];
  Harness harness({.seed = GetParam(), .faults = bad_line});
  harness.open_room("arena", seats({"human", "human"}), 300);
  const TestClient& victim = harness.join({.name = "ann", .computer = "toy", .corrupt_at = corrupt_at});
  const TestClient& other = harness.join({.name = "bob", .computer = "toy"});
  harness.run_until_clients_finish();

  EXPECT_EQ(victim.report().first_desync_tick, corrupt_at);
  EXPECT_EQ(victim.report().desyncs, 1);
  EXPECT_EQ(victim.report().repairs, 1);
  EXPECT_EQ(victim.report().orders_applied, victim.report().orders_sent);
  EXPECT_EQ(other.report().desyncs, 0);
  harness.expect_finished_in_step(victim, "arena");
  harness.expect_finished_in_step(other, "arena");
  EXPECT_THAT(harness.log().lines("desync"),
              testing::ElementsAre(testing::HasSubstr(fmt::format("name=ann tick={} ", corrupt_at))));
}

TEST_P(FaultyLine, OrdersAreQuickAndTheFeedIsSmall) {
  Harness harness({.seed = GetParam(), .faults = {.loss_percent = 10, .delay = 50ms}});
  harness.open_room("arena", seats({"human", "human"}), 1800);
  const std::array players{&harness.join({.name = "ann", .computer = "toy"}),
                           &harness.join({.name = "bob", .computer = "toy"})};
  harness.run_until_clients_finish();

  for (const TestClient* player : players) {
    const client::PeerReport& report = player->report();
    EXPECT_GT(report.order_delay.count(), 400);
    EXPECT_GE(in_seconds(report.order_delay.percentile(1)), 0.100);
    EXPECT_LE(in_seconds(report.order_delay.percentile(50)), 0.150);
    EXPECT_LE(in_seconds(report.order_delay.percentile(99)), 0.250);
    EXPECT_THAT(report.bytes_received_per_s, testing::AllOf(testing::Gt(1000), testing::Le(5000)));
  }
}

TEST(Blackout, FiveSecondsOfItCostNoOrderAndNoSnapshot) {
  Harness harness;
  harness.open_room("arena", seats({"human", "toy"}), 400);
  TestClient& player = harness.join_and_load({.name = "ann"});
  harness.run_for(1s);
  harness.network().faults.loss_percent = 100;
  must(player.peer->submit("0 in the dark"));
  harness.run_for(5s);
  harness.network().faults.loss_percent = 0;
  harness.run_until_clients_finish();

  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(player.snapshots.size(), 1);
  EXPECT_THAT(harness.replay_of("arena").payloads_of(0), testing::ElementsAre("0 in the dark"));
}

auto trace_of_a_run(std::uint64_t seed) {
  Harness harness({.seed = seed, .faults = bad_line});
  harness.open_room({.name = "arena", .settings = seats({"human", "toy"}), .tick_limit = 200});
  const TestClient& player = harness.join_and_finish({.name = "ann", .computer = "toy"});
  return std::tuple(player.frame_times, harness.files().read("arena.mreplay"),
                    harness.network().bytes_sent_to_client(player.link));
}

TEST(Harness, TheSeedDecidesTheWholeRun) {
  EXPECT_EQ(trace_of_a_run(7), trace_of_a_run(7));
  EXPECT_NE(trace_of_a_run(7), trace_of_a_run(8));
}

}  // namespace
}  // namespace muster::test
