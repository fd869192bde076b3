// Followers who come late, freeze, drop or return.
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

TEST(Followers, OneWhoFollowsSomeTicksLeavesOnceItsOrdersAreApplied) {
  Harness harness({.faults = {.delay = 100ms}});
  harness.open_room("arena", seats({"human", "toy"}));
  const TestClient& player = harness.join_and_finish({.name = "ann", .computer = "toy", .follow_ticks = 60});
  EXPECT_EQ(player.close_reason, MUSTER_CLOSE_LEFT);
  EXPECT_THAT(player.report().tick, testing::AllOf(testing::Ge(60), testing::Le(70)));
  EXPECT_EQ(player.report().orders_sent, 14);
  EXPECT_EQ(player.report().orders_applied, 14);
}

class ReturningPlayer : public testing::Test {
 protected:
  void SetUp() override {
    harness.open_room("arena", seats({"toy", "human"}), 200);
    first = &harness.join_and_load(plan);
    must(first->peer->submit("1 before"));
    harness.run_for(1s);
  }

  void expect_to_carry_on() {
    TestClient& second = harness.join_and_load(plan);
    must(second.peer->submit("1 after"));
    harness.run_until_clients_finish();
    EXPECT_EQ(second.report().seat, Seat{1});
    harness.expect_finished_in_step(second, "arena");
    EXPECT_THAT(harness.replay_of("arena").payloads_of(1), ElementsAre("1 before", "1 after"));
  }

  Harness harness;
  std::string data_dir = harness.files().path("ann");
  JoinPlan plan{.name = "ann",
                .adjust = [this](muster_config& config) { config.data_dir = data_dir.c_str(); }};
  TestClient* first = nullptr;
};

TEST_F(ReturningPlayer, GetsTheSeatBackAfterALostLink) {
  harness.network().cut(first->link);
  harness.run_for(1s);
  EXPECT_EQ(first->close_reason, MUSTER_CLOSE_LINK_LOST);
  EXPECT_EQ(harness.join_and_finish({.name = "eve", .role = MUSTER_ROLE_PLAYER}).server_reason,
            v1::Goodbye::REASON_NO_SEAT);
  expect_to_carry_on();
}

TEST_F(ReturningPlayer, ReplacesAConnectionThatIsStillOpen) {
  expect_to_carry_on();
  EXPECT_EQ(first->server_reason, v1::Goodbye::REASON_REPLACED);
}

}  // namespace
}  // namespace muster::test
