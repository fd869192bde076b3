// Each test offends the server in one way, beside a match that must not notice.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/noise.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using protocol::Channel;
using protocol::Side;
using testing::HasSubstr;
using v1::Goodbye;

class BadInput : public testing::Test {
 protected:
  void SetUp() override {
    harness.open_room("arena", seats({"human", "toy"}));
    harness.open_room("waiting", seats({"human", "human"}));
    player = &harness.join_and_load({.name = "ann", .room = "arena", .computer = "toy"});
  }

  void TearDown() override {
    harness.run_for(1s);
    EXPECT_EQ(harness.server().client_count(), 1) << "the server still holds the offender";
    harness.server().stop(harness.now());
    harness.run_until_clients_finish();
    harness.expect_finished_in_step(*player, "arena");
    EXPECT_EQ(player->snapshots.size(), 1);
    EXPECT_EQ(harness.server().statistics().late_ticks, 0);
  }

  RawLink& greeted() {
    RawLink& link = harness.connect_raw();
    link.hello("eve");
    return link;
  }

  RawLink& joined(const std::string& room, v1::Join::Role role) {
    RawLink& link = greeted();
    link.join(room, role);
    harness.run_for(200ms);
    return link;
  }

  // Orders are read once a match is launched.
  RawLink& playing() {
    const std::string room = fmt::format("solo-{}", harness.server().room_count());
    harness.open_room(room, seats({"human"}));
    return joined(room, v1::Join::ROLE_PLAYER);
  }

  // A snapshot is sent only once the content has been asked for.
  RawLink& watching() {
    RawLink& link = joined("arena", v1::Join::ROLE_WATCHER);
    link.request_content({});
    harness.run_for(200ms);
    return link;
  }

  void expect_goodbye(const RawLink& link, Goodbye::Reason reason, const std::string& text) {
    harness.run_until([&] { return link.lost(); }, 100s);
    EXPECT_EQ(link.goodbye().reason(), reason);
    EXPECT_THAT(link.goodbye().text(), HasSubstr(text));
  }

  Harness harness;
  TestClient* player = nullptr;
};

TEST_F(BadInput, AnotherProtocolVersion) {
  RawLink& link = harness.connect_raw();
  link.hello("eve", 99);
  expect_goodbye(link, Goodbye::REASON_PROTOCOL_VERSION, "version 99 and the server version 1");
}

TEST_F(BadInput, AnotherGame) {
  const auto adjust = [](muster_config& config) { config.game = "chess"; };
  const TestClient& client = harness.join_and_finish({.name = "eve", .adjust = adjust});
  EXPECT_EQ(client.server_reason, Goodbye::REASON_OTHER_GAME);
  EXPECT_THAT(client.close_text, HasSubstr("plays chess and the server toy"));
}

TEST_F(BadInput, ANameWithAControlCharacter) {
  RawLink& link = harness.connect_raw();
  link.hello("eve\nevent=forged");
  expect_goodbye(link, Goodbye::REASON_BAD_REQUEST, "control character");
}

TEST_F(BadInput, MessagesOutOfOrder) {
  RawLink& rude = harness.connect_raw();
  rude.join("arena", v1::Join::ROLE_WATCHER);
  expect_goodbye(rude, Goodbye::REASON_BAD_MESSAGE, "must be Hello");

  RawLink& effusive = greeted();
  effusive.hello("eve");
  expect_goodbye(effusive, Goodbye::REASON_BAD_MESSAGE, "must be Hello");

  RawLink& greedy = joined("arena", v1::Join::ROLE_WATCHER);
  greedy.join("waiting", v1::Join::ROLE_WATCHER);
  expect_goodbye(greedy, Goodbye::REASON_BAD_MESSAGE, "one room only");
}

TEST_F(BadInput, AnUnknownRole) {
  expect_goodbye(joined("arena", static_cast<v1::Join::Role>(9)), Goodbye::REASON_BAD_REQUEST, "role");
}

TEST_F(BadInput, AnOversizedMessageIsRefusedOnItsLengthAlone) {
  RawLink& link = greeted();
  link.link().send_plaintext("\x81\x80\x04");
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "65537 bytes is over the limit");
}

TEST_F(BadInput, AMalformedMessage) {
  RawLink& link = greeted();
  link.link().send_plaintext("\x02\xFF\xFF");
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "not a valid muster.v1.ClientMessage");
}

TEST_F(BadInput, AMessageFromALaterReleaseIsPassedOver) {
  RawLink& link = greeted();
  link.link().send_plaintext("\x02\x78\x01");
  link.join("nowhere", v1::Join::ROLE_ANY);
  expect_goodbye(link, Goodbye::REASON_NO_SUCH_ROOM, "the server has: arena, waiting");
}

TEST_F(BadInput, GarbageInPlaceOfTls) {
  RawLink& link = greeted();
  link.send_bare(Channel::reliable, noise(500));
  harness.run_until([&] { return link.lost(); }, 1s);
  EXPECT_THAT(harness.log().lines("disconnected"), testing::ElementsAre(HasSubstr("TLS failed")));
}

TEST_F(BadInput, AMalformedDatagram) {
  RawLink& link = greeted();
  link.link().send_datagram("\xFF\xFF");
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "not a valid muster.v1.ClientDatagram");
}

TEST_F(BadInput, AReceiptForBulkNeverSent) {
  RawLink& link = greeted();
  v1::ClientMessage message;
  message.mutable_bulk_receipt()->set_bytes(1);
  link.link().send_message(message);
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "never sent");
}

TEST_F(BadInput, AnAcknowledgementOfFramesNeverSent) {
  RawLink& link = watching();
  v1::ClientDatagram datagram;
  datagram.set_feed_number(2);  // The player's snapshot was the first.
  datagram.set_frames_received(1'000'000);
  link.link().send_datagram(datagram.SerializeAsString());
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "frames that were never sent");
}

TEST_F(BadInput, AWatchersOrder) {
  RawLink& link = joined("arena", v1::Join::ROLE_WATCHER);
  link.send_order(1, "0 retreat");
  expect_goodbye(link, Goodbye::REASON_BAD_REQUEST, "a watcher cannot give orders");
}

TEST_F(BadInput, AGapInTheOrders) {
  RawLink& link = playing();
  link.send_order(1, "0");
  link.send_order(3, "0");
  expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "order 3 came where order 2 was due");
}

TEST_F(BadInput, AnOversizedOrMalformedOrder) {
  for (const auto& [bytes, text] :
       {std::pair{"\xFF\xFF\x7F", "over the limit"}, {"\x01\xFF", "not a valid"}}) {
    RawLink& link = playing();
    link.send_order_bytes(bytes);
    expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, text);
  }
}

TEST_F(BadInput, RandomBytesInsideTheEncryption) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    RawLink& link = greeted();
    link.join("arena", v1::Join::ROLE_WATCHER);
    const Bytes bytes = noise(seed % 12 + 1, seed);
    link.link().send_datagram(bytes);
    link.link().send_plaintext(static_cast<char>(bytes.size()) + bytes);
    link.link().send_plaintext("\x01\xFF");
    expect_goodbye(link, Goodbye::REASON_BAD_MESSAGE, "not a valid");
  }
}

TEST_F(BadInput, ForgedDatagramsAreNotHeldAgainstTheLink) {
  for (std::size_t size = 0; size < 200; ++size) {
    for (const Side to : {Side::server, Side::client}) {
      harness.network().inject(player->link, to, Channel::unreliable, noise(size, size));
    }
  }
  harness.run_for(100ms);
  EXPECT_EQ(harness.server().statistics().packets_forged, 200);
}

TEST_F(BadInput, ReplayedDatagramsAreCountedAndIgnored) {
  std::vector<Bytes> overheard;
  harness.network().tap = [&](LinkId, Side to, Channel channel, BytesView packet) {
    if (to == Side::server && channel == Channel::unreliable) overheard.emplace_back(packet);
  };
  harness.run_for(5s);
  harness.network().tap = nullptr;
  for (const Bytes& packet : overheard) {
    harness.network().inject(player->link, Side::server, Channel::unreliable, packet);
  }
  harness.run_for(100ms);
  EXPECT_GT(overheard.size(), 100);
  EXPECT_EQ(harness.server().statistics().packets_replayed, overheard.size());
}

TEST_F(BadInput, DesyncReportsCountOnceASnapshot) {
  RawLink& link = watching();
  v1::ClientMessage message;
  message.mutable_desync()->set_feed_number(2);
  for (int count = 0; count < 100; ++count) link.link().send_message(message);
  harness.run_for(200ms);
  EXPECT_EQ(harness.log().lines("desync").size(), 1);
  harness.network().cut(link.link().id());
}

TEST_F(BadInput, NeverJoining) {
  const Instant since = harness.now();
  expect_goodbye(greeted(), Goodbye::REASON_TIMED_OUT, "no room was joined within 20 s");
  EXPECT_NEAR(in_seconds(harness.now() - since), 20, 0.2);
}

TEST_F(BadInput, FallingSilent) {
  const Instant since = harness.now();
  expect_goodbye(joined("arena", v1::Join::ROLE_WATCHER), Goodbye::REASON_TIMED_OUT, "silent for 90 s");
  EXPECT_NEAR(in_seconds(harness.now() - since), 90, 0.2);
}

}  // namespace
}  // namespace muster::test
