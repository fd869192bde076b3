#include <gmock/gmock.h>
#include <muster.h>

#include "client-lib/client.hpp"
#include "tests/support/c_structs.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Opening fails on these before any socket exists.
void expect_refused(const std::function<void(muster_config&)>& spoil, const std::string& text) {
  muster_config config{};
  config.size = sizeof config;
  config.server = "127.0.0.1";
  spoil(config);
  muster_client* opened = nullptr;
  const muster_status status =
      client::open_client(&config, {.connect = [](auto) { return fail("no socket in this test"); }}, &opened);
  const client::ClientHandle handle(opened);
  EXPECT_EQ(status, MUSTER_ERROR_ARGUMENT);
  EXPECT_THAT(muster_client_error(opened), HasSubstr(text));
}

TEST(CApi, ABadConfigIsRefusedWithTheReason) {
  expect_refused([](muster_config& config) { config.size = 0; }, "muster_config.size");
  expect_refused([](muster_config& config) { config.server = nullptr; }, "the host must be");
  expect_refused([](muster_config& config) { config.server = "127.0.0.1:0"; }, "not a port");
  expect_refused([](muster_config& config) { config.server_key = "abc"; }, "not a key fingerprint");
  expect_refused([](muster_config& config) { config.name = "\xFF"; }, "player's name");
  expect_refused([](muster_config& config) { config.room = " x"; }, "room's name");
  expect_refused([](muster_config& config) { config.role = 9; }, "not a muster_role");
}

TEST(CApi, ABadMatchIsRefusedWithTheReason) {
  muster_match match{};
  const auto create = [&](muster_config& config) { config.create = &match; };
  expect_refused(create, "muster_match.size");
  match.size = sizeof match;
  match.seat_count = 33;
  expect_refused(create, "at most 32 seats");
  match.seat_count = 1;
  expect_refused(create, "seats is null");
  muster_seat seat{};
  seat.team = -2;
  match.seats = &seat;
  expect_refused(create, "muster_seat.size");
  seat.size = sizeof seat;
  expect_refused(create, "negative");
}

TEST(CApi, NullAndFailedClientsAreSafeToUse) {
  const muster_event* event = nullptr;
  EXPECT_EQ(muster_client_open(nullptr, nullptr), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_poll(nullptr, 0, &event), MUSTER_ERROR_ARGUMENT);
  EXPECT_STREQ(muster_client_error(nullptr), "the client is null");
  muster_client_close(nullptr);

  muster_client* failed = nullptr;
  EXPECT_EQ(muster_client_open(nullptr, &failed), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_poll(failed, 0, &event), MUSTER_ERROR_STATE);
  EXPECT_EQ(muster_client_submit(failed, "x", 1, nullptr), MUSTER_ERROR_STATE);
  EXPECT_EQ(muster_client_flush(failed), MUSTER_ERROR_STATE);
  muster_client_close(failed);
}

TEST(CApi, NoExceptionEscapes) {
  muster_config config{};
  config.size = sizeof config;
  config.server = "127.0.0.1";
  client::Platform platform;
  platform.connect = [](auto) -> std::unique_ptr<protocol::enet::Host> {
    throw std::runtime_error("thrown");
  };
  muster_client* opened = nullptr;
  EXPECT_EQ(client::open_client(&config, platform, &opened), MUSTER_ERROR_SYSTEM);
  EXPECT_STREQ(muster_client_error(opened), "thrown");
  muster_client_close(opened);
}

TEST(CApi, TakesTheLargerStructsOfALaterHeaderUnlessItsNewFieldsAreSet) {
  struct LaterSeat {
    muster_seat seat;
    std::uint64_t added;
  };
  std::array<LaterSeat, 2> later{{{seat_for("toy"), 0}, {seat_for("human"), 7}}};
  later[0].seat.size = later[1].seat.size = sizeof(LaterSeat);
  later[1].seat.team = 3;
  later[1].seat.start = 4;
  auto match = sized<muster_match>();
  match.seed = 5;
  match.seats = &later[0].seat;
  match.seat_count = later.size();
  expect_refused([&](muster_config& config) { config.create = &match; }, "needs a later one");

  later[1].added = 0;
  Harness harness;
  const TestClient& player = harness.join_and_load(
      {.name = "ann", .adjust = [&](muster_config& config) { config.create = &match; }});
  const v1::MatchSettings& settings = player.report().settings;
  EXPECT_EQ(settings.seed(), 5);
  EXPECT_EQ(settings.seats(1).team(), 3);
  EXPECT_EQ(settings.seats(1).start(), 4);
}

TEST(CApi, OrdersNeedASeatAndARunningMatch) {
  Harness harness;
  harness.open_room("arena", seats({"human"}), 30);
  TestClient& watcher = harness.join({.name = "cat", .role = MUSTER_ROLE_WATCHER});
  EXPECT_EQ(error_of(watcher.peer->submit("0")), "the match has not begun");
  TestClient& player = harness.join_and_load({.name = "ann"});
  harness.run_for(200ms);
  EXPECT_EQ(error_of(watcher.peer->submit("0")), "a watcher cannot give orders");
  harness.run_until_clients_finish();
  EXPECT_EQ(muster_client_submit(player.handle, "0", 1, nullptr), MUSTER_ERROR_STATE);
  const muster_event* event = nullptr;
  EXPECT_EQ(muster_client_poll(player.handle, 0, &event), MUSTER_ERROR_STATE);
}

TEST(CApi, BadArgumentsDoNotHarmAPlayingClient) {
  Harness harness;
  harness.open_room("arena", seats({"human"}), 30);
  const TestClient& player = harness.join_and_load({.name = "ann"});
  const Bytes huge(protocol::max_order_bytes + 1, '0');
  muster_statistics unsized{};
  EXPECT_EQ(muster_client_submit(player.handle, huge.data(), huge.size(), nullptr), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_submit(player.handle, nullptr, 1, nullptr), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_poll(player.handle, 0, nullptr), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_statistics(player.handle, &unsized), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_client_report_checksum(player.handle, 99, 0), MUSTER_ERROR_STATE);

  std::uint32_t sequence = 0;
  EXPECT_EQ(muster_client_submit(player.handle, nullptr, 0, &sequence), MUSTER_OK);
  EXPECT_EQ(sequence, 1);
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");
}

TEST(CApi, AFullQueueSaysSoAndEmptiesAgain) {
  Harness harness;
  harness.open_room("arena", seats({"human"}));
  const TestClient& player = harness.join_and_load({.name = "ann"});
  const Bytes large(protocol::max_order_bytes, '0');
  const auto submit = [&] {
    return muster_client_submit(player.handle, large.data(), large.size(), nullptr);
  };
  for (int count = 0; count < 15; ++count) ASSERT_EQ(submit(), MUSTER_OK);
  EXPECT_EQ(submit(), MUSTER_ERROR_QUEUE_FULL);
  harness.run_for(1s);
  EXPECT_EQ(submit(), MUSTER_OK);
}

TEST(CApi, PollWaitsForItsTimeoutAndNoLonger) {
  Harness harness;
  const TestClient& player = harness.join({.name = "ann", .create = {"human", "human"}});
  harness.run_for(1s);
  const Instant since = harness.now();
  const muster_event* event = nullptr;
  EXPECT_EQ(muster_client_poll(player.handle, 700, &event), MUSTER_NO_EVENT);
  EXPECT_EQ(event, nullptr);
  EXPECT_EQ(harness.now() - since, 700ms);
}

TEST(CApi, OnADeadLineLeavingTakesASecondAndStayingWithoutReconnectingTwenty) {
  Harness harness;
  harness.open_room("arena", seats({"toy"}));
  TestClient& leaver = harness.join_and_load({.name = "ann"});
  const TestClient& stayer = harness.join_and_load(
      {.name = "bob", .adjust = [](muster_config& config) { config.reconnect_s = MUSTER_NONE; }});
  harness.network().faults.loss_percent = 100;
  leaver.peer->leave();
  harness.run_for(1s);
  EXPECT_EQ(leaver.close_reason, MUSTER_CLOSE_LEFT);
  harness.run_for(18s);
  EXPECT_FALSE(stayer.peer->finished());
  harness.run_for(2s);
  EXPECT_EQ(stayer.close_reason, MUSTER_CLOSE_LINK_LOST);
  EXPECT_THAT(stayer.close_text, HasSubstr("silent for 20 s"));
}

}  // namespace
}  // namespace muster::test
