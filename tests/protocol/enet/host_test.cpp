#include "protocol/enet/host.hpp"

#include <functional>
#include <list>
#include <thread>

#include <gmock/gmock.h>

#include "protocol/enet/connect_gate.hpp"
#include "protocol/limits.hpp"
#include "tests/support/enet_bytes.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"
#include "tests/support/udp_socket.hpp"

namespace muster::protocol::enet {
namespace {

using namespace std::chrono_literals;
using test::must;
namespace bytes = test::enet_bytes;

struct Station final : Endpoint {
  explicit Station(std::unique_ptr<Host> opened) : host(std::move(opened)) {}

  void on_connected(Instant /*now*/, LinkId link, std::string_view /*address*/) override {
    links.push_back(link);
  }
  void on_packet(Instant /*now*/, LinkId /*link*/, Channel channel, BytesView packet) override {
    (channel == Channel::reliable ? reliable : unreliable).emplace_back(packet);
  }
  void on_lost(Instant /*now*/, LinkId /*link*/) override { ++lost; }
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }

  std::unique_ptr<Host> host;
  std::vector<LinkId> links;
  std::vector<Bytes> reliable;
  std::vector<Bytes> unreliable;
  int lost = 0;
};

// Real sockets on loopback. The time that the hosts are told moves only when a test says so, which keeps
// their rate limits apart from the machine's speed.
class EnetHost : public testing::Test {
 protected:
  void run_until(const std::function<bool()>& done) {
    for (const Instant limit = read_clock() + 60s; !done(); server.host->wait(1ms)) {
      if (read_clock() > limit) throw std::runtime_error("still waiting after a minute");
      server.host->service(now, server);
      for (Station& client : clients) client.host->service(now, client);
    }
  }

  Station& connect() {
    const std::size_t before = server.links.size();
    Station& client = clients.emplace_back(must(Host::connect(server.host->address())));
    run_until([&] { return !client.links.empty() && server.links.size() > before; });
    return client;
  }

  Bytes answer_to(const test::UdpSocket& socket, const Bytes& datagram) {
    socket.send(datagram);
    std::optional<Bytes> answer;
    run_until([&] { return (answer = socket.receive()).has_value(); });
    return *answer;
  }

  // ENet's handshake by hand. Returns the header for the datagrams that follow.
  Bytes connect_by_hand(const test::UdpSocket& socket) {
    const Bytes verify = answer_to(socket, bytes::connect(1, 0));
    const auto slot = static_cast<std::uint16_t>(verify.at(11) << 12 | verify.at(8) << 8 | verify.at(9));
    const Bytes acknowledgement = bytes::command(1, 0xFF, 0) + verify.substr(6, 2) + verify.substr(2, 2);
    socket.send(bytes::header(slot) + acknowledgement);
    run_until([&] { return !server.links.empty(); });
    return bytes::header(slot);
  }

  std::uint64_t refused() const { return server.host->traffic().datagrams_refused; }

  Instant now = read_clock();
  Station server{must(Host::listen({must(resolve({"127.0.0.1", 0}))}))};
  std::list<Station> clients;
};

TEST_F(EnetHost, CarriesTheLargestPacketsOnBothChannels) {
  Station& client = connect();
  const Bytes packet = test::noise(max_packet_bytes);
  for (const Channel channel : {Channel::reliable, Channel::unreliable}) {
    client.host->send(client.links[0], channel, packet);
    server.host->send(server.links[0], channel, packet);
  }
  EXPECT_EQ(client.host->backlog(client.links[0]), packet.size());
  run_until([&] {
    return !server.unreliable.empty() && !client.unreliable.empty() &&
           client.host->backlog(client.links[0]) + server.host->backlog(server.links[0]) == 0;
  });
  for (const auto& received : {server.reliable, server.unreliable, client.reliable, client.unreliable}) {
    EXPECT_TRUE(received == std::vector{packet});
  }
  EXPECT_EQ(refused(), 0);
}

TEST_F(EnetHost, ClosingDeliversTheBacklogAndTheIdIsNeverUsedAgain) {
  const Station& first = connect();
  for (int count = 0; count < 100; ++count)
    server.host->send(server.links[0], Channel::reliable, Bytes(1000, 'x'));
  server.host->close(server.links[0]);
  run_until([&] { return first.lost == 1 && server.host->idle(); });
  EXPECT_EQ(first.reliable.size(), 100);
  EXPECT_EQ(server.lost, 0);

  const Station& second = connect();
  server.host->send(server.links[0], Channel::reliable, "for the first");
  server.host->send(server.links[1], Channel::reliable, "for the second");
  run_until([&] { return !second.reliable.empty(); });
  EXPECT_THAT(second.reliable, testing::ElementsAre("for the second"));
}

TEST_F(EnetHost, AClosedLinkWhoseOtherEndIsGoneFreesItsSlot) {
  connect();
  clients.clear();
  server.host->send(server.links[0], Channel::reliable, "goodbye");
  server.host->close(server.links[0]);
  server.host->service(now, server);
  EXPECT_FALSE(server.host->idle());
  server.host->service(now + 4s, server);
  EXPECT_TRUE(server.host->idle());
}

TEST_F(EnetHost, GarbageTakesNoSlotAndGetsNoAnswer) {
  const test::UdpSocket stranger(server.host->address().port);
  std::uint64_t sent = 0;
  for (const std::size_t size : {1U, 2U, 3U, 52U, 1200U, 1201U, 5000U, 60'000U}) {
    stranger.send(test::noise(size, size));
    ++sent;
    run_until([&] { return refused() == sent; });
  }
  EXPECT_TRUE(server.host->idle());
  EXPECT_FALSE(stranger.receive());
  EXPECT_EQ(connect().lost, 0);
}

TEST_F(EnetHost, ALinkMayNotFragmentOrRunFarAheadNorAStrangerSpeakForIt) {
  const test::UdpSocket client(server.host->address().port);
  const test::UdpSocket stranger(server.host->address().port);
  const Bytes header = connect_by_hand(client);
  client.send(header + bytes::fragment());
  client.send(header + bytes::reliable(600, "far ahead"));
  stranger.send(header + bytes::reliable(1, "forged"));
  client.send(header + bytes::reliable(1, "honest"));
  run_until([&] { return !server.reliable.empty() && refused() >= 3; });
  EXPECT_THAT(server.reliable, testing::ElementsAre("honest"));
  EXPECT_EQ(refused(), 3);
}

TEST_F(EnetHost, DuringAConnectFloodAClientGetsInByCookie) {
  const test::UdpSocket flooder(server.host->address().port);
  for (std::uint32_t id = 1; id <= ConnectGate::trusted_rate.burst + 1; ++id)
    flooder.send(bytes::connect(id, 0));
  run_until([&] { return read_challenge(flooder.receive().value_or("")).has_value(); });
  EXPECT_EQ(refused(), 1);

  EXPECT_EQ(connect().lost, 0);
  EXPECT_GT(refused(), 1) << "the client's first try should have been challenged";
  EXPECT_EQ(server.links.size(), 1);
}

TEST_F(EnetHost, AClientThatRepeatsItsRequestBeforeReadingTheChallengeGetsIn) {
  const test::UdpSocket flooder(server.host->address().port);
  for (std::uint32_t id = 1; id <= ConnectGate::trusted_rate.burst + 1; ++id)
    flooder.send(bytes::connect(id, 0));
  run_until([&] { return refused() == 1; });
  Station slow(must(Host::connect(server.host->address())));
  slow.host->service(now, slow);
  run_until([&] { return refused() == 2; });

  // By now ENet is due to repeat the request, and the server takes it on trust.
  std::this_thread::sleep_for(700ms);
  now += 1s;
  Station& client = clients.emplace_back(std::move(slow));
  client.host->service(now, client);
  run_until([&] { return !client.links.empty() || client.lost > 0; });
  EXPECT_EQ(client.lost, 0);
}

TEST_F(EnetHost, AListenerWithALowRateOfHandshakesTrustsNoMore) {
  server.host = must(Host::listen({.address = must(resolve({"127.0.0.1", 0})), .handshakes_per_s = 1}));
  const test::UdpSocket socket(server.host->address().port);
  for (std::uint32_t id = 1; id <= 3; ++id) socket.send(bytes::connect(id, 0));
  run_until([&] { return read_challenge(socket.receive().value_or("")).has_value(); });
  EXPECT_EQ(refused(), 1);
}

TEST_F(EnetHost, APortThatIsTakenIsNamed) {
  EXPECT_THAT(test::error_of(Host::listen({server.host->address()})),
              testing::HasSubstr(to_text(server.host->address()) + ": Address already in use"));
}

}  // namespace
}  // namespace muster::protocol::enet
