#include "tests/client-lib/hostile_server.hpp"

#include <gmock/gmock.h>

#include "tests/support/noise.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

TEST_F(HostileServer, ItsWordsCannotDriveTheTerminal) {
  v1::ServerMessage message;
  message.mutable_goodbye()->set_text("\x1B[2Jbye");
  server.link().send_message(message);
  EXPECT_EQ(failure(), "?[2Jbye");
}

TEST_F(HostileServer, AnOversizedMessage) {
  server.link().send_plaintext("\xFF\xFF\x7F");
  EXPECT_THAT(failure(), HasSubstr("over the limit"));
}

TEST_F(HostileServer, JoinedAgainAfterTheLaunch) {
  send_joined(1);
  start_match();
  EXPECT_EQ(peer->report().seat, Seat{0});
  send_joined();
  EXPECT_THAT(failure(), HasSubstr("Joined is out of place"));
}

TEST_F(HostileServer, AnotherFeedRightBehindTheLaunch) {
  v1::ServerMessage on_records;
  on_records.mutable_joined()->set_feed(v1::FEED_RECORDS);
  server.link().send_message(on_records);
  send_launch();
  send_joined();
  send_snapshot();
  settle();
  send_frames(frame_with_order(0, 1));
  EXPECT_THAT(failure(), HasSubstr("Joined is out of place"));
}

TEST_F(HostileServer, ASeatThatTheLaunchLacks) {
  send_joined(1);
  send_launch();
  EXPECT_THAT(failure(), HasSubstr("lacks this seat"));
}

TEST_F(HostileServer, ASecondLaunch) {
  start_match();
  send_launch();
  EXPECT_THAT(failure(), HasSubstr("a launch is out of place"));
}

TEST_F(HostileServer, ALaunchOfAnotherGame) {
  launch.set_game("chess");
  send_joined();
  send_launch();
  EXPECT_THAT(failure(), HasSubstr("another game"));
}

TEST_F(HostileServer, ContentWithAnotherDigest) {
  offer_file();
  send_content("holes");
  EXPECT_THAT(failure(), HasSubstr("map does not have the size and digest"));
}

TEST_F(HostileServer, ContentThatWasNotAskedFor) {
  offer_file();
  send_content("hills");
  EXPECT_EQ(failure(), "(no failure)");
  send_content("hills");
  EXPECT_THAT(failure(), HasSubstr("not asked for"));
}

TEST_F(HostileServer, ContentListedWithoutADigest) {
  offer_file([](v1::LaunchOffer& offer) { offer.mutable_files(0)->set_sha256("short"); });
  EXPECT_THAT(failure(), HasSubstr("without a SHA-256"));
}

TEST_F(HostileServer, ContentThatIsNotListed) {
  offer_file([](v1::LaunchOffer& offer) { offer.mutable_launch()->add_content(); });
  EXPECT_THAT(failure(), HasSubstr("does not list"));
}

TEST_F(HostileServer, ContentThatIsTooLarge) {
  offer_file(
      [](v1::LaunchOffer& offer) { offer.mutable_files(0)->set_size(protocol::max_content_bytes + 1); });
  EXPECT_THAT(failure(), HasSubstr("content is over the limit"));
}

TEST_F(HostileServer, ContentInTooManyFiles) {
  offer_file([](v1::LaunchOffer& offer) {
    for (std::size_t count = 0; count < protocol::max_content_files; ++count) offer.add_files();
  });
  EXPECT_THAT(failure(), HasSubstr("over the limit of 256 files"));
}

TEST_F(HostileServer, ASnapshotBeforeTheContent) {
  offer_file();
  send_snapshot();
  EXPECT_THAT(failure(), HasSubstr("before the launch"));
}

TEST_F(HostileServer, ASnapshotBeforeTheLaunch) {
  send_joined();
  send_snapshot();
  EXPECT_THAT(failure(), HasSubstr("before the launch"));
}

TEST_F(HostileServer, ASnapshotWithTooFewSeats) {
  start_match();
  send_snapshot([](v1::Snapshot& snapshot) { snapshot.clear_last_orders(); });
  EXPECT_THAT(failure(), HasSubstr("does not fit the launch"));
}

TEST_F(HostileServer, ASnapshotWithAFalseChecksum) {
  start_match();
  send_snapshot([](v1::Snapshot& snapshot) { snapshot.set_checksum(1); });
  EXPECT_THAT(failure(), HasSubstr("does not have the checksum"));
}

TEST_F(HostileServer, BulkThatIsNotZstd) {
  send_joined();
  send_packed(noise(100));
  EXPECT_THAT(failure(), HasSubstr("not a zstd frame"));
}

TEST_F(HostileServer, BulkThatPilesUp) {
  send_joined();
  for (int count = 0; count < 20; ++count) send_packed(*protocol::pack({}));
  EXPECT_THAT(failure(), HasSubstr("piling up"));
}

TEST_F(HostileServer, AnOrderOfAnUnknownSeat) {
  start_match();
  send_frames(frame_with_order(1, 1));
  EXPECT_THAT(failure(), HasSubstr("unknown seat 1"));
}

TEST_F(HostileServer, AnOrderOutOfSequence) {
  start_match();
  send_frames(frame_with_order(0, 2));
  EXPECT_THAT(failure(), HasSubstr("order 2 of seat 0 where 1 was due"));
}

TEST_F(HostileServer, AnUpdateOnTheLockstepFeed) {
  start_match();
  v1::FeedItem item;
  item.mutable_update()->set_tick(1);
  send_frames(protocol::as_record(item));
  EXPECT_THAT(failure(), HasSubstr("an update came on the lockstep feed"));
}

TEST_F(HostileServer, NewsOfAnUnknownSeat) {
  start_match();
  v1::FeedItem item;
  item.mutable_frame()->add_presence_changes()->set_seat(7);
  send_frames(protocol::as_record(item));
  EXPECT_THAT(failure(), HasSubstr("unknown seat 7"));
}

TEST_F(HostileServer, AReceiptForAStateNeverSent) {
  v1::ServerMessage message;
  message.mutable_bulk_receipt()->set_bytes(1);
  server.link().send_message(message);
  EXPECT_THAT(failure(), HasSubstr("never sent"));
}

TEST_F(HostileServer, AnOversizedFrame) {
  start_match();
  send_frames("\xFF\xFF\xFF\x7F");
  EXPECT_THAT(failure(), HasSubstr("over the limit"));
}

TEST_F(HostileServer, AMalformedDatagram) {
  server.link().send_datagram("\xFF");
  EXPECT_THAT(failure(), HasSubstr("not a valid muster.v1.ServerDatagram"));
}

TEST_F(HostileServer, AnAcknowledgementOfOrdersNeverSent) {
  v1::ServerDatagram datagram;
  datagram.set_orders_received(1);
  server.link().send_datagram(datagram.SerializeAsString());
  EXPECT_THAT(failure(), HasSubstr("never sent"));
}

TEST_F(HostileServer, WhatIsStaleOrFromALaterReleaseIsPassedOver) {
  start_match();
  send_frames("\xFF\xFF\xFF\x7F", 2);
  server.link().send_plaintext("\x02\x78\x01");
  send_packed(*protocol::pack({}));
  EXPECT_EQ(failure(), "(no failure)");
}

}  // namespace
}  // namespace muster::test
