// Careers on a server, from the client library's requests to the database.
#include <filesystem>
#include <set>

#include "lobby/career_file.hpp"
#include "protocol/files.hpp"
#include "tests/lobby/mission_rig.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Careers : public MissionRig {
 protected:
  v1::LobbyAnswer begin_as(const TestClient& client, const char* name = "Fridays") {
    const muster_new_career wish{sizeof(muster_new_career), nullptr, name, nullptr, 0};
    return call(client, muster_career_begin, &wish);
  }

  // Ann's, with these friends.
  void found_career(const std::vector<std::string>& friends = {}) {
    const v1::CareerAnswer begun = begin_as(browse("ann")).career();
    id = begun.career().summary().id();
    invitation = begun.invitation();
    for (const std::string& name : friends) call(browse(name), muster_career_accept, invitation.c_str());
  }

  TestClient& open_room(const std::string& name, const Visit& visit = {}) {
    muster_match match{};
    match.career = id.c_str();
    return create(name, match, visit);
  }

  TestClient& play_alone() {
    found_career();
    Visit at_once;
    at_once.options.start = MUSTER_START_WHEN_FULL;
    return open_room("ann", at_once);
  }

  v1::LobbyAnswer change(const TestClient& client, std::string_view command) {
    return call(client, muster_career_change, id.c_str(), command.data(), command.size());
  }

  v1::CareerSummary show(const std::string& name) {
    return call(browse(name), muster_career_show, id.c_str()).career().career().summary();
  }

  Bytes stored_state() {
    database.commit_what_is_due();
    return must(database.stored.at(id).state());
  }

  void await_debriefing(const TestClient& client) {
    harness().run_until(
        [&] {
          return session(client).room() && room(client).phase() == v1::PHASE_OVER &&
                 room(client).has_career() && !room(client).career().summary().in_mission();
        },
        200s);
  }

  static std::vector<std::string> names_in(const v1::CareerSummary& summary) {
    std::vector<std::string> names;
    for (const v1::CareerPlayer& player : summary.players())
      names.push_back(player.name() + (player.invited() ? "?" : ""));
    return names;
  }

  std::string id;
  std::string invitation;
};

TEST_F(Careers, BelongToTheirPlayersAndGoWithTheLast) {
  found_career({"bob"});
  const TestClient& ann = browse("ann");
  const TestClient& bob = browse("bob");
  const TestClient& eve = browse("eve");
  EXPECT_THAT(call(eve, muster_career_list).career().careers(), IsEmpty());
  for (const auto request : {muster_career_show, muster_career_export, muster_career_leave})
    EXPECT_THAT(call(eve, request, id.c_str()).refusal(), HasSubstr("you have no career"));
  EXPECT_THAT(change(eve, "paint").refusal(), HasSubstr("you have no career"));
  EXPECT_THAT(open_room("eve").close_text, HasSubstr("you have no career"));
  EXPECT_THAT(change(bob, "junk").refusal(), HasSubstr("no junk"));
  EXPECT_EQ(change(bob, "paint").career().career().details(), "toy 1:paint");

  call(ann, muster_career_enlist, "FRIDAYS", key_of("cat").hex().c_str());
  EXPECT_THAT(call(eve, muster_career_accept, invitation.c_str()).refusal(), HasSubstr("all 3 places"));
  EXPECT_THAT(call(bob, muster_career_dismiss, id.c_str(), key_of("ann").hex().c_str()).refusal(),
              HasSubstr("first player"));
  const v1::CareerAnswer fewer =
      call(ann, muster_career_dismiss, id.c_str(), key_of("bob").hex().c_str()).career();
  EXPECT_THAT(names_in(fewer.career().summary()), ElementsAre("ann", "", "?"));
  EXPECT_THAT(call(bob, muster_career_accept, invitation.c_str()).refusal(), HasSubstr("ask for a new one"));
  call(eve, muster_career_accept, fewer.invitation().c_str());

  crash_and_restart();
  EXPECT_THAT(names_in(show("cat")), ElementsAre("ann", "eve", "?"));
  call(browse("ann"), muster_career_leave, id.c_str());
  EXPECT_THAT(database.stored, SizeIs(1));
  call(browse("eve"), muster_career_leave, id.c_str());
  EXPECT_THAT(database.stored, IsEmpty());
}

TEST_F(Careers, AreLimitedForEachKeyAndInAllButAnInvitationCostsNothing) {
  open_server(nullptr, {.max_careers = 3, .max_careers_per_key = 1});
  found_career();
  TestClient& ann = browse("ann");
  EXPECT_THAT(begin_as(ann).refusal(), HasSubstr("can have 1 careers"));
  call(ann, muster_career_enlist, id.c_str(), key_of("bob").hex().c_str());
  const TestClient& bob = browse("bob");
  EXPECT_THAT(begin_as(bob, " x").refusal(), HasSubstr("with a space"));
  const v1::CareerAnswer bobs = begin_as(bob, nullptr).career();
  EXPECT_EQ(bobs.career().summary().name(), "Toy Wars");
  EXPECT_THAT(call(ann, muster_career_accept, bobs.invitation().c_str()).refusal(), HasSubstr("can have 1"));
  change(ann, "paint");
  EXPECT_EQ(call(bob, muster_career_list).career().careers(0).name(), "Toy Wars");
  EXPECT_EQ(begin_as(browse("cat")).refusal(), "");
  EXPECT_THAT(begin_as(browse("dan")).refusal(), HasSubstr("limit of 3 careers"));

  std::string listed;
  ann.on_event = [&](const muster_event& event) {
    if (event.type != MUSTER_EVENT_ANSWER) return;
    const muster_career& career = *event.as.answer.career->careers[0];
    listed = fmt::format("{} {} {} {}", career.name, career.next_mission, career.players[0]->name,
                         career.players[1]->invited);
  };
  call(ann, muster_career_list);
  EXPECT_EQ(listed, "Fridays m1 ann 1");
}

TEST_F(Careers, ChangesAtOnceAllCountAndNoneIsSeenBeforeItIsStored) {
  found_career({"bob"});
  const TestClient& ann = open_room("ann");
  const TestClient& bob = enter("bob");
  database.commit_time = 2s;
  harness().job_time = 50ms;
  for (int time = 0; time < 8; ++time) muster_career_change(ann.handle, id.c_str(), "a", 1, nullptr);
  EXPECT_THAT(change(ann, "a").refusal(), HasSubstr("too many requests"));
  grant(ann, ask::start());
  EXPECT_EQ(room(bob).career().details(), "toy");
  database.commit_time = 400ms;
  change(bob, "b");
  EXPECT_EQ(room(bob).career().details(), "toy 0:a 0:a 0:a 0:a 0:a 0:a 0:a 0:a 1:b");
  EXPECT_EQ(room(bob).phase(), v1::PHASE_SETUP);
}

TEST_F(Careers, FriendsPlayOneToItsEnd) {
  found_career();
  const TestClient& ann = open_room("ann", {.password = "sesame"});
  EXPECT_THAT(enter("bob", {.role = MUSTER_ROLE_PLAYER, .password = "sesame"}).close_text,
              HasSubstr("invitation"));
  const TestClient& bob = enter("bob", {.password = "sesame"});
  EXPECT_THAT(refusal(bob, ask::sit(0)), HasSubstr("players of its career"));
  call(ann, muster_career_enlist, id.c_str(), key_of("bob").hex().c_str());
  EXPECT_EQ(member(ann, "bob").seat(), 1);
  grant(ann, ask::ready());
  change(bob, "paint");
  EXPECT_FALSE(member(bob, "ann").ready());
  EXPECT_EQ(room(ann).briefing(), "toy 1:paint for 0 1");

  for (const char* mission : {"m1", "m2", "m3"}) {
    if (room(ann).phase() == v1::PHASE_OVER) {
      for (const TestClient* player : {&ann, &bob}) muster_client_rematch(player->handle, nullptr);
      harness().run_for(1s);
    }
    EXPECT_EQ(room(bob).settings().mission(), mission);
    grant(ann, ask::ready());
    grant(bob, ask::ready());
    await(ann, v1::PHASE_RUNNING);
    EXPECT_THAT(change(ann, "late").refusal(), HasSubstr("until its mission"));
    EXPECT_THAT(call(bob, muster_career_leave, id.c_str()).refusal(), HasSubstr("until its mission"));
    await_debriefing(ann);
    await_debriefing(bob);
    EXPECT_STREQ(muster_client_room(bob.handle)->career->last_match_id, room(bob).match_id().c_str());
    harness().run_for(200ms);
  }
  EXPECT_EQ(room(ann).career().details(), "toy 1:paint won won won");
  EXPECT_THAT(names_in(room(ann).career().summary()), ElementsAre("ann", "bob"));
  EXPECT_THAT(refusal(ann, ask::of([](auto& r) { r.set_rematch(true); })), HasSubstr("ended in victory"));
}

TEST_F(Careers, AreInOneRoomWhoseOwnerOverridesNothing) {
  found_career({"bob", "cat"});
  const TestClient& cat = open_room("cat", {.password = "sesame"});
  EXPECT_THAT(open_room("ann", {.room = "other"}).close_text, HasSubstr("is in room 'arena'"));
  open_room("ann", {.room = "other", .adjust = [](muster_config& config) { config.create_if_missing = 1; }});
  v1::MatchSettings wish = room(cat).settings();
  wish.set_mission("m3");
  EXPECT_THAT(refusal(cat, ask::match(wish)), HasSubstr("dictates"));
  wish = room(cat).settings();
  wish.add_options()->set_name("invulnerable");
  EXPECT_THAT(refusal(cat, ask::match(wish)), HasSubstr("dictates"));
  wish.clear_options();
  wish.mutable_seats(1)->set_player("toy");
  wish.set_watcher_delay_s(1);
  grant(cat, ask::match(wish));
  EXPECT_EQ(room(cat).settings().seats(1).player(), "human");

  grant(cat, ask::start());
  await_debriefing(cat);
  const v1::Launch launch = harness().replay_of("arena").launch;
  EXPECT_EQ(launch.briefing(), "toy for 0 2");
  EXPECT_EQ(launch.settings().seats(1).name(), "cat");
  muster_client_rematch(cat.handle, nullptr);
  harness().run_for(1s);
  EXPECT_EQ(member(cat, "cat").seat(), 2);

  grant(cat, ask::match(seats({"human", "toy"})));
  EXPECT_FALSE(room(cat).has_career());
  EXPECT_EQ(show("bob").room(), "");
}

TEST_F(Careers, TheNextMissionWaitsForTheLastResult) {
  const TestClient& ann = play_alone();
  database.commit_time = 2s;
  await(ann, v1::PHASE_OVER);
  EXPECT_EQ(room(open_room("ann", {.room = "next"})).settings().mission(), "m2");
}

TEST_F(Careers, AMissionThatIsLeftWaitsAndThenCountsForNothing) {
  open_server(&endless_game, {.max_time_empty = 20s});
  TestClient& ann = play_alone();
  const TestClient& watcher = enter("eve");
  await(ann, v1::PHASE_RUNNING);
  ann.peer->leave();
  harness().run_for(11s);
  EXPECT_FALSE(ticking(watcher));
  TestClient& back = enter("ann");
  EXPECT_TRUE(ticking(watcher));
  back.peer->leave();
  await_debriefing(watcher);
  EXPECT_EQ(database.results.at(room(watcher).match_id()).ending.reason(), v1::Ending::REASON_ABANDONED);
  EXPECT_EQ(room(watcher).career().summary().last_match_id(), "");
  EXPECT_EQ(room(open_room("ann")).settings().mission(), "m1");
}

TEST_F(Careers, TheOperatorClosesAMissionBeforeRemovingItsCareer) {
  open_server(&endless_game);
  const TestClient& ann = play_alone();
  await(ann, v1::PHASE_RUNNING);
  const auto remove = [&] {
    std::optional<std::string> outcome;
    harness().server().careers().remove(harness().now(), id,
                                        [&](Instant, const auto& done) { outcome = error_of(done); });
    harness().run_for(300ms);
    return outcome.value();
  };
  EXPECT_THAT(remove(), HasSubstr("in room 'arena'"));
  must(harness().server().close_room(harness().now(), "arena", ""));
  harness().run_for(300ms);
  EXPECT_EQ(stored_state(), "toy");
  EXPECT_THAT(harness().server().careers().search("ANN"), SizeIs(1));
  const TestClient& again = open_room("ann");
  EXPECT_EQ(remove(), "(no error)");
  EXPECT_THAT(again.close_text, HasSubstr("career is gone"));
}

TEST_F(Careers, ARefereesRestartCountsForNoCareer) {
  open_server(nullptr, {.referees = {key_of("ref")}});
  const TestClient& ann = play_alone();
  await_debriefing(ann);
  const TestClient& referee = enter("ref", {.room = "again", .create = {"human"}});
  grant(referee, ask::of([&](auto& r) { r.mutable_restart()->set_match_id(room(ann).match_id()); }));
  grant(referee, ask::start());
  await(referee, v1::PHASE_OVER);
  harness().run_for(1s);
  EXPECT_EQ(stored_state(), "toy won");
  EXPECT_THAT(database.results, SizeIs(2));
}

TEST_F(Careers, AResultThatTheGameRefusesLeavesTheCareerPlayable) {
  found_career();
  const TestClient& ann = open_room("ann");
  change(ann, "cursed");
  grant(ann, ask::ready());
  await_debriefing(ann);
  EXPECT_THAT(harness().log().lines("career_result_refused"), ElementsAre(HasSubstr("cursed")));
  EXPECT_EQ(room(ann).career().summary().last_match_id(), "");
  EXPECT_EQ(change(ann, "blessed").career().career().details(), "toy 0:cursed 0:blessed");
}

TEST_F(Careers, AKilledServerResumesTheMissionWithTheCareerHeld) {
  const TestClient& ann = play_alone();
  harness().run_until([&] { return ann.report().tick >= 20; });
  crash_and_restart();
  EXPECT_THAT(change(browse("ann"), "paint").refusal(), HasSubstr("until its mission"));
  await_debriefing(ann);
  EXPECT_EQ(stored_state(), "toy won");
  muster_client_rematch(ann.handle, nullptr);
  harness().run_for(500ms);
  EXPECT_EQ(room(ann).settings().mission(), "m2");
}

TEST_F(Careers, AServerKilledAtAnyPointOfTheEndAppliesTheResultOnce) {
  std::set<std::string> stages;
  for (Duration after = 0ms; !stages.contains("published");
       after += stages.contains("committed") ? 20ms : 1ms) {
    SCOPED_TRACE(after.count());
    open_server();
    const TestClient& ann = play_alone();
    harness().run_until([&] { return ann.report().tick == mission_ticks; });
    // The last frame is sealed a tick later.
    harness().run_for(25ms + after);
    const bool committed = stored_state() != "toy";
    std::string stage = harness().log().lines("match_ended").empty() ? "playing" : "concluding";
    if (database.uncommitted() > 0) stage = "writing";
    if (committed) stage = harness().log().lines("career_mission_stored").empty() ? "committed" : "published";
    stages.insert(stage);
    // The second death comes at the same distance from the start.
    crash_and_restart();
    harness().run_for(after);
    crash_and_restart();
    harness().run_for(5s);
    EXPECT_EQ(stored_state(), "toy won");
    EXPECT_EQ(database.stored.at(id).summary.revision(), 2);
    EXPECT_THAT(database.results, SizeIs(1));
  }
  EXPECT_THAT(stages, ElementsAre("committed", "concluding", "playing", "published", "writing"));
}

TEST_F(Careers, AnEndingThatTheReplayLostIsNotCountedAgain) {
  const TestClient& ann = play_alone();
  harness().run_until([&] { return ann.report().tick >= 35; });
  const std::string replay = harness().replay_path("arena");
  const std::uintmax_t before_the_end = std::filesystem::file_size(replay);
  await_debriefing(ann);
  std::filesystem::resize_file(replay, before_the_end);
  crash_and_restart();
  harness().run_for(6s);
  EXPECT_THAT(harness().log().lines("match_ended"), SizeIs(2));
  EXPECT_EQ(stored_state(), "toy won");
}

TEST_F(Careers, AReleaseThatCannotSimulateAMissionStillCountsItsEnding) {
  const TestClient& ann = play_alone();
  database.commit_time = 1s;
  await(ann, v1::PHASE_OVER);
  const ToyWithMissions newer({.version = 2});
  crash_and_restart(&newer);
  harness().run_for(2s);
  EXPECT_THAT(harness().log().lines("match_not_resumed"), SizeIs(1));
  EXPECT_EQ(stored_state(), "toy won");
  end();
}

TEST_F(Careers, MoveBetweenServersInAFile) {
  found_career({"bob"});
  change(browse("bob"), "paint");
  const Bytes file = call(browse("ann"), muster_career_export, id.c_str()).career().file();
  open_server();
  const TestClient& bob = browse("bob");
  const auto bring = [&](const Bytes& bytes) {
    return call(bob, muster_career_import, bytes.data(), bytes.size());
  };
  const v1::Career imported = bring(file).career().career();
  EXPECT_EQ(imported.details(), "toy 1:paint");
  EXPECT_NE(imported.summary().id(), id);
  EXPECT_THAT(names_in(imported.summary()), ElementsAre("ann?", "bob"));
  EXPECT_THAT(bring("PK").refusal(), HasSubstr("not a career's file"));
  EXPECT_THAT(database.stored, SizeIs(1));
}

TEST_F(Careers, APlayerWhoGivesNoNameKeepsTheOneThatTheCareerKnows) {
  found_career({"bob"});
  const Bytes file = call(browse("ann"), muster_career_export, id.c_str()).career().file();
  const Visit nameless{.role = MUSTER_ROLE_LOBBY,
                       .adjust = [](muster_config& config) { config.name = nullptr; }};
  const v1::CareerAnswer imported =
      call(enter("ann", nameless), muster_career_import, file.data(), file.size()).career();
  id = imported.career().summary().id();
  change(enter("bob", nameless), "paint");
  call(enter("cat", nameless), muster_career_accept, imported.invitation().c_str());
  EXPECT_THAT(names_in(show("ann")), ElementsAre("ann", "bob", lobby::default_name(key_of("cat"))));
}

TEST(CareerFile, OfFormatOneStillReadsAndNoDamageGoesUnnoticed) {
  const Bytes file = must(read_file(fixture("career-1.mcareer"), protocol::max_career_file_bytes));
  const auto read = [](BytesView bytes, const std::string& name = "BOB", std::string_view game = "toy") {
    lobby::Career career = lobby::Career::blank();
    const lobby::Person importer{must(protocol::Fingerprint::parse(std::string(64, 'c'))), name};
    return lobby::import_career(bytes, game, ToyCampaigns(), importer, career).map([&] { return career; });
  };
  const lobby::Career career = must(read(file));
  EXPECT_EQ(career.name(), "Fridays");
  EXPECT_EQ(must(career.state()), "toy 1:paint won");
  EXPECT_EQ(career.summary.players(0).key(), std::string(64, 'a'));
  EXPECT_EQ(career.summary.players(1).key(), std::string(64, 'c'));
  EXPECT_EQ(must(read(file, "stranger")).summary.players(0).name(), "stranger");
  EXPECT_THAT(error_of(read(file, "bob", "chess")), HasSubstr("of the game toy"));
  for (std::size_t at = 0; at < file.size(); ++at) {
    Bytes damaged = file;
    ++damaged[at];
    EXPECT_FALSE(read(damaged)) << at;
    EXPECT_FALSE(read(file.substr(0, at))) << at;
  }
}

}  // namespace
}  // namespace muster::test
