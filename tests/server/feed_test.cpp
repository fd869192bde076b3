#include "server/feed.hpp"

#include <gmock/gmock.h>

#include "protocol/v1/datagram.pb.h"

namespace muster::server {
namespace {

using namespace std::chrono_literals;

constexpr Instant start{1h};

v1::ClientDatagram report(std::uint32_t feed, Tick tick = 0) {
  v1::ClientDatagram datagram;
  datagram.set_feed_number(feed);
  datagram.set_tick(tick);
  return datagram;
}

TEST(Feed, HoldsFramesBackUntilItsOwnSnapshotIsLoaded) {
  Feed feed;
  feed.append("before");
  feed.begin(start, FeedId{2}, 0, {});
  feed.append("after");
  EXPECT_TRUE(feed.acknowledge(start, report(1)));
  EXPECT_THAT(feed.next_round(start), testing::IsEmpty());
  EXPECT_TRUE(feed.acknowledge(start, report(2)));
  EXPECT_EQ(feed.next_round(start).at(0).bytes, "after");
}

TEST(Feed, RepeatsRecordsOnlyOnceAcknowledgementsStop) {
  Feed feed;
  feed.begin(start, FeedId{1}, 0, {false, protocol::Viewpoint{}});
  EXPECT_TRUE(feed.acknowledge(start, report(1)));
  feed.append("one");
  EXPECT_EQ(feed.next_round(start).at(0).bytes, "one");
  EXPECT_FALSE(feed.has_round(start + 100ms));
  feed.append("two");
  EXPECT_EQ(feed.next_round(start + 100ms).at(0).bytes, "two");
  EXPECT_EQ(feed.next_round(start + 500ms).at(0).bytes, "onetwo");
}

TEST(Feed, SendsAgainJustTheRecordsThatAreMissing) {
  Feed feed;
  feed.begin(start, FeedId{1}, 0, {false, protocol::Viewpoint{}});
  EXPECT_TRUE(feed.acknowledge(start, report(1)));
  feed.append("abcdefghij");
  feed.next_round(start);
  protocol::StreamReceiver follower(100, 100);
  for (const protocol::Segment& arrived : {protocol::Segment{0, "a"}, {3, "de"}, {4, "ef"}, {7, "h"}})
    follower.receive(arrived);
  const protocol::Gaps gaps = follower.gaps();
  EXPECT_THAT(gaps, testing::ElementsAre(2, 3, 1, 1));

  v1::ClientDatagram datagram = report(1);
  datagram.set_frames_received(follower.received());
  datagram.mutable_gaps()->Add(gaps.begin(), gaps.end());
  // A gap beyond what was sent is no reason to read there.
  for (const std::uint32_t length : {0U, 2U, 4'000'000'000U, 1U}) datagram.add_gaps(length);
  EXPECT_TRUE(feed.acknowledge(start, datagram));
  EXPECT_THAT(feed.next_round(start),
              testing::ElementsAre(testing::FieldsAre(1, "bc"), testing::FieldsAre(6, "g")));
  EXPECT_FALSE(feed.has_round(start + 200ms));
}

TEST(Feed, ItsBacklogIsBoundedEvenWhileLoading) {
  Feed feed;
  feed.begin(start, FeedId{1}, 0, {});
  feed.append(Bytes(Feed::max_backlog_bytes(2), 'x'));
  EXPECT_FALSE(feed.too_far_behind(start, 1, 33ms, 2));
  feed.append("x");
  EXPECT_TRUE(feed.too_far_behind(start, 1, 33ms, 2));

  feed.cut_adrift();
  feed.append(Bytes(2 * Feed::max_backlog_bytes(2), 'x'));
  EXPECT_FALSE(feed.too_far_behind(start, 1, 33ms, 2));
}

TEST(Feed, ASlowDownloadGetsTimeToCatchUp) {
  Feed feed;
  feed.begin(start, FeedId{1}, 0, {});
  EXPECT_TRUE(feed.acknowledge(start + 60s, report(1)));
  EXPECT_FALSE(feed.too_far_behind(start + 69s, 690, 100ms, 2));
  EXPECT_TRUE(feed.too_far_behind(start + 71s, 710, 100ms, 2));
  EXPECT_TRUE(feed.acknowledge(start + 71s, report(1, 610)));
  EXPECT_FALSE(feed.too_far_behind(start + 71s, 710, 100ms, 2));
}

TEST(Feed, WantsAtMostOneSnapshotASecond) {
  Feed feed;
  EXPECT_TRUE(feed.wants_snapshot(start));
  feed.begin(start, FeedId{1}, 0, {});
  feed.cut_adrift();
  EXPECT_FALSE(feed.wants_snapshot(start + 999ms));
  EXPECT_TRUE(feed.wants_snapshot(start + 1s));
}

}  // namespace
}  // namespace muster::server
