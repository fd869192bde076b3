#include "protocol/secure_link.hpp"

#include <deque>

#include <gmock/gmock.h>

#include "protocol/v1/match.pb.h"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::protocol {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

// Keeps what one end sends.
struct Outbox final : Transport {
  void send(LinkId /*link*/, Channel channel, BytesView packet) override {
    EXPECT_LE(packet.size(), max_packet_bytes);
    (channel == Channel::reliable ? reliable : unreliable).emplace_back(packet);
  }
  std::size_t backlog(LinkId /*link*/) const override { return 0; }
  void close(LinkId /*link*/) override {}

  std::deque<Bytes> reliable;
  std::deque<Bytes> unreliable;
};

struct End {
  explicit End(Side side, std::optional<Fingerprint> pin = {})
      : link(TlsContext(side, identity), outbox, LinkId{1}, std::move(pin)) {}

  Result<> hear(End& other) {
    for (const Bytes& packet : std::exchange(other.outbox.reliable, {})) {
      if (auto received = link.receive_reliable(packet); !received) return received;
    }
    return {};
  }

  Identity identity = Identity::generate();
  Outbox outbox;
  SecureLink link;
};

class SecureLinks : public testing::Test {
 protected:
  void shake_hands() {
    must(server.hear(client));
    must(client.hear(server));
    must(server.hear(client));
  }

  End server{Side::server};
  End client{Side::client, server.identity.fingerprint()};
};

TEST_F(SecureLinks, BothEndsProveTheirKeysInThreeFlights) {
  shake_hands();
  EXPECT_TRUE(client.link.established() && server.link.established());
  EXPECT_EQ(client.link.peer(), server.identity.fingerprint());
  EXPECT_EQ(server.link.peer(), client.identity.fingerprint());
}

TEST_F(SecureLinks, ALongMessageCrossesInPacketsThatHideIt) {
  shake_hands();
  v1::Order order;
  order.set_payload(Bytes(15'000, 'x'));
  client.link.send_message(order);
  EXPECT_THAT(client.outbox.reliable, testing::Each(testing::Not(HasSubstr("xxxxxxxx"))));
  must(server.hear(client));
  EXPECT_EQ(must(server.link.messages().next<v1::Order>()).value().payload(), order.payload());
}

TEST_F(SecureLinks, ADatagramOpensOnlyAtTheOtherEndAndAfterTheHandshake) {
  must(server.hear(client));
  must(client.hear(server));
  client.link.send_datagram("early");
  const Bytes packet = client.outbox.unreliable.at(0);
  EXPECT_FALSE(server.link.open_datagram(packet));
  must(server.hear(client));
  EXPECT_FALSE(client.link.open_datagram(packet));
  EXPECT_EQ(server.link.open_datagram(packet).value(), "early");
}

TEST_F(SecureLinks, NothingIsSentBeforeTheHandshake) {
  server.link.send_plaintext("secret");
  server.link.send_datagram("secret");
  EXPECT_TRUE(server.outbox.reliable.empty() && server.outbox.unreliable.empty());
}

TEST_F(SecureLinks, AnImpostorIsRefusedBeforeItLearnsTheClientsKey) {
  End impostor(Side::server);
  must(impostor.hear(client));
  EXPECT_FALSE(client.hear(impostor));
  EXPECT_TRUE(client.link.pin_broken());
  EXPECT_FALSE(impostor.hear(client));
  EXPECT_FALSE(impostor.link.peer());
}

TEST_F(SecureLinks, AReplayedRecordBreaksTheLink) {
  shake_hands();
  client.link.send_plaintext("once");
  client.outbox.reliable.push_back(client.outbox.reliable.back());
  EXPECT_THAT(error_of(server.hear(client)), HasSubstr("TLS failed"));
}

TEST_F(SecureLinks, AnotherConnectionsHandshakeCannotBeReplayed) {
  End second(Side::server);
  must(second.link.receive_reliable(client.outbox.reliable.at(0)));
  must(server.hear(client));
  must(client.hear(server));
  EXPECT_FALSE(second.hear(client));
  EXPECT_FALSE(second.link.established());
}

TEST_F(SecureLinks, AHandshakeCannotGoOnForEver) {
  // The head of a record of 16,000 bytes.
  must(server.link.receive_reliable("\x16\x03\x01\x3E\x80"));
  EXPECT_THAT(error_of(server.link.receive_reliable(Bytes(max_handshake_bytes, 'x'))),
              HasSubstr("over the limit"));
}

TEST_F(SecureLinks, GarbageFailsTheHandshake) {
  EXPECT_THAT(error_of(server.link.receive_reliable(test::noise(100))), HasSubstr("TLS failed"));
}

}  // namespace
}  // namespace muster::protocol
