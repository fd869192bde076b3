// Rooms with a mission, and what players bring to their seats.
#include <filesystem>

#include "tests/lobby/mission_rig.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Missions : public MissionRig {
 protected:
  TestClient& host(const char* mission, std::size_t humans, const Visit& visit = {}) {
    muster_match match{};
    match.mission = mission;
    match.humans = humans;
    return create("ann", match, visit);
  }

  static Visit bringing(std::string_view data) {
    return {.adjust = [data](muster_config& config) {
      config.seat_data = data.data();
      config.seat_data_size = data.size();
    }};
  }

  static v1::LobbyRequest load(const Bytes& data, std::optional<std::uint32_t> seat = {}) {
    return ask::of([&](auto& r) {
      r.mutable_choose()->set_data(data);
      if (seat) r.mutable_choose()->set_seat(*seat);
    });
  }

  // As "name=data" for each seat.
  static std::vector<std::string> seating(const v1::MatchSettings& settings) {
    std::vector<std::string> shown;
    for (const v1::SeatSettings& seat : settings.seats()) shown.push_back(seat.name() + "=" + seat.data());
    return shown;
  }
};

TEST_F(Missions, TheSidesAreNobodysToTakeOrChange) {
  const TestClient& ann = host("raid", 2);
  EXPECT_EQ(room(ann).briefing(), "about raid");
  EXPECT_THAT(refusal(ann, ask::sit(2)), HasSubstr("not open"));
  EXPECT_THAT(refusal(ann, load("gun", 2)), HasSubstr("mission's own sides"));
  EXPECT_THAT(refusal(ann, ask::of([](auto& r) { r.mutable_choose()->set_team(1); })),
              HasSubstr("a mission sets"));
  v1::MatchSettings sent_back = room(ann).settings();
  sent_back.mutable_seats(2)->set_team(0);
  sent_back.add_seats()->set_player("human");
  grant(ann, ask::match(sent_back));
  EXPECT_THAT(seating(room(ann).settings()), ElementsAre("ann=", "=", "=", "Raiders="));
  EXPECT_EQ(room(ann).settings().seats(3).team(), 1);
  const v1::RoomSummary summary = answer(ann, ask::list()).directory().rooms(0);
  EXPECT_EQ(summary.mission(), "raid");
  EXPECT_EQ(summary.seats(), 3);
}

TEST_F(Missions, TheOwnerStartsWithTheFriendsWhoCame) {
  const TestClient& ann = host("raid", 4, bringing("tank"));
  const TestClient& bob = enter("bob", bringing("walker"));
  grant(ann, ask::sit(3));
  grant(ann, ask::ready());
  grant(bob, ask::ready());
  EXPECT_EQ(room(ann).phase(), v1::PHASE_SETUP);
  grant(ann, ask::start());
  EXPECT_EQ(room(ann).settings().seats_size(), 5);
  await(ann, v1::PHASE_OVER);
  harness().run_for(200ms);
  EXPECT_THAT(seating(harness().replay_of("arena").launch.settings()),
              ElementsAre("bob=walker", "ann=tank", "Raiders="));
  EXPECT_EQ(ann.report().seat, Seat{1});
  harness().expect_finished_in_step(bob, "arena");
}

TEST_F(Missions, AStartThatTheGameRefusesLeavesTheRoomAsItWas) {
  const TestClient& ann = host("pair", 2);
  grant(ann, ask::start());
  harness().run_for(4s);
  EXPECT_EQ(room(ann).phase(), v1::PHASE_SETUP);
  EXPECT_THAT(ann.chat, ElementsAre(HasSubstr("it takes two")));
  EXPECT_EQ(room(ann).settings().seats_size(), 3);
}

TEST_F(Missions, DataFollowsItsPlayerAndIsNobodyElsesToChange) {
  const TestClient& ann = host("raid", 3);
  const TestClient& bob = enter("bob", bringing("walker"));
  grant(bob, ask::ready());
  grant(ann, load("tank"));
  EXPECT_TRUE(member(ann, "bob").ready());
  EXPECT_THAT(refusal(ann, load("junk")), HasSubstr("that is junk"));
  EXPECT_THAT(refusal(ann, load(Bytes(1025, 'x'))), HasSubstr("at most 1024"));
  EXPECT_THAT(refusal(ann, load("stick", 1)), HasSubstr("only its player"));
  v1::MatchSettings meddling = room(ann).settings();
  meddling.mutable_seats(1)->set_data("stick");
  grant(ann, ask::match(meddling));
  grant(bob, ask::watch());
  EXPECT_THAT(seating(room(ann).settings()), ElementsAre("ann=tank", "=", "=", "Raiders="));
  grant(bob, ask::sit(2));
  EXPECT_THAT(seating(room(ann).settings()), ElementsAre("ann=tank", "=", "bob=walker", "Raiders="));

  const TestClient& eve = enter("eve", bringing("junk"));
  harness().run_for(200ms);
  EXPECT_THAT(eve.close_text, HasSubstr("that is junk"));
  v1::MatchSettings other = room(ann).settings();
  other.set_mission("siege");
  grant(ann, ask::match(other));
  EXPECT_THAT(seating(room(ann).settings()), ElementsAre("ann=", "=", "bob=", "Raiders="));
}

TEST_F(Missions, DataReachesALaunchThatWaitsForNobodyAndItsRematch) {
  Visit at_once = bringing("tank");
  at_once.options.start = MUSTER_START_WHEN_FULL;
  const TestClient& ann = host(nullptr, 2, at_once);
  enter("bob", bringing("walker"));
  await(ann, v1::PHASE_OVER);
  EXPECT_THAT(seating(harness().replay_of("arena").launch.settings()), ElementsAre("ann=tank", "bob=walker"));
  grant(ann, ask::of([](auto& r) { r.set_rematch(true); }));
  const TestClient& watcher = enter("cat", {.role = MUSTER_ROLE_WATCHER});
  harness().run_for(1s);
  EXPECT_THAT(seating(room(watcher).settings()), ElementsAre("ann=tank", "bob=walker"));
}

TEST_F(Missions, TwoWhoCreateOneRoomIfMissingMeetInIt) {
  harness().job_time = 200ms;
  muster_match match{};
  match.size = sizeof match;
  match.humans = 3;
  const auto arrive = [&](const std::string& name) -> TestClient& {
    return harness().join({.name = name, .room = "arena", .adjust = [&](muster_config& config) {
                             config.create = &match;
                             config.create_if_missing = 1;
                           }});
  };
  const TestClient& ann = arrive("ann");
  arrive("bob");
  harness().run_for(1s);
  EXPECT_EQ(create("eve", match).server_reason, v1::Goodbye::REASON_ROOM_EXISTS);
  arrive("cat");
  await(ann, v1::PHASE_RUNNING);
  EXPECT_EQ(harness().server().room_count(), 1);
}

TEST_F(Missions, AMatchIsUnratedIfAPlayerIsKickedBeforeItBegins) {
  const TestClient& ann = host(nullptr, 2);
  TestClient& bob = enter("bob");
  grant(ann, ask::start());
  bob.frozen = true;
  await(ann, v1::PHASE_LOADING);
  grant(ann, ask::kick(member(ann, "bob").id()));
  crash_and_restart();
  await(ann, v1::PHASE_OVER);
  harness().run_for(1s);
  database.commit_what_is_due();
  EXPECT_TRUE(database.results.at(room(ann).match_id()).unrated);
}

TEST_F(Missions, AMatchWhoseLedgerIsUnsoundIsSetAside) {
  await(*play({"ann"}, seats({"human"}))[0], v1::PHASE_RUNNING);
  InstantDisk disk;
  CapturingLog log;
  server::DataDirectory directory(harness().files().path("server"), {}, disk, log);
  server::Unfinished match = directory.find_unfinished().at(0);
  match.remains.checkpoints.front().clear_last_orders();
  const std::string aside =
      harness().files().path("server/running/" + match.sidecar.match_id() + ".msidecar.failed");
  EXPECT_THAT(error_of(harness().server().resume_room(harness().now(), {"again"}, std::move(match))),
              HasSubstr("does not fit"));
  EXPECT_TRUE(std::filesystem::exists(aside));
  EXPECT_TRUE(directory.find_unfinished().empty());
}

}  // namespace
}  // namespace muster::test
