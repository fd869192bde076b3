// What becomes of orders that are too many, too large, too early or not the sender's to give.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::Pair;

TEST(Orders, ADeclinedOneIsReportedToItsSenderAlone) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 60);
  const TestClient& victim = harness.join({.name = "bob"});
  TestClient& cheat = harness.join_and_load({.name = "eve"});
  must(cheat.peer->submit("1 mine"));
  must(cheat.peer->submit("0 theirs"));
  harness.run_until_clients_finish();

  EXPECT_THAT(cheat.refusals, ElementsAre(Pair(2, "not yours: 0 theirs")));
  EXPECT_THAT(victim.refusals, testing::IsEmpty());
  harness.expect_finished_in_step(cheat, "arena");
  harness.expect_finished_in_step(victim, "arena");
}

TEST(Orders, AReasonThatIsLongOrNotTextDoesNotBreakTheLink) {
  Harness harness;
  harness.open_room("arena", seats({"human"}), 60);
  TestClient& player = harness.join_and_load({.name = "ann"});
  must(player.peer->submit("\xFF" + Bytes(20'000, 'x')));
  harness.run_until_clients_finish();
  EXPECT_THAT(player.refusals, ElementsAre(Pair(1, testing::StartsWith("not yours: ?xx"))));
  harness.expect_finished_in_step(player, "arena");
}

TEST(Orders, AFloodIsSpreadOverTicksAndDelaysNobodyElse) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 600);
  const TestClient& calm = harness.join({.name = "bob", .computer = "toy"});
  TestClient& flooder = harness.join_and_load({.name = "eve"});
  std::vector<Bytes> given;
  for (std::uint32_t nth = 1; nth <= 10'000; ++nth)
    must(flooder.peer->submit(given.emplace_back(toy_order(1, nth))));
  harness.run_until_clients_finish();

  const RecordedMatch match = harness.replay_of("arena");
  EXPECT_EQ(match.payloads_of(1), given);
  for (const v1::Frame& frame : match.frames) {
    EXPECT_LE(frame.orders_size(), server::OrderLimits{}.per_tick + 1);
  }
  EXPECT_LE(in_seconds(calm.report().order_delay.percentile(100)), 0.05);
  harness.expect_finished_in_step(calm, "arena");
}

TEST(Orders, FourHundredAtOnceAreSpreadOverTicksAndNobodyIsDropped) {
  Harness harness({.faults = {.loss_percent = 10, .delay = 50ms}});
  harness.open_room("arena", seats({"human", "toy"}), 90);
  TestClient& player = harness.join_and_load({.name = "ann"});
  std::vector<Bytes> given;
  for (std::uint32_t nth = 1; nth <= 400; ++nth)
    must(player.peer->submit(given.emplace_back(toy_order(0, nth))));
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(harness.replay_of("arena").payloads_of(0), given);
  EXPECT_EQ(player.report().reconnects, 0);
}

TEST(Orders, AWatcherKeepsUpWithSixSeatsThatUseTheirWholeAllowance) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human", "human", "human", "human", "human"}), 900);
  const TestClient& watcher = harness.join({.name = "cat", .role = MUSTER_ROLE_WATCHER});
  std::vector<TestClient*> players;
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) players.push_back(&harness.join({.name = name}));
  harness.run_for(1s);
  for (TestClient* player : players) {
    const Bytes payload(1000, static_cast<char>('0' + raw(player->report().seat.value())));
    for (int count = 0; count < 800; ++count) must(player->peer->submit(payload));
  }
  harness.run_until_clients_finish();
  EXPECT_EQ(watcher.snapshots.size(), 1);
  harness.expect_finished_in_step(watcher, "arena");
}

TEST(Orders, TheLargestCrossABadLineWhole) {
  Harness harness({.faults = {.loss_percent = 20, .delay = 100ms, .jitter = 30ms}});
  harness.open_room("arena", seats({"human"}), 600);
  TestClient& player = harness.join_and_load({.name = "ann"});
  std::vector<Bytes> given;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    must(player.peer->submit(given.emplace_back("0" + noise(protocol::max_order_bytes - 1, seed))));
  }
  harness.run_until_clients_finish();
  EXPECT_TRUE(harness.replay_of("arena").payloads_of(0) == given);
  harness.expect_finished_in_step(player, "arena");
}

TEST(Orders, TheLargestFromEverySeatAtOnceCostNobodyASnapshot) {
  Harness harness;
  v1::MatchSettings settings;
  for (int seat = 0; seat < 20; ++seat) settings.add_seats()->set_player("human");
  harness.open_room("arena", settings, 450);
  std::vector<TestClient*> players;
  players.reserve(20);
  for (int seat = 0; seat < 20; ++seat) players.push_back(&harness.join({.name = std::to_string(seat)}));
  harness.run_for(4s);
  for (TestClient* player : players) must(player->peer->submit(noise(protocol::max_order_bytes)));
  harness.run_until_clients_finish();

  const RecordedMatch match = harness.replay_of("arena");
  EXPECT_EQ(std::ranges::count(match.frames, 20, &v1::Frame::orders_size), 1);
  for (const TestClient* player : players) {
    EXPECT_THAT(player->snapshots, ElementsAre(0));
    EXPECT_EQ(player->report().checksum, match.checksum);
  }
}

TEST(Orders, TheSeatIsTheSendersWhateverItClaimsAndARepeatIsPassedOver) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 30);
  harness.join({.name = "bob"});
  harness.run_for(1s);
  RawLink& cheat = harness.connect_raw();
  cheat.hello("eve");
  cheat.join("arena", v1::Join::ROLE_PLAYER);
  cheat.send_order(1, "0 as bob", 0);
  cheat.send_order(1, "1 again", 1);
  harness.run_until_clients_finish();

  const RecordedMatch match = harness.replay_of("arena");
  EXPECT_THAT(match.payloads_of(0), testing::IsEmpty());
  EXPECT_THAT(match.payloads_of(1), ElementsAre("0 as bob"));
}

TEST(Orders, ThoseLeftInAWaitingRoomDoNotCommandTheSeatsNextHolder) {
  Harness harness;
  harness.open_room("arena", seats({"human", "human"}), 30);
  RawLink& cheat = harness.connect_raw();
  cheat.hello("eve");
  cheat.join("arena", v1::Join::ROLE_PLAYER);
  cheat.send_order(1, "0 surrender");
  harness.run_for(100ms);
  harness.network().cut(cheat.link().id());

  TestClient& heir = harness.join({.name = "ann"});
  harness.join_and_load({.name = "bob"});
  must(heir.peer->submit("0 attack"));
  harness.run_until_clients_finish();
  EXPECT_THAT(harness.replay_of("arena").payloads_of(0), ElementsAre("0 attack"));
  harness.expect_finished_in_step(heir, "arena");
}

}  // namespace
}  // namespace muster::test
