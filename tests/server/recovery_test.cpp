// A server that is stopped or killed, and started again.
#include <filesystem>

#include <gmock/gmock.h>

#include "replay/reader.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace fs = std::filesystem;

class Recovery : public testing::Test {
 protected:
  void begin(Tick ticks = 1500, std::uint32_t watcher_delay_s = 0) {
    v1::MatchSettings settings = seats({"human", "human", "toy"});
    settings.set_watcher_delay_s(watcher_delay_s);
    harness.open_room("arena", settings, ticks);
    ann = &harness.join({.name = "ann", .computer = "toy"});
    bob = &harness.join_and_load({.name = "bob", .feed = MUSTER_FEED_RECORDS, .keeps_key = true});
  }

  void run_to(Tick tick) {
    harness.run_until([&] { return ann->report().tick >= tick; });
  }

  // Returns the match.
  RecordedMatch expect_a_whole_match() {
    harness.run_until_clients_finish();
    for (const TestClient* player : {ann, bob}) harness.expect_finished_in_step(*player, "arena");
    RecordedMatch match = harness.replay_of("arena");
    const std::vector<Bytes> orders = match.payloads_of(0);
    EXPECT_EQ(orders.size(), ann->report().orders_sent);
    for (std::uint32_t index = 0; index < orders.size(); ++index)
      EXPECT_EQ(orders[index], toy_order(0, index + 1));
    harness.run_for(31s);
    EXPECT_THAT(files_in("running"), IsEmpty());
    EXPECT_EQ(files_in("replays").size(), 1);
    return match;
  }

  std::vector<fs::path> files_in(const std::string& folder) const {
    return {fs::directory_iterator(harness.files().path("server/" + folder)), {}};
  }

  Harness harness{{.faults = {.delay = 30ms}, .resumes = true}};
  TestClient* ann = nullptr;
  TestClient* bob = nullptr;
};

TEST_F(Recovery, AfterAKillPlayGoesOnWithinFiveSecondsFromTheLastChunk) {
  begin();
  const TestClient& watcher =
      harness.join_and_load({.name = "cat", .feed = MUSTER_FEED_LOCKSTEP_WITH_ROUNDS});
  run_to(700);
  harness.restart_server();
  harness.run_until([&] { return ann->report().tick > 710; }, 5s);

  EXPECT_EQ(ann->snapshots.back(), 690);
  EXPECT_EQ(ann->snapshot_causes.back(), MUSTER_SNAPSHOT_SERVER_RESTARTED);
  const RecordedMatch match = expect_a_whole_match();
  harness.expect_finished_in_step(watcher, "arena");
  EXPECT_THAT(match.seat_news(), IsEmpty());
  EXPECT_EQ(ann->report().desyncs, 0);
  // The computer goes on from what it had in mind at the last checkpoint, rather than from nothing.
  EXPECT_EQ(std::ranges::count(match.payloads_of(2), toy_order(2, 150)), 1);
  EXPECT_GT(match.payloads_of(2).size(), 370);
}

TEST_F(Recovery, AfterAStopNoTickIsLost) {
  begin();
  run_to(100);
  harness.server().stop(harness.now());
  harness.run_until([&] { return harness.server().stopped(); }, 3s);
  harness.kill_server();
  harness.run_for(60s);
  const Tick seen = ann->report().tick;
  harness.restart_server();
  const std::vector<Bytes> computers = expect_a_whole_match().payloads_of(2);
  EXPECT_GE(ann->snapshots.back(), seen);
  EXPECT_EQ(computers.back(), toy_order(2, static_cast<std::uint32_t>(computers.size())));
}

TEST_F(Recovery, AfterAPowerCutClientsResendAllThatTheDiskLacks) {
  begin();
  run_to(1150);
  harness.kill_server();
  harness.lose_unsynced_bytes("arena", 100);
  harness.restart_server();
  expect_a_whole_match();
  EXPECT_LT(ann->snapshots.back(), 700);
}

TEST_F(Recovery, AnOrderThatNamesAUnitOfTheLostTicksIsRefusedWithNotice) {
  begin();
  run_to(100);
  must(bob->peer->submit("1 to the unit born @80"));
  must(bob->peer->submit("1 to the unit born @95"));
  must(bob->peer->submit("1 to nobody"));
  harness.restart_server();
  run_to(200);
  must(bob->peer->submit("1 to the next unit born @95"));
  EXPECT_THAT(expect_a_whole_match().payloads_of(1),
              ElementsAre("1 to the unit born @80", "1 to nobody", "1 to the next unit born @95"));
  EXPECT_THAT(bob->refusals, ElementsAre(testing::Pair(2, HasSubstr("restart"))));
}

TEST_F(Recovery, SeatsStayWithTheirKeysAndTheClockWaitsThreeSecondsForTheAbsent) {
  begin();
  run_to(100);
  harness.kill(*bob);
  harness.restart_server();
  harness.run_until([&] { return ann->report().tick > 110; }, 4s);
  EXPECT_EQ(harness.join_and_finish({.name = "eve", .role = MUSTER_ROLE_PLAYER}).server_reason,
            v1::Goodbye::REASON_NO_SEAT);
  bob = &harness.join_and_load({.name = "bob", .keeps_key = true});
  EXPECT_EQ(bob->report().seat, Seat{1});
  expect_a_whole_match();
}

TEST_F(Recovery, AStandInKeepsItsSeatAcrossARestart) {
  begin(1800);
  run_to(30);
  harness.kill(*bob);
  run_to(1000);
  harness.restart_server();
  run_to(1300);
  bob = &harness.join_and_load({.name = "bob", .keeps_key = true});
  const RecordedMatch match = expect_a_whole_match();
  EXPECT_EQ(match.seat_news().size(), 3);
  const auto stood_in = [](const v1::Frame& frame) {
    return std::ranges::count(frame.orders(), 0U, &v1::Order::sequence) > 0;
  };
  EXPECT_TRUE(std::any_of(&match.frames[1100], &match.frames[1110], stood_in));
}

TEST_F(Recovery, WorksAtEveryMomentOfAShortMatch) {
  for (Duration moment = 10ms; moment < 900ms; moment += 7ms) {
    SCOPED_TRACE(moment.count());
    Harness own({.toy = {.decided_at = 20}, .resumes = true});
    const TestClient& player = own.join({.name = "ann", .create = {"human", "toy"}, .computer = "toy"});
    own.run_for(moment);
    if (!player.report().seat) continue;
    own.restart_server();
    own.run_until_clients_finish();
    own.expect_finished_in_step(player, "ann");
  }
}

TEST_F(Recovery, DelayedWatchersStayAsFarBehind) {
  begin(2400, 30);
  const TestClient& watcher = harness.join({.name = "cat"});
  run_to(1500);
  harness.restart_server();
  run_to(1800);
  EXPECT_NEAR(ann->report().tick - watcher.report().tick, 900, 5);
  expect_a_whole_match();
  harness.expect_finished_in_step(watcher, "arena");
}

TEST_F(Recovery, AMatchThatANewReleaseCannotSimulateIsClosedWithItsReplayWhole) {
  begin();
  run_to(100);
  const ToyGame next_release({.version = 2});
  harness.restart_server(&next_release);
  harness.run_until_clients_finish();
  EXPECT_THAT(ann->close_text, HasSubstr("cannot resume the match: the match has another rules version"));
  EXPECT_THAT(files_in("running"), IsEmpty());

  EXPECT_EQ(harness.replay_of("arena").frames.size(), 90);
  replay::Reader reader = must(replay::Reader::open(harness.replay_path("arena")));
  while (must(reader.next_frame()) != nullptr) {
  }
  EXPECT_EQ(reader.ending().value().reason(), v1::Ending::REASON_NOT_RESUMABLE);
  harness.kill_server();
}

TEST_F(Recovery, AMatchThatNeverGetsFurtherIsGivenUpAtTheSixthStart) {
  begin();
  run_to(100);
  for (int start = 1; start <= 6; ++start) {
    EXPECT_THAT(harness.log().lines("match_not_resumed"), IsEmpty());
    harness.restart_server();
    harness.run_for(10ms);
  }
  EXPECT_THAT(harness.log().lines("match_not_resumed"), ElementsAre(HasSubstr("resumed 5 times at tick 90")));
}

TEST_F(Recovery, InACrashLoopMatchesTakeTurnsSoThatOnlyOneIsBlamed) {
  begin();
  harness.open_room("other", seats({"toy", "toy"}));
  run_to(100);
  for (int start = 1; start <= 6; ++start) {
    harness.restart_server();
    harness.run_for(10ms);
  }
  harness.run_for(10s);
  EXPECT_EQ(harness.log().lines("match_not_resumed").size(), 1);
  EXPECT_GT(harness.server().statistics().ticks, 30);
}

TEST_F(Recovery, ARoomThatWasWaitingIsMadeAgainThoughAGuestIsBackFirst) {
  TestClient& creator = harness.join({.name = "ann", .create = {"human", "human", "human"}});
  harness.run_for(1s);
  const TestClient& guest = harness.join({.name = "bob"});
  harness.run_for(1s);
  harness.server().stop(harness.now());
  harness.run_for(1s);
  creator.station.offline_until = harness.now() + 3s;
  harness.restart_server();
  harness.run_for(6s);
  harness.join_and_load({.name = "cat"});
  harness.run_for(1s);
  EXPECT_GT(guest.report().tick, 0);
  EXPECT_GT(creator.report().tick, 0);
}

TEST_F(Recovery, TheSidecarIsPrivateAndTheReplayHoldsNoKey) {
  begin();
  run_to(30);
  const fs::path sidecar = files_in("running").at(0);
  EXPECT_EQ(fs::status(sidecar).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::string key =
      must(protocol::Identity::load_or_create(harness.files().path("client-bob/player-key.pem")))
          .fingerprint()
          .hex();
  EXPECT_THAT(harness.files().read("server/running/" + sidecar.filename().string()), HasSubstr(key));
  EXPECT_THAT(must(replay::Reader::open(harness.replay_path("arena"))).header().SerializeAsString(),
              testing::Not(HasSubstr(key)));
}

TEST_F(Recovery, ADamagedSidecarIsSetAsideAndNothingElseIsTouched) {
  begin();
  run_to(100);
  harness.kill_server();
  const fs::path sidecar = files_in("running").at(0);
  fs::resize_file(sidecar, 30);
  harness.restart_server();
  harness.run_until_clients_finish();
  EXPECT_THAT(harness.log().lines("match_not_resumed"), ElementsAre(HasSubstr("is damaged")));
  EXPECT_THAT(files_in("running"), ElementsAre(sidecar.string() + ".failed"));
  EXPECT_THAT(ann->close_text, HasSubstr("no longer on the server"));
  EXPECT_EQ(harness.replay_of("arena").frames.size(), 90);
}

TEST_F(Recovery, ADataDirectoryOfFormatOneResumes) {
  fs::copy(fixture("data-directory-1"), harness.files().path("server"), fs::copy_options::recursive);
  fs::copy(fixture("data-directory-1/bob"), harness.files().path("client-bob"));
  harness.restart_server();
  const TestClient& player = harness.join_and_finish({.name = "bob", .keeps_key = true});
  EXPECT_EQ(player.report().seat, Seat{1});
  EXPECT_EQ(player.report().first_tick, 90);
  harness.expect_finished_in_step(player, "arena");
}

}  // namespace
}  // namespace muster::test
