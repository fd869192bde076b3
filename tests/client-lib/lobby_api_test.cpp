// muster_lobby.h against the real server, in memory.
#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <muster_lobby.h>

#include "tests/support/c_structs.hpp"
#include "tests/support/harness.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

constexpr muster_room_options by_readiness{sizeof(muster_room_options), MUSTER_START_WHEN_READY, 1, 0, 0};

const muster_room& room_seen_by(const TestClient& client) {
  const muster_room* const room = muster_client_room(client.handle);
  if (room == nullptr) throw std::runtime_error("it is in no room: " + client.close_text);
  return *room;
}

class LobbyApi : public testing::Test {
 protected:
  TestClient& enter(const std::string& name, const std::vector<const char*>& create = {},
                    const char* password = "sesame") {
    TestClient& client = harness.join({.name = name,
                                       .room = "den",
                                       .create = create,
                                       .keeps_key = true,
                                       .stays_after_end = true,
                                       .adjust = [password](muster_config& config) {
                                         config.room_options = &by_readiness;
                                         config.room_password = password;
                                       }});
    harness.run_until(
        [&] { return muster_client_room(client.handle) != nullptr || client.peer->finished(); });
    return client;
  }

  // The refusal, or "done". By then the others have heard of it too.
  template <class Request, class... Arguments>
  std::string ask(TestClient& client, Request request, Arguments... arguments) {
    std::uint32_t number = 0;
    if (request(client.handle, arguments..., &number) != MUSTER_OK) return muster_client_error(client.handle);
    std::string outcome;
    client.on_event = [&](const muster_event& event) {
      if (event.type != MUSTER_EVENT_ANSWER || event.as.answer.request != number) return;
      outcome = event.as.answer.refusal != nullptr ? event.as.answer.refusal : "done";
      if (event.as.answer.directory != nullptr) on_directory(*event.as.answer.directory);
    };
    harness.run_until([&] { return !outcome.empty(); }, 1min);
    client.on_event = nullptr;
    harness.run_for(500ms);
    return outcome;
  }

  void start(const std::vector<TestClient*>& players) {
    for (TestClient* player : players) ASSERT_EQ(ask(*player, muster_client_ready, 1), "done");
    EXPECT_EQ(room_seen_by(*players[0]).phase, MUSTER_PHASE_COUNTDOWN);
    EXPECT_GT(room_seen_by(*players[0]).ms_left, 0);
    for (TestClient* player : players) harness.run_until([&] { return player->report().tick > 10; }, 1min);
  }

  std::string key_of(const std::string& name) {
    std::array<char, 65> key{};
    EXPECT_EQ(muster_player_key(harness.files().path("client-" + name).c_str(), key.data(), key.size()),
              MUSTER_OK);
    return key.data();
  }

  void reconfigure(const server::ServerOptions& options) {
    harness.server().reconfigure(harness.now(), options);
  }

  Harness harness{{.toy = {.decided_at = 300}, .resumes = true}};
  std::function<void(const muster_directory&)> on_directory;
};

TEST_F(LobbyApi, ABrowserListsRoomsWithoutJoining) {
  enter("ann", {"human", "human", "toy"});
  TestClient& browser = harness.join({.name = "cat", .role = MUSTER_ROLE_LOBBY});
  int lists = 0;
  on_directory = [&](const muster_directory& directory) {
    ++lists;
    EXPECT_STREQ(directory.server->game, "toy");
    ASSERT_EQ(directory.room_count, 1);
    const muster_room_summary& room = *directory.rooms[0];
    EXPECT_STREQ(room.name, "den");
    EXPECT_EQ((std::array{room.seats, room.open_seats, room.players, room.watchers}),
              (std::array{3U, 1U, 1U, 0U}));
    EXPECT_EQ(room.has_password, 1);
    ASSERT_GT(directory.computer_count, 0);
    EXPECT_STREQ(directory.computers[0]->player, "toy");
  };
  EXPECT_EQ(ask(browser, muster_client_list), "done");
  EXPECT_EQ(ask(browser, muster_client_ready, 1), "the client is not in a room");
  harness.run_for(15s);
  EXPECT_EQ(ask(browser, muster_client_list), "done");
  EXPECT_EQ(lists, 2);
  harness.run_for(21s);
  EXPECT_EQ(browser.server_reason, v1::Goodbye::REASON_TIMED_OUT);
}

TEST_F(LobbyApi, PasswordsAreAskedOnceAndAWrongOneIsFinal) {
  TestClient& ann = enter("ann", {"human", "human"});
  EXPECT_EQ(enter("bob", {}, nullptr).server_reason, v1::Goodbye::REASON_ROOM_PASSWORD);
  EXPECT_EQ(ask(ann, muster_client_set_password, nullptr), "done");
  EXPECT_EQ(room_seen_by(enter("bob", {}, nullptr)).has_password, 0);

  reconfigure({.password = "gate"});
  EXPECT_EQ(enter("cat").server_reason, v1::Goodbye::REASON_SERVER_PASSWORD);
  const TestClient& cat =
      harness.join({.name = "cat", .adjust = [](muster_config& config) { config.server_password = "gate"; }});
  harness.run_for(1s);
  EXPECT_STREQ(room_seen_by(cat).name, "den");
}

TEST_F(LobbyApi, WhatIsSetUpIsWhatIsLaunched) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  muster_match match = *room_seen_by(ann).match;
  std::vector seats(match.seats, match.seats + match.seat_count);
  seats.push_back(seat_for("human"));
  seats.back().has_colour = 1;
  seats.back().colour = 9;
  match.seats = seats.data();
  match.seat_count = seats.size();
  EXPECT_EQ(ask(ann, muster_client_set_match, &match), "done");
  EXPECT_THAT(ask(bob, muster_client_set_match, room_seen_by(bob).match), HasSubstr("owner"));
  EXPECT_EQ(ask(bob, muster_client_sit, 2), "done");
  EXPECT_EQ(bob.report().seat, Seat{2});
  const muster_seat_choice choice{sizeof choice, MUSTER_NONE, 5, MUSTER_NONE, MUSTER_NONE, nullptr, 0};
  EXPECT_EQ(ask(bob, muster_client_choose, &choice), "done");

  match = *room_seen_by(ann).match;
  seats.assign(match.seats, match.seats + match.seat_count);
  const muster_option option{"mood", "grim"};
  seats[1] = seat_for("toy");
  seats[1].options = &option;
  seats[1].option_count = 1;
  match.seats = seats.data();
  EXPECT_EQ(ask(ann, muster_client_set_match, &match), "done");
  EXPECT_STREQ(room_seen_by(ann).seats[2]->holder->name, "bob");
  EXPECT_STREQ(room_seen_by(bob).seats[1]->computer->player, "toy");

  start({&ann, &bob});
  const v1::MatchSettings& launched = bob.report().settings;
  EXPECT_EQ(launched.seats(1).options(0).value(), "grim");
  EXPECT_EQ(launched.seats(2).team(), 5);
  EXPECT_EQ(launched.seats(2).colour(), 9);
  ASSERT_TRUE(bob.peer->submit("2"));
  harness.run_for(1s);
  EXPECT_EQ(bob.report().orders_applied, 1);
}

TEST_F(LobbyApi, OptionsComeBackAsTheyWereGiven) {
  TestClient& ann = enter("ann", {"human", "human"});
  muster_room_options options = *room_seen_by(ann).options;
  EXPECT_EQ(options.pauses, 1);
  EXPECT_EQ(options.pause_seconds, 120);
  options.pauses = MUSTER_NONE;
  EXPECT_EQ(ask(ann, muster_client_set_options, &options), "done");
  EXPECT_EQ(room_seen_by(ann).options->pauses, MUSTER_NONE);
  EXPECT_EQ(room_seen_by(ann).you->pauses_left, 0);
}

TEST_F(LobbyApi, TheOwnerKicksHandsOverAndStarts) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  const TestClient& cat = enter("cat");
  EXPECT_EQ(ask(ann, muster_client_kick, room_seen_by(cat).you->id), "done");
  EXPECT_EQ(cat.server_reason, v1::Goodbye::REASON_KICKED);
  EXPECT_EQ(ask(ann, muster_client_give_ownership, room_seen_by(bob).you->id), "done");
  EXPECT_THAT(ask(ann, muster_client_start), HasSubstr("owner"));
  EXPECT_EQ(ask(bob, muster_client_start), "done");
  EXPECT_EQ(room_seen_by(ann).phase, MUSTER_PHASE_COUNTDOWN);
}

TEST_F(LobbyApi, ASeatThatWasChosenSurvivesALostLink) {
  TestClient& ann = enter("ann", {"human", "human", "human"});
  ASSERT_EQ(ask(ann, muster_client_sit, 2), "done");
  harness.network().cut(ann.link);
  harness.run_for(3s);
  EXPECT_EQ(ann.report().reconnects, 1);
  EXPECT_EQ(room_seen_by(ann).you->seat, 2);
  EXPECT_EQ(ask(ann, muster_client_ready, 1), "done");
}

TEST_F(LobbyApi, ChatReachesItsAudience) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  const TestClient& cat = enter("cat");
  const muster_seat_choice apart{sizeof apart, MUSTER_NONE, 1, MUSTER_NONE, MUSTER_NONE, nullptr, 0};
  ASSERT_EQ(ask(bob, muster_client_choose, &apart), "done");
  EXPECT_EQ(muster_client_say(ann.handle, "plan", MUSTER_AUDIENCE_TEAM), MUSTER_OK);
  EXPECT_EQ(muster_client_say(ann.handle, "enjoy", MUSTER_AUDIENCE_WATCHERS), MUSTER_OK);
  EXPECT_EQ(muster_client_say(ann.handle, "hello", MUSTER_AUDIENCE_ALL), MUSTER_OK);
  EXPECT_EQ(muster_client_say(ann.handle, "obey", MUSTER_AUDIENCE_ANNOUNCEMENT), MUSTER_ERROR_ARGUMENT);
  harness.run_for(1s);
  EXPECT_THAT(ann.chat, Contains("ann: plan"));
  EXPECT_THAT(bob.chat, testing::ElementsAre("ann: hello"));
  EXPECT_THAT(cat.chat, testing::ElementsAre("ann: enjoy", "ann: hello"));
}

TEST_F(LobbyApi, APauseStopsTheFramesAndAVoteEndsIt) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  start({&ann, &bob});
  ASSERT_EQ(ask(ann, muster_client_pause, 1), "done");
  const Tick paused_at = bob.report().tick;
  harness.run_for(25s);
  EXPECT_EQ(bob.report().tick, paused_at);
  EXPECT_EQ(bob.report().reconnects, 0);
  EXPECT_EQ(room_seen_by(bob).paused_by, room_seen_by(ann).you->id);

  ASSERT_EQ(ask(bob, muster_client_call_vote, MUSTER_MOTION_PAUSE, 0U), "done");
  const muster_vote& vote = *room_seen_by(ann).vote;
  EXPECT_EQ(vote.in_favour[0], room_seen_by(bob).you->id);
  EXPECT_EQ(vote.electorate_count, 2);
  ASSERT_EQ(ask(ann, muster_client_vote, 1), "done");
  harness.run_until([&] { return bob.report().tick > paused_at; }, 10s);
  EXPECT_THAT(ask(ann, muster_client_pause, 1), HasSubstr("used your 1 pause"));
}

TEST_F(LobbyApi, OneCallTakesPlayersAndWatchersIntoTheRematch) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  const TestClient& cat = enter("cat");
  for (int match = 0; match < 3; ++match) {
    start({&ann, &bob});
    EXPECT_EQ(ann.peer->submit("0"), 1);
    EXPECT_EQ(ask(ann, muster_client_rematch), "the match is not over");
    harness.run_until([&] { return ann.report().ended && bob.report().ended && cat.report().ended; }, 1min);
    EXPECT_EQ(ann.report().orders_applied, 1);
    EXPECT_EQ(cat.report().checksum, bob.report().checksum);

    const std::string played = room_seen_by(ann).match_id;
    std::uint32_t number = 1;
    EXPECT_EQ(muster_client_rematch(cat.handle, &number), MUSTER_OK);
    EXPECT_EQ(number, 0);
    EXPECT_EQ(ask(bob, muster_client_rematch), "done");
    harness.run_for(2s);
    EXPECT_EQ(room_seen_by(ann).rematch_open, 1);
    EXPECT_EQ(muster_client_rematch(ann.handle, nullptr), MUSTER_OK);
    harness.run_for(2s);
    EXPECT_NE(room_seen_by(ann).match_id, played);
    EXPECT_STREQ(room_seen_by(cat).match_id, room_seen_by(ann).match_id);
    EXPECT_EQ(bob.report().seat, Seat{1});
    EXPECT_EQ(bob.report().reconnects, 0);
  }
}

TEST_F(LobbyApi, ARematchWhoseServerHasGoneEndsTheClient) {
  TestClient& ann = enter("ann", {"human", "human"});
  TestClient& bob = enter("bob");
  start({&ann, &bob});
  harness.run_until([&] { return ann.report().ended && bob.report().ended; }, 1min);
  ASSERT_EQ(ask(bob, muster_client_rematch), "done");
  harness.kill_server();
  EXPECT_EQ(muster_client_rematch(ann.handle, nullptr), MUSTER_OK);
  harness.run_until([&] { return ann.peer->finished(); }, 30s);
  EXPECT_EQ(ann.close_reason, MUSTER_CLOSE_LINK_LOST);
}

TEST_F(LobbyApi, ARefereeReservesASeatAndRestartsFromAReplay) {
  reconfigure({.referees = {protocol::Fingerprint::parse(key_of("ref")).value()}});
  TestClient& ann = enter("ann", {"human"});
  start({&ann});
  ASSERT_TRUE(ann.peer->submit("0"));
  harness.run_until([&] { return ann.report().ended.has_value(); }, 1min);
  const std::string played = room_seen_by(ann).match_id;
  ann.peer->leave();
  harness.run_for(5s);

  TestClient& referee = enter("ref", {"human"});
  EXPECT_EQ(ask(referee, muster_client_sit, MUSTER_NONE), "done");
  EXPECT_EQ(ask(referee, muster_client_restart, played.c_str(), 100U), "done");
  EXPECT_EQ(ask(referee, muster_client_reserve, 0U, key_of("bob").c_str()), "done");
  EXPECT_EQ(room_seen_by(referee).seats[0]->reserved_for, key_of("bob"));
  EXPECT_EQ(room_seen_by(referee).restart_tick, 100);
  EXPECT_EQ(room_seen_by(enter("cat")).you->seat, MUSTER_NONE);
  TestClient& bob = enter("bob");
  start({&bob});
  EXPECT_EQ(bob.report().first_tick, 100);
  EXPECT_EQ(bob.peer->submit("0"), 2);
  harness.run_for(5s);
  EXPECT_EQ(bob.report().orders_applied, 1);
}

TEST_F(LobbyApi, BadArgumentsAreErrorsAndHarmNobody) {
  muster_client* const ann = enter("ann", {"human", "human"}).handle;
  const muster_seat_choice unsized{};
  const muster_room_options strange{sizeof strange, 7, 0, 0, 0};
  const std::string overlong(129, 'x');
  std::array<char, 64> small{};
  muster_search* search = nullptr;
  EXPECT_THAT(
      (std::array{muster_client_list(nullptr, nullptr),
                  muster_client_rematch(nullptr, nullptr),
                  muster_client_sit(ann, -2, nullptr),
                  muster_client_choose(ann, nullptr, nullptr),
                  muster_client_choose(ann, &unsized, nullptr),
                  muster_client_set_match(ann, nullptr, nullptr),
                  muster_client_set_options(ann, nullptr, nullptr),
                  muster_client_set_options(ann, &strange, nullptr),
                  muster_client_set_password(ann, overlong.c_str(), nullptr),
                  muster_client_set_password(ann, "\xFF", nullptr),
                  muster_client_call_vote(ann, 0, 0, nullptr),
                  muster_client_reserve(ann, 0, "abc", nullptr),
                  muster_client_restart(ann, nullptr, 0, nullptr),
                  muster_client_request(ann, nullptr, 1, nullptr),
                  muster_client_request(ann, "\xFF", 1, nullptr),
                  muster_client_request(ann, "", 0, nullptr),
                  muster_player_key("d", nullptr, 65),
                  muster_player_key(nullptr, small.data(), small.size()),
                  muster_player_key(harness.files().path("client-ann").c_str(), small.data(), small.size()),
                  muster_search_run(nullptr, nullptr),
                  muster_search_run(nullptr, &search)}),
      testing::Each(MUSTER_ERROR_ARGUMENT));
  EXPECT_STREQ(small.data(), "a fingerprint needs 65 bytes");
  EXPECT_STREQ(muster_search_error(search), "the query is null");
  EXPECT_EQ(muster_search_found(search, 0), nullptr);
  muster_search_close(search);
  EXPECT_EQ(muster_client_room(nullptr), nullptr);
  EXPECT_EQ(muster_client_ready(ann, 1, nullptr), MUSTER_OK);
  harness.run_for(1s);
  EXPECT_EQ(muster_client_room(ann)->you->ready, 1);
}

}  // namespace
}  // namespace muster::test
