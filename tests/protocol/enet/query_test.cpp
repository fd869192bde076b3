#include "protocol/enet/query.hpp"

#include <array>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include <gmock/gmock.h>

#include "protocol/enet/datagram_shape.hpp"
#include "protocol/enet/host.hpp"
#include "protocol/enet/query_datagram.hpp"
#include "protocol/enet/query_desk.hpp"
#include "protocol/limits.hpp"
#include "tests/support/results.hpp"

namespace muster::protocol::enet {
namespace {

using namespace std::chrono_literals;
using test::must;

DescribeServer server_with_rooms(int count) {
  return [count](Instant) {
    v1::Directory directory;
    directory.mutable_server()->set_name("Club\x1B[2J");
    for (int room = 0; room < count; ++room) {
      directory.add_rooms()->set_name("room " + std::to_string(room));
      directory.mutable_rooms(room)->set_match_id(std::string(32, 'f'));
    }
    return directory;
  };
}

class QueriedHost final : private Endpoint {
 public:
  QueriedHost(const std::string& bind, int rooms) : host_(must(Host::listen({must(resolve({bind, 0}))}))) {
    host_->answer_queries(server_with_rooms(rooms));
    thread_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested(); host_->wait(5ms)) host_->service(read_clock(), *this);
    });
  }

  Address address() const { return host_->address(); }

 private:
  void on_connected(Instant /*now*/, LinkId /*link*/, std::string_view /*address*/) override {}
  void on_packet(Instant /*now*/, LinkId /*link*/, Channel /*channel*/, BytesView /*packet*/) override {}
  void on_lost(Instant /*now*/, LinkId /*link*/) override {}
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }

  std::unique_ptr<Host> host_;
  std::jthread thread_;
};

TEST(Query, HasTheDocumentedBytesAndIsNoEnetDatagram) {
  const Bytes query = encode(Query{0x0807060504030201, 0x0A09});
  EXPECT_EQ(query, Bytes("\xFF\xFF\xFF\xFFmqq1\1\2\3\4\5\6\7\10\11\12") + Bytes(1182, '\0'));
  EXPECT_FALSE(inspect(query));
  EXPECT_EQ(encode(QueryAnswer{{0x0807060504030201, 0x0A09}, 0x4241, 0x3837363534333231, {}}),
            "\xFF\xFF\xFF\xFFmqa1\1\2\3\4\5\6\7\10\11\12AB12345678");
}

TEST(QueryDesk, NeverAnswersWithMoreThanItWasSent) {
  QueryDesk desk(server_with_rooms(40));
  Instant now{};
  const Bytes query = encode(Query{}) + "more";
  for (std::size_t size = 0; size <= query.size(); ++size) {
    const auto answer = desk.answer(now += 1s, {}, BytesView(query).substr(0, size));
    // The header and this server's name take 40.
    ASSERT_EQ(answer.has_value(), size >= 40 && size <= max_udp_payload) << size;
    if (!answer) continue;
    EXPECT_LE(answer->size(), size);
    EXPECT_FALSE(desk.answer(now, {}, *answer));
  }
  EXPECT_TRUE(read_query_answer(*desk.answer(now, {}, encode(Query{0, 41})))->page.rooms().empty());
}

TEST(QueryDesk, LimitsEachAddressAndAllTogetherAndListsOnceForAFlood) {
  int listings = 0;
  QueryDesk desk([&](Instant) {
    ++listings;
    return v1::Directory{};
  });
  const Instant now = Instant{} + 1s;
  const Bytes query = encode(Query{});
  int answers = 0;
  for (std::uint16_t port = 0; port < 1000; ++port) answers += desk.answer(now, {7, port}, query) ? 1 : 0;
  EXPECT_EQ(answers, QueryDesk::rate_per_address.burst);
  for (std::uint32_t host = 0; host < 1000; ++host) answers += desk.answer(now, {host, 1}, query) ? 1 : 0;
  EXPECT_EQ(answers, QueryDesk::total_rate.burst);
  EXPECT_EQ(listings, 1);
  EXPECT_TRUE(desk.answer(now + 1s, {7, 1}, query));
}

TEST(Query, GathersEveryPageFromTheGamePort) {
  const QueriedHost host("127.0.0.1", 256);
  const FoundServer found = must(query_server(host.address(), 60s));
  EXPECT_TRUE(found.complete);
  EXPECT_EQ(found.address, host.address());
  EXPECT_EQ(found.directory.server().name(), "Club?[2J");
  ASSERT_EQ(found.directory.rooms_size(), 256);
  EXPECT_EQ(found.directory.rooms(255).name(), "room 255");
}

TEST(Query, FindsAServerByBroadcastAndListsItOnce) {
  const QueriedHost host("127.255.255.255", 2);
  const std::array twice{host.address(), host.address()};
  std::vector<FoundServer> found;
  for (Duration patience = 50ms; found.empty() && patience < 60s; patience *= 2) {
    found = must(find_servers(twice, patience));
  }
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(to_text(found[0].address), fmt::format("127.0.0.1:{}", host.address().port));
  EXPECT_EQ(found[0].directory.rooms_size(), 2);
}

TEST(Query, SaysWhenNothingAnswers) {
  const auto mute = must(Host::listen({must(resolve({"127.0.0.1", 0}))}));
  EXPECT_THAT(test::error_of(query_server(mute->address(), 20ms)),
              testing::HasSubstr("no answer from 127.0.0.1"));
}

}  // namespace
}  // namespace muster::protocol::enet
