#include <gmock/gmock.h>

#include "tests/server/web/running_server.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;

class WebSockets : public RunningServer {
 protected:
  WebClient& connect(std::string_view fields = {}) {
    start();
    client.emplace(port());
    EXPECT_EQ(client->upgrade(fields), 101);
    wait_on_server([&] { return !site.sockets.empty() || site.refuses_sockets; });
    return *client;
  }

  void expect_lost(int times) {
    wait_on_server([&] { return site.handlers == 0; });
    on_server([&] { EXPECT_EQ(site.lost, times); });
  }

  std::optional<WebClient> client;
};

TEST_F(WebSockets, CarryTheLargestOrderAndNoMore) {
  const Bytes largest(options.limits.message_bytes, 'x');
  ASSERT_GT(largest.size(), protocol::max_order_bytes);
  connect().send_frame(largest);
  const SocketFrame echo = client->receive_frame().value();
  EXPECT_EQ(echo.opcode, Opcode::binary);
  EXPECT_TRUE(echo.payload == largest);
  client->send_frame(largest + 'x');
  EXPECT_EQ(client->receive_close_code(), 1009);
  client.reset();
  expect_lost(1);
}

TEST_F(WebSockets, RefuseText) {
  connect().send_frame("hello", Opcode::text);
  EXPECT_EQ(client->receive_close_code(), 1003);
  expect_lost(1);
}

TEST_F(WebSockets, NeedAnUpgrade) {
  start();
  EXPECT_EQ(get("/api/socket").status, 426);
}

TEST_F(WebSockets, AreClosedIfTheSiteRefuses) {
  site.refuses_sockets = true;
  EXPECT_EQ(connect().receive_close_code(), 1013);
}

TEST_F(WebSockets, TellTheHandlerOfALossAndThenDoNothing) {
  connect();
  client.reset();
  expect_lost(1);
  on_server([&] {
    site.sockets[0]->send("to nobody");
    site.sockets[0]->close();
    EXPECT_EQ(site.sockets[0]->backlog(), 0);
  });
}

TEST_F(WebSockets, DeliverTheirLastWordsAndHearNoMore) {
  connect().send_frame("bye");
  client->send_frame("unheard");
  EXPECT_EQ(client->receive_frame().value().payload, "bye");
  EXPECT_EQ(client->receive_close_code(), 1000);
  expect_lost(0);
  on_server([&] { EXPECT_EQ(site.heard_at.size(), 1); });
}

TEST_F(WebSockets, DeliverTheirBacklogWhenTheServerStops) {
  connect();
  on_server([&] {
    site.sockets[0]->send("one");
    site.sockets[0]->send("two");
    server->stop();
    EXPECT_EQ(site.handlers, 0);
  });
  EXPECT_EQ(client->receive_frame().value().payload, "one");
  EXPECT_EQ(client->receive_frame().value().payload, "two");
  EXPECT_EQ(client->receive_close_code(), 1001);
}

TEST_F(WebSockets, DoNotHoldUpAStopForATabThatIsDeaf) {
  options.limits.closing_time = 20ms;
  options.limits.write_stall = options.limits.socket_silence = options.limits.request_time = 1h;
  connect();
  on_server([&] { site.sockets[0]->send(Bytes(32 * protocol::mib, 'x')); });
  stop();
  EXPECT_LT(client->receive_to_end().size(), 32 * protocol::mib);
}

TEST_F(WebSockets, HoldBoundedMemoryForAStalledTab) {
  const Bytes message(256 * protocol::kib, 'x');
  options.limits.backlog_bytes = protocol::mib;
  options.limits.write_stall = options.limits.socket_silence = 1h;
  connect();
  std::size_t most = 0;
  wait_on_server([&] {
    site.sockets[0]->send(message);
    most = std::max(most, site.sockets[0]->backlog());
    return site.lost == 1;
  });
  EXPECT_EQ(most, options.limits.backlog_bytes + message.size());
  wait_on_server([&] { return site.sockets[0]->backlog() == 0; });
}

TEST_F(WebSockets, PassOneSnapshotThatIsLargerThanTheBacklog) {
  options.limits.backlog_bytes = 1000;
  connect();
  on_server([&] {
    for (const std::size_t size : {10U, 100'000U, 20U}) site.sockets[0]->send(Bytes(size, 'x'));
  });
  for (const std::size_t size : {10U, 100'000U, 20U})
    EXPECT_EQ(client->receive_frame().value().payload.size(), size);
}

TEST_F(WebSockets, SlowAFloodDownAndLoseNoneOfIt) {
  constexpr int count = 30;
  options.limits.messages = {.per_second = 200, .burst = 5};
  const Instant begun = read_clock();
  connect();
  for (int number = 0; number < count; ++number) client->send_frame(std::to_string(number));
  for (int number = 0; number < count; ++number)
    EXPECT_EQ(client->receive_frame().value().payload, std::to_string(number));
  // Only a lower bound, which a slow machine cannot break.
  on_server([&] { EXPECT_GE(site.heard_at.back() - begun, (count - 5) * 5ms); });
}

TEST_F(WebSockets, DropATabThatAnswersNoPing) {
  options.limits.socket_silence = 100ms;
  EXPECT_EQ(connect().receive_close_code(), 0);
  expect_lost(1);
}

TEST_F(WebSockets, TakeTheAddressThatALocalProxyAdded) {
  connect("X-Forwarded-For: 192.0.2.1, 192.0.2.2\r\n");
  on_server([&] { EXPECT_EQ(site.sockets[0]->address(), "192.0.2.2"); });
}

}  // namespace
}  // namespace muster::test
