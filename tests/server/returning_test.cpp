// Players who lose their link, and the seats that wait for them.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

std::vector<Bytes> toy_orders(std::uint32_t seat, std::uint64_t count) {
  std::vector<Bytes> orders;
  for (std::uint32_t nth = 1; nth <= count; ++nth) orders.push_back(toy_order(seat, nth));
  return orders;
}

class ReturningPlayer : public testing::TestWithParam<muster_feed> {
 protected:
  void begin(Tick ticks) {
    harness.open_room("arena", seats({"toy", "human"}), ticks);
    first = &harness.join_and_load(plan);
    must(first->peer->submit("1 before"));
    harness.run_for(1s);
  }

  void expect_to_carry_on(TestClient& client, const std::vector<Bytes>& orders) {
    must(client.peer->submit("1 after"));
    harness.run_until_clients_finish();
    EXPECT_EQ(client.report().seat, Seat{1});
    harness.expect_finished_in_step(client, "arena");
    EXPECT_EQ(harness.replay_of("arena").payloads_of(1), orders);
  }

  Harness harness{{.faults = {.delay = 40ms}}};
  JoinPlan plan{.name = "ann", .feed = GetParam(), .keeps_key = true};
  TestClient* first = nullptr;
};
INSTANTIATE_TEST_SUITE_P(Feeds, ReturningPlayer, testing::Values(MUSTER_FEED_LOCKSTEP, MUSTER_FEED_RECORDS));

TEST_P(ReturningPlayer, CutOffForFortyFiveSecondsLosesNoOrder) {
  begin(1800);
  must(first->peer->submit("1 on its way"));
  harness.run_for(20ms);
  first->station.offline_until = harness.now() + 45s;
  harness.run_for(10s);
  must(first->peer->submit("1 while cut off"));
  harness.run_for(40s);
  expect_to_carry_on(*first, {"1 before", "1 on its way", "1 while cut off", "1 after"});
}

TEST_P(ReturningPlayer, KilledAndStartedAgainHasTheSeatByItsKeyAlone) {
  begin(600);
  harness.kill(*first);
  EXPECT_EQ(harness.join_and_finish({.name = "Ann"}).server_reason, v1::Goodbye::REASON_NAME_TAKEN);
  EXPECT_EQ(harness.join_and_finish({.name = "eve", .role = MUSTER_ROLE_PLAYER}).server_reason,
            v1::Goodbye::REASON_NO_SEAT);
  expect_to_carry_on(harness.join_and_load(plan), {"1 before", "1 after"});
}

TEST_P(ReturningPlayer, ReplacesAConnectionThatIsStillOpen) {
  begin(200);
  expect_to_carry_on(harness.join_and_load(plan), {"1 before", "1 after"});
  EXPECT_EQ(first->server_reason, v1::Goodbye::REASON_REPLACED);
}

TEST_P(ReturningPlayer, OneWhoWasReplacedUnawaresDoesNotTakeTheSeatBack) {
  begin(400);
  harness.network().sever(first->link);
  TestClient& second = harness.join_and_load(plan);
  harness.run_for(5s);
  EXPECT_EQ(first->server_reason, v1::Goodbye::REASON_REPLACED);
  expect_to_carry_on(second, {"1 before", "1 after"});
}

TEST_P(ReturningPlayer, IsBackWithinThreeSecondsOfEachNewSourcePort) {
  plan.computer = "toy";
  harness.open_room("arena", seats({"toy", "human"}), 600);
  TestClient& player = harness.join_and_load(plan);
  for (std::size_t change = 1; change <= 3; ++change) {
    harness.run_for(2s);
    harness.network().sever(player.link);
    harness.run_until([&] { return player.snapshots.size() > change; }, 3s);
    EXPECT_EQ(player.snapshot_causes.back(), MUSTER_SNAPSHOT_RECONNECTED);
  }
  harness.run_for(100ms);
  EXPECT_EQ(harness.server().client_count(), 1);
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(player.report().reconnects, 3);
  EXPECT_EQ(player.launches.size(), 1);
  EXPECT_EQ(harness.replay_of("arena").payloads_of(1), toy_orders(1, player.report().orders_sent));
}

TEST_P(ReturningPlayer, AShortOutageCostsNeitherALinkNorASnapshot) {
  begin(300);
  first->station.offline_until = harness.now() + 2500ms;
  harness.run_for(4s);
  expect_to_carry_on(*first, {"1 before", "1 after"});
  EXPECT_EQ(first->report().reconnects, 0);
  EXPECT_EQ(first->snapshots.size(), 1);
}

TEST_P(ReturningPlayer, AProgramThatBlocksWhileLoadingCarriesOnUnaided) {
  // The second is past the server's patience.
  for (const Duration blocked : {60s, 100s}) {
    Harness own;
    own.open_room("arena", seats({"toy", "human"}), 2700);
    TestClient& player = own.join(plan);
    player.on_event = [&](const muster_event& event) {
      if (event.type == MUSTER_EVENT_LAUNCH) player.busy_until = own.now() + blocked;
    };
    own.run_until([&] { return player.report().first_tick.has_value(); });
    must(player.peer->submit("1 after"));
    own.run_until_clients_finish();
    own.expect_finished_in_step(player, "arena");
    EXPECT_EQ(player.report().reconnects, blocked == 60s ? 0 : 1);
    EXPECT_THAT(own.replay_of("arena").payloads_of(1), ElementsAre("1 after"));
  }
}

TEST_P(ReturningPlayer, AStandInHoldsTheSeatAfterThirtySecondsAndHandsItBack) {
  begin(1800);
  harness.kill(*first);
  harness.run_for(40s);
  TestClient& second = harness.join_and_load(plan);
  expect_to_carry_on(second, {"1 before", "1 after"});

  const RecordedMatch match = harness.replay_of("arena");
  const std::vector<SeatNews> news = match.seat_news();
  ASSERT_THAT(news, ElementsAre(FieldsAre(_, 1, v1::PRESENCE_AWAY), FieldsAre(_, 1, v1::PRESENCE_STAND_IN),
                                FieldsAre(_, 1, v1::PRESENCE_HERE)));
  EXPECT_NEAR(news[1].tick - news[0].tick, 27 * 30, 3);
  std::vector<Tick> stand_ins_turns;
  for (Tick tick = 1; tick <= match.frames.size(); ++tick) {
    for (const v1::Order& order : match.frames[tick - 1].orders()) {
      if (order.sequence() == 0) stand_ins_turns.push_back(tick);
    }
  }
  EXPECT_GT(stand_ins_turns.size(), 70);
  EXPECT_THAT(stand_ins_turns,
              testing::Each(testing::AllOf(testing::Ge(news[1].tick), testing::Lt(news[2].tick))));
}

TEST(Returning, AnOperatorCanDoWithoutStandIns) {
  Harness harness({.server = {.stand_in_after = std::nullopt}});
  harness.open_room("arena", seats({"human", "toy"}), 1500);
  harness.kill(harness.join_and_load({.name = "ann"}));
  harness.run_for(80s);
  EXPECT_THAT(harness.replay_of("arena").seat_news(), ElementsAre(FieldsAre(_, 0, v1::PRESENCE_AWAY)));
}

TEST(Returning, TwoWhoDropWithOrdersInFlightAreAwayOnTheSameTickEverywhere) {
  Harness harness({.faults = {.delay = 50ms}});
  harness.open_room("arena", seats({"human", "human", "human"}), 200);
  TestClient& ann = harness.join({.name = "ann"});
  TestClient& bob = harness.join({.name = "bob"});
  const TestClient& stays = harness.join_and_load({.name = "cat"});
  const TestClient& watcher =
      harness.join_and_load({.name = "dan", .faults = Faults{.loss_percent = 20, .delay = 200ms}});
  must(ann.peer->submit("0 last words"));
  must(bob.peer->submit("1 last words"));
  harness.run_for(51ms);
  for (TestClient* dropped : {&ann, &bob}) {
    dropped->frozen = true;
    harness.network().cut(dropped->link);
  }
  harness.run_until_clients_finish();

  const RecordedMatch match = harness.replay_of("arena");
  const Tick tick = match.seat_news().at(0).tick;
  EXPECT_THAT(match.seat_news(),
              ElementsAre(SeatNews{tick, 0, v1::PRESENCE_AWAY}, SeatNews{tick, 1, v1::PRESENCE_AWAY}));
  EXPECT_THAT(match.payloads_of(0), ElementsAre("0 last words"));
  EXPECT_THAT(match.payloads_of(1), ElementsAre("1 last words"));
  for (const TestClient* client : {&stays, &watcher}) {
    EXPECT_EQ(client->seat_news, match.seat_news());
    harness.expect_finished_in_step(*client, "arena");
  }
}

TEST(Returning, TwoHoursInCostsNoMoreThanFiveMinutesIn) {
  // At this speed a tick takes 3 ms of the virtual clock.
  Harness harness({.server = {.speed = 11}});
  harness.open_room("arena", seats({"human", "human"}));
  const TestClient& other = harness.join({.name = "bob"});
  TestClient& player = harness.join_and_load({.name = "ann"});
  const auto rejoin_at = [&](Tick tick) {
    harness.run_until([&] { return player.report().tick >= tick; }, 15min);
    const Instant cut_at = harness.now();
    const std::size_t snapshots = player.snapshots.size();
    harness.network().cut(player.link);
    harness.run_until([&] { return player.snapshots.size() > snapshots; });
    return std::pair(harness.now() - cut_at, harness.network().bytes_sent_to_client(player.link));
  };
  const auto [early_time, early_bytes] = rejoin_at(5 * 60 * 30);
  const auto [late_time, late_bytes] = rejoin_at(2 * 3600 * 30);
  EXPECT_LE(late_time, early_time + 5ms);
  EXPECT_LE(late_bytes, early_bytes + 100);
  EXPECT_EQ(other.snapshots.size(), 1);
  EXPECT_EQ(other.frame_times.size(), other.report().tick);
  EXPECT_EQ(harness.server().statistics().late_ticks, 0);
}

TEST(Returning, AClientGivesUpAfterItsTimeAndSaysSo) {
  Harness harness;
  harness.open_room("arena", seats({"human", "toy"}));
  TestClient& patient = harness.join_and_load({.name = "ann"});
  TestClient& hasty =
      harness.join_and_load({.name = "cat", .adjust = [](muster_config& config) { config.reconnect_s = 5; }});
  harness.kill_server();
  harness.run_for(8s);
  EXPECT_EQ(hasty.close_reason, MUSTER_CLOSE_LINK_LOST);
  EXPECT_THAT(hasty.close_text, HasSubstr("could not be reached again in 5 s"));
  harness.run_for(110s);
  EXPECT_FALSE(patient.peer->finished());
  harness.run_for(5s);
  EXPECT_EQ(patient.close_reason, MUSTER_CLOSE_LINK_LOST);
}

TEST(Returning, OneWhoIsCutOffAtTheEndStillLearnsTheResult) {
  Harness harness({.toy = {.decided_at = 90}});
  harness.open_room("arena", seats({"human", "toy"}));
  TestClient& player = harness.join_and_load({.name = "ann"});
  harness.run_for(1s);
  harness.network().cut(player.link);
  player.station.offline_until = harness.now() + 15s;
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(player.report().ended.value().winner, 0);
}

TEST(Returning, ACreatorWhoLosesTheLinkBeforeTheLaunchHasTheRoomAgain) {
  Harness harness({.toy = {.decided_at = 30}});
  TestClient& creator = harness.join({.name = "ann", .create = {"human", "human"}});
  harness.run_for(1s);
  harness.network().cut(creator.link);
  harness.run_for(1s);
  harness.join({.name = "bob"});
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(creator, "ann");
}

}  // namespace
}  // namespace muster::test
