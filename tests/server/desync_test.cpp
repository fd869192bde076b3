// Clients whose state is wrong: who is named, who is repaired, and what the report says.
#include <filesystem>

#include <gmock/gmock.h>

#include "client-lib/client.hpp"
#include "games/frontline/game.hpp"
#include "replay/desync_report.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<v1::DesyncReport> reports_of(const Harness& harness) {
  std::vector<v1::DesyncReport> reports;
  std::error_code absent;
  for (const auto& entry :
       std::filesystem::directory_iterator(harness.files().path("server/desyncs"), absent))
    reports.push_back(must(replay::read_desync_report(entry.path())));
  return reports;
}

TEST(Desync, ExactlyThoseWhoAreWrongAreNamedAndRepairedEvenInAMajority) {
  Harness harness({.toy = {.decided_at = 300}});
  harness.open_room("arena", seats({"human", "human", "human"}));
  const std::array clients{&harness.join({.name = "ann", .computer = "toy", .corrupt_at = 200}),
                           &harness.join({.name = "bob", .computer = "toy", .corrupt_at = 200}),
                           &harness.join({.name = "cat", .computer = "toy"}),
                           &harness.join({.name = "dan", .role = MUSTER_ROLE_WATCHER, .corrupt_at = 100})};
  harness.run_until_clients_finish();

  std::vector<std::string> named;
  for (const v1::DesyncReport& report : reports_of(harness))
    named.push_back(fmt::format("{} at {}", report.name(), report.first_bad_tick()));
  EXPECT_THAT(named, testing::UnorderedElementsAre("dan at 100", "ann at 200", "bob at 200"));
  for (const TestClient* client : clients) {
    harness.expect_finished_in_step(*client, "arena");
    EXPECT_EQ(client->report().ended.value().winner, 0);
    EXPECT_EQ(client->report().repairs, client == clients[2] ? 0 : 1);
  }
  EXPECT_EQ(clients[0]->snapshot_causes.back(), MUSTER_SNAPSHOT_REPAIR);
}

TEST(Desync, TheReportOfALaggingClientNamesTheTickTheUnitAndTheField) {
  const frontline::Frontline game;
  Harness harness({.game = &game});
  harness.open_room("arena", seats({"human", "builtin"}), 900);
  TestClient& player = harness.join_and_load({.name = "ann", .computer = "builtin", .corrupt_at = 590});
  player.station.faults = {.delay = 1s};
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");

  const v1::DesyncReport report = reports_of(harness).at(0);
  EXPECT_EQ(report.first_bad_tick(), 590);
  EXPECT_EQ(report.seat(), 0);
  EXPECT_EQ(report.server_checksum(), harness.replay_of("arena").frames.at(589).checksum());
  EXPECT_THAT(
      report.differences(),
      ElementsAre(testing::MatchesRegex(R"(units\[handle [0-9]+\]\.health: [0-9]+ here, [0-9]+ there)")));
}

TEST(Desync, AWrongViewGetsAFreshKeyframeAndNoReport) {
  Harness harness;
  harness.open_room("arena", seats({"toy", "toy"}), 300);
  const TestClient& other = harness.join({.name = "bob", .feed = MUSTER_FEED_RECORDS});
  const TestClient& watcher = harness.join({.name = "cat", .corrupt_at = 100, .feed = MUSTER_FEED_RECORDS});
  harness.run_until_clients_finish();
  EXPECT_THAT(watcher.snapshot_causes, ElementsAre(MUSTER_SNAPSHOT_FIRST, MUSTER_SNAPSHOT_REPAIR));
  EXPECT_EQ(watcher.report().first_desync_tick, 102);
  EXPECT_EQ(other.snapshots.size(), 1);
  EXPECT_EQ(watcher.report().view_checksum, harness.replay_of("arena").checksum);
  EXPECT_THAT(reports_of(harness), IsEmpty());
}

// A caller of the C interface whose checksums trail its frames by 90 s.
class LateChecksums : public testing::Test {
 protected:
  static constexpr Tick lateness = 90 * 30;

  void follow(std::optional<Tick> wrong_at) {
    harness.open_room("arena", seats({"toy", "toy"}), lateness + 300);
    TestClient& client = harness.join({.name = "cat"});
    client.frozen = true;  // The test polls it in the peer's place.
    std::map<Tick, std::uint64_t> checksums;
    for (bool ended = false; !ended; harness.run_for(20ms)) {
      for (const muster_event* event = nullptr;
           !ended && muster_client_poll(client.handle, 0, &event) == MUSTER_OK;) {
        ended = event->type == MUSTER_EVENT_ENDED;
        ASSERT_NE(event->type, MUSTER_EVENT_CLOSED);
        if (event->type == MUSTER_EVENT_SNAPSHOT) causes.push_back(event->as.snapshot.cause);
        if (event->type == MUSTER_EVENT_DESYNC) muster_client_report_state(client.handle, "x", 1);
        if (event->type != MUSTER_EVENT_FRAME) continue;
        const Tick tick = event->as.frame.tick;
        checksums[tick] = event->as.frame.checksum + (tick == wrong_at ? 1 : 0);
        if (const auto due = checksums.find(tick - lateness); due != checksums.end()) {
          ASSERT_EQ(muster_client_report_checksum(client.handle, due->first, due->second), MUSTER_OK);
        }
      }
    }
  }

  Harness harness;
  std::vector<std::int32_t> causes;
};

TEST_F(LateChecksums, AreNoReasonForAKickOrASnapshot) {
  follow({});
  EXPECT_THAT(causes, ElementsAre(MUSTER_SNAPSHOT_FIRST));
}

TEST_F(LateChecksums, StillFindTheFirstBadTick) {
  follow(100);
  EXPECT_THAT(causes, ElementsAre(MUSTER_SNAPSHOT_FIRST, MUSTER_SNAPSHOT_REPAIR));
  const v1::DesyncReport report = reports_of(harness).at(0);
  EXPECT_EQ(report.first_bad_tick(), 100);
  EXPECT_EQ(report.compared_tick(), 100 + lateness);
}

TEST(Desync, LateWrongAndDifferentContentAreToldApart) {
  Harness harness;
  const ToyGame modded({.local_changes = 1});
  harness.open_room("arena", seats({"toy", "toy"}), 900);
  TestClient& late = harness.join_and_load({.name = "late"});
  const TestClient& wrong = harness.join({.name = "wrong", .corrupt_at = 50});
  const TestClient& different = harness.join({.name = "different", .game = &modded});
  late.busy_until = harness.now() + 20s;
  harness.run_until_clients_finish();

  EXPECT_EQ(late.snapshot_causes.back(), MUSTER_SNAPSHOT_BEHIND);
  EXPECT_THAT(harness.log().lines("fell_behind"), ElementsAre(HasSubstr("name=late")));
  EXPECT_EQ(wrong.snapshot_causes.back(), MUSTER_SNAPSHOT_REPAIR);
  EXPECT_THAT(harness.log().lines("desync"), ElementsAre(HasSubstr("name=wrong")));
  EXPECT_EQ(different.close_reason, MUSTER_CLOSE_DIFFERENT_CONTENT);
  EXPECT_THAT(different.close_text, HasSubstr("content differs"));
  EXPECT_THAT(harness.log().lines("disconnected"),
              testing::Contains(testing::AllOf(HasSubstr("name=different"), HasSubstr("content differs"))));
}

TEST(Desync, OneKeyCannotFillTheDiskWithReports) {
  Harness harness;
  harness.open_room("arena", seats({"toy", "toy"}));
  for (int visit = 0; visit < 6; ++visit) {
    const Tick corrupt_at = static_cast<Tick>(harness.server().statistics().ticks) + 20;
    const TestClient& client = harness.join_and_finish(
        {.name = "eve", .follow_ticks = 90, .corrupt_at = corrupt_at, .keeps_key = true});
    EXPECT_EQ(client.report().repairs, 1);
  }
  EXPECT_EQ(reports_of(harness).size(), server::ReportAllowance::max_reports_per_key);
}

TEST(Desync, AStateThatWasNotAskedForIsRefused) {
  Harness harness;
  harness.open_room("arena", seats({"toy", "toy"}));
  RawLink& link = harness.connect_raw();
  link.hello("eve");
  v1::ClientMessage message;
  message.mutable_bulk_chunk()->set_last(true);
  link.link().send_message(message);
  harness.run_until([&] { return link.lost(); });
  EXPECT_THAT(link.goodbye().text(), HasSubstr("no state was asked for"));
}

}  // namespace
}  // namespace muster::test
