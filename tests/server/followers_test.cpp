// Followers who come late, freeze or lag.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// When the frames reach one player, while another client is or is not frozen for 30 s.
std::vector<Instant> frame_times_beside(muster_role role, bool frozen) {
  Harness harness;
  harness.open_room("arena", seats({"human", role == MUSTER_ROLE_PLAYER ? "human" : "toy"}), 1200);
  const TestClient& player = harness.join({.name = "ann", .computer = "toy"});
  TestClient& other = harness.join_and_load({.name = "bob", .role = role, .computer = "toy"});
  harness.run_for(2s);
  other.frozen = frozen;
  harness.run_for(30s);
  return player.frame_times;
}

class FrozenClient : public testing::TestWithParam<muster_role> {};
INSTANTIATE_TEST_SUITE_P(Roles, FrozenClient, testing::Values(MUSTER_ROLE_PLAYER, MUSTER_ROLE_WATCHER));

TEST_P(FrozenClient, MovesNobodyElsesFramesByAMillisecond) {
  const std::vector<Instant> undisturbed = frame_times_beside(GetParam(), false);
  EXPECT_NEAR(static_cast<double>(undisturbed.size()), 32 * 30, 5);
  EXPECT_EQ(frame_times_beside(GetParam(), true), undisturbed);
}

TEST_P(FrozenClient, IsSentOnlyKeepAlivesAndGetsASnapshotWhenItWakes) {
  Harness harness;
  harness.open_room("arena", seats({GetParam() == MUSTER_ROLE_PLAYER ? "human" : "toy", "toy"}), 2400);
  TestClient& sleeper = harness.join_and_load({.name = "bob", .role = GetParam(), .computer = "toy"});
  harness.run_for(2s);
  sleeper.frozen = true;
  harness.run_for(12s);
  // From here on the server keeps no frame for it.
  EXPECT_THAT(harness.log().lines("fell_behind"), ElementsAre(HasSubstr("name=bob")));
  const std::uint64_t sent_before = harness.network().bytes_sent_to_client(sleeper.link);
  harness.run_for(48s);
  EXPECT_LT(harness.network().bytes_sent_to_client(sleeper.link) - sent_before, 48 * 300);

  sleeper.frozen = false;
  harness.run_until_clients_finish();
  EXPECT_THAT(sleeper.snapshots, ElementsAre(testing::_, testing::Gt(61 * 30)));
  EXPECT_EQ(sleeper.report().desyncs, 0);
  EXPECT_EQ(sleeper.report().orders_applied, sleeper.report().orders_sent);
  harness.expect_finished_in_step(sleeper, "arena");
}

TEST(Followers, AShortFreezeIsMadeUpFromFrames) {
  Harness harness;
  harness.open_room("arena", seats({"human", "toy"}), 400);
  TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
  harness.run_for(1s);
  player.frozen = true;
  harness.run_for(8s);
  player.frozen = false;
  harness.run_until_clients_finish();
  EXPECT_EQ(player.frame_times.size(), 400);
  harness.expect_finished_in_step(player, "arena");
}

TEST(Followers, APlayerWhoNeverLoadsHoldsUpTheStartForThirtySeconds) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 30);
  TestClient& absent = harness.join({.name = "bob"});
  harness.run_for(1s);
  absent.frozen = true;
  const TestClient& player = harness.join_and_load({.name = "ann"});
  harness.run_for(29s);
  EXPECT_THAT(player.frame_times, testing::IsEmpty());
  harness.run_for(3s);
  harness.expect_finished_in_step(player, "arena");
}

TEST(Followers, ALateWatcherComesInByALargeSnapshotOverABadLine) {
  Harness harness({.faults = {.loss_percent = 20, .delay = 100ms, .jitter = 30ms},
                   .toy = {.snapshot_padding = protocol::mib}});
  harness.open_room("arena", seats({"toy", "toy"}), 1800);
  harness.run_for(5s);
  const TestClient& watcher = harness.join_and_finish({.name = "cat"});
  EXPECT_THAT(watcher.snapshots, ElementsAre(testing::Ge(145)));
  EXPECT_FALSE(watcher.report().seat);
  harness.expect_finished_in_step(watcher, "arena");
}

TEST(Followers, ACrowdOfJoinersCostsNoTick) {
  Harness harness;
  harness.open_room("arena", seats({"toy", "toy"}), 120);
  std::vector<const TestClient*> crowd;
  for (int index = 0; index < 40; ++index) {
    crowd.push_back(&harness.join({.name = "watcher"}));
    harness.run_for(7ms);
  }
  harness.run_until_clients_finish();
  for (const TestClient* watcher : crowd) harness.expect_finished_in_step(*watcher, "arena");
  EXPECT_EQ(harness.server().statistics().late_ticks, 0);
}

TEST(Followers, ASlowPlayerOnABadLineFallsBehindAloneAndAllCanSeeIt) {
  const auto play = [](bool handicapped) {
    Harness harness;
    harness.open_room("arena", seats({"human", "human"}), 1500);
    const TestClient& ann = harness.join({.name = "ann", .computer = "toy"});
    TestClient& bob = harness.join({.name = "bob", .computer = "toy"});
    const TestClient& watcher = harness.join_and_load({.name = "cat", .feed = MUSTER_FEED_RECORDS});
    if (handicapped) {
      bob.station.faults = {.loss_percent = 10, .delay = 300ms};
      bob.time_per_frame = 66ms;
    }
    harness.run_for(15s);
    for (const TestClient* onlooker : {&ann, &watcher}) {
      EXPECT_LT(onlooker->seat_links.at(0).ticks_behind, 5);
      EXPECT_EQ(onlooker->seat_links.at(1).ticks_behind > 200, handicapped);
    }
    harness.run_for(30s);
    auto undisturbed = std::pair(ann.frame_times, ann.report().order_delay.percentile(99));
    harness.run_until_clients_finish();
    harness.expect_finished_in_step(bob, "arena");
    EXPECT_EQ(std::ranges::count(bob.snapshot_causes, MUSTER_SNAPSHOT_BEHIND) > 0, handicapped);
    EXPECT_EQ(harness.replay_of("arena").payloads_of(1).size(), bob.report().orders_applied);
    return undisturbed;
  };
  EXPECT_EQ(play(true), play(false));
}

TEST(Followers, AJoinerWhoStopsReadingHalfwayIsLetGoAndLaterOnesGetIn) {
  Harness harness({.toy = {.snapshot_padding = 2 * protocol::mib}});
  harness.open_room("arena", seats({"human", "toy"}), 3600);
  const TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
  TestClient& frozen = harness.join({.name = "bob"});
  harness.run_until([&] { return harness.network().bytes_sent_to_client(frozen.link) > protocol::mib; });
  frozen.frozen = true;
  // This one keeps its link alive, and never sends a receipt after the launch's.
  RawLink& deaf = harness.connect_raw();
  deaf.hello("eve");
  deaf.join("arena", v1::Join::ROLE_WATCHER);
  deaf.request_content({});

  const TestClient& later = harness.join_and_load({.name = "cat"});
  for (int beat = 0; beat < 200 && !deaf.lost(); ++beat) {
    deaf.send_order_bytes("");
    harness.run_for(500ms);
  }
  EXPECT_THAT(deaf.goodbye().text(), HasSubstr("does not read"));
  EXPECT_THAT(frozen.snapshots, testing::IsEmpty());
  EXPECT_EQ(harness.server().client_count(), 2);
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(later, "arena");
  EXPECT_EQ(player.frame_times.size(), 3600);
  EXPECT_EQ(harness.server().statistics().late_ticks, 0);
}

TEST(Followers, AHundredWatchersTenOfThemFrozenAndAFrozenPlayerStallNobody) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 600);
  const TestClient& player = harness.join({.name = "ann", .computer = "toy"});
  TestClient& defeated = harness.join({.name = "bob"});
  std::vector<TestClient*> watchers;
  watchers.reserve(100);
  for (int index = 0; index < 100; ++index) {
    watchers.push_back(&harness.join({.name = "watcher",
                                      .role = MUSTER_ROLE_WATCHER,
                                      .feed = index % 2 == 0 ? MUSTER_FEED_RECORDS : MUSTER_FEED_LOCKSTEP}));
  }
  harness.run_for(1s);
  defeated.frozen = true;
  for (std::size_t index = 0; index < 10; ++index) watchers[index]->frozen = true;
  harness.run_until_clients_finish();

  // The server keeps nothing for one who has fallen behind.
  EXPECT_EQ(harness.log().lines("fell_behind").size(), 11);
  EXPECT_EQ(harness.server().statistics().late_ticks, 0);
  ASSERT_EQ(player.frame_times.size(), 600);
  EXPECT_LT(player.frame_times[598] - player.frame_times[0], 598 * 34ms);
  for (std::size_t index = 10; index < 100; ++index) EXPECT_EQ(watchers[index]->report().tick, 600);
}

TEST(Followers, OneWhoFollowsSomeTicksLeavesOnceItsOrdersAreApplied) {
  Harness harness({.faults = {.delay = 100ms}});
  harness.open_room("arena", seats({"human", "toy"}));
  const TestClient& player = harness.join_and_finish({.name = "ann", .computer = "toy", .follow_ticks = 60});
  EXPECT_EQ(player.close_reason, MUSTER_CLOSE_LEFT);
  EXPECT_THAT(player.report().tick, testing::AllOf(testing::Ge(60), testing::Le(70)));
  EXPECT_EQ(player.report().orders_sent, 14);
  EXPECT_EQ(player.report().orders_applied, 14);
}

}  // namespace
}  // namespace muster::test
