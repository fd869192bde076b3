#include "protocol/repeating_stream.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include "protocol/limits.hpp"
#include "protocol/v1/match.pb.h"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::protocol {
namespace {

Bytes record_of(const Bytes& payload) {
  v1::Order order;
  order.set_payload(payload);
  return as_record(order);
}

// Loses, doubles and reorders.
template <class Packet>
class Line {
 public:
  Line(std::uint64_t seed, std::uint64_t loss_percent) : random_(seed), loss_percent_(loss_percent) {}

  void send(int round, const Packet& packet) {
    do {
      if (random_() % 100 >= loss_percent_)
        in_flight_.emplace(round + static_cast<int>(random_() % 8), packet);
    } while (random_() % 5 == 0);
  }

  std::optional<Packet> receive(int round) {
    if (in_flight_.empty() || in_flight_.begin()->first > round) return std::nullopt;
    return std::move(in_flight_.extract(in_flight_.begin()).mapped());
  }

 private:
  std::mt19937_64 random_;
  std::uint64_t loss_percent_;
  std::multimap<int, Packet> in_flight_;
};

void expect_to_carry_everything(std::uint64_t seed) {
  constexpr std::size_t window = 32 * kib;
  std::mt19937_64 random(seed);
  Line<std::pair<std::uint64_t, Bytes>> out(random(), seed % 80);
  Line<std::uint64_t> back(random(), seed % 80);
  StreamSender sender;
  StreamReceiver receiver(window, window / 2);
  std::vector<Bytes> sent;
  std::vector<Bytes> read;

  for (int round = 0; round < 20'000 && (read.size() < 60 || sender.unacknowledged_bytes() > 0); ++round) {
    while (sent.size() < 60 && random() % 2 == 0) {
      const std::size_t size = random() % (random() % 4 == 0 ? 10'000 : 30);
      sender.append(record_of(sent.emplace_back(test::noise(size, random()))));
    }
    for (const Segment& segment : sender.next_round()) {
      ASSERT_LE(segment.bytes.size(), max_segment_bytes);
      out.send(round, {segment.offset, Bytes(segment.bytes)});
    }
    while (const auto segment = out.receive(round)) receiver.receive({segment->first, segment->second});
    ASSERT_LE(receiver.records().unread_bytes(), window);
    // A reader who is slow at times, so that the window fills.
    while (round % 100 >= 50) {
      const auto order = test::must(receiver.records().next<v1::Order>());
      if (!order) break;
      read.push_back(order->payload());
    }
    back.send(round, receiver.received());
    while (const auto received = back.receive(round)) ASSERT_TRUE(sender.acknowledge(*received));
  }
  EXPECT_TRUE(read == sent);
  EXPECT_EQ(read.size(), 60);
  EXPECT_EQ(sender.unacknowledged_bytes(), 0);
}

TEST(RepeatingStream, CarriesEveryRecordOnceAndInOrderWhateverTheLineDoes) {
  for (std::uint64_t seed = 0; seed < 160; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    expect_to_carry_everything(seed);
  }
}

TEST(RepeatingStream, ALossCostsOneRound) {
  StreamSender sender;
  sender.append("lost ");
  EXPECT_EQ(sender.next_round().size(), 1);
  sender.append("next");
  EXPECT_THAT(sender.next_round(), testing::ElementsAre(testing::FieldsAre(0, "lost next")));
  EXPECT_TRUE(sender.acknowledge(5));
  EXPECT_THAT(sender.next_round(), testing::ElementsAre(testing::FieldsAre(5, "next")));
  EXPECT_FALSE(sender.acknowledge(10));
  EXPECT_TRUE(sender.acknowledge(9));
  EXPECT_THAT(sender.next_round(), testing::IsEmpty());
}

TEST(RepeatingStream, RoundsAndBytesInFlightAreCapped) {
  StreamSender sender;
  sender.append(Bytes(mib, 'x'));
  std::uint64_t furthest = 0;
  for (int round = 0; round < 100; ++round) {
    const std::vector<Segment> segments = sender.next_round();
    EXPECT_LE(segments.size(), StreamSender::max_fresh_segments + StreamSender::max_repeated_segments);
    for (const Segment& segment : segments)
      furthest = std::max(furthest, segment.offset + segment.bytes.size());
  }
  EXPECT_EQ(furthest, StreamSender::max_bytes_in_flight);
  EXPECT_EQ(sender.next_round().size(), StreamSender::max_repeated_segments);
}

TEST(RepeatingStream, TheReceiverKeepsNothingOutsideItsWindow) {
  StreamReceiver receiver(8, 8);
  receiver.receive({std::numeric_limits<std::uint64_t>::max(), "wraps"});
  receiver.receive({4, "56789"});
  receiver.receive({0, "1234"});
  EXPECT_EQ(receiver.received(), 4);
}

TEST(RepeatingStream, TheReceiverKeepsOnlySoManyEarlySegments) {
  StreamReceiver receiver(mib, mib);
  for (std::uint64_t offset = 1; offset < 1000; ++offset) receiver.receive({offset, "x"});
  receiver.receive({0, "x"});
  EXPECT_EQ(receiver.received(), 1 + StreamReceiver::max_early_segments);
}

}  // namespace
}  // namespace muster::protocol
