// Making rooms, finding them, and their end.
#include <gmock/gmock.h>

#include "tests/support/c_structs.hpp"
#include "tests/support/harness.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using v1::Goodbye;

TEST(Rooms, ManyPlayAtOnceAndApart) {
  Harness harness(
      {.faults = {.loss_percent = 10, .delay = 40ms, .jitter = 20ms}, .toy = {.decided_at = 150}});
  std::vector<std::pair<std::string, const TestClient*>> players;
  for (int index = 0; index < 24; ++index) {
    const std::string room = fmt::format("room-{}", index);
    const JoinPlan plan{.name = "ann", .room = room, .create = {"human", "toy"}, .computer = "toy"};
    players.emplace_back(room, &harness.join(plan));
  }
  harness.run_until([&] { return harness.server().room_count() == players.size(); }, 5s);
  harness.run_until_clients_finish();
  for (const auto& [room, player] : players) {
    harness.expect_finished_in_step(*player, room);
    EXPECT_EQ(harness.replay_of(room).payloads_of(0).size(), player->report().orders_sent);
  }
  harness.run_for(2s);
  EXPECT_EQ(harness.server().room_count(), 0);
  EXPECT_EQ(harness.server().next_deadline(), never) << "an empty server should sleep";
}

TEST(Rooms, OneRoomsHeavyTickDelaysNoOther) {
  Harness harness;
  harness.job_time = 5s;
  harness.open_room("heavy", seats({"toy"}));
  harness.run_for(100ms);
  harness.job_time = Harness::step;
  const TestClient& player = harness.join_and_load({.name = "ann", .create = {"human"}});
  harness.run_for(3s);
  EXPECT_NEAR(static_cast<double>(player.frame_times.size()), 90, 2);
}

TEST(Rooms, TheMatchWaitsForItsSeatsAndASeatLeftEarlyOpensAgain) {
  Harness harness;
  const TestClient& host = harness.join({.name = "ann", .create = {"human", "human", "human"}});
  harness.run_for(1s);
  TestClient& fickle = harness.join({.name = "bob", .room = "ANN"});
  harness.run_for(2min);
  fickle.peer->leave();
  harness.join({.name = "cat"});
  harness.run_for(1s);
  EXPECT_FALSE(host.report().first_tick);

  const TestClient& last = harness.join_and_load({.name = "dan"});
  std::vector<std::string> names;
  for (const v1::SeatSettings& seat : last.report().settings.seats()) names.push_back(seat.name());
  EXPECT_THAT(names, ElementsAre("ann", "cat", "dan"));
}

TEST(Rooms, WithoutANameAnOpenSeatIsPreferred) {
  Harness harness;
  harness.open_room("full", seats({"toy"}));
  harness.open_room("open", seats({"toy", "human"}));
  EXPECT_EQ(harness.join_and_load({.name = "ann"}).report().seat, Seat{1});
  EXPECT_EQ(harness.join_and_load({.name = "bob"}).report().settings.seats_size(), 1);
}

TEST(Rooms, EachRefusalHasItsReason) {
  Harness harness({.server = {.max_rooms = 1}});
  const auto expect_refused = [&](const JoinPlan& plan, Goodbye::Reason reason, const std::string& text) {
    const TestClient& client = harness.join_and_finish(plan);
    EXPECT_EQ(client.close_reason, MUSTER_CLOSE_BY_SERVER);
    EXPECT_EQ(client.server_reason, reason);
    EXPECT_THAT(client.close_text, HasSubstr(text));
    harness.run_for(100ms);
  };
  expect_refused({.name = "bob"}, Goodbye::REASON_NO_SUCH_ROOM, "has no rooms");
  const auto seatless = sized<muster_match>();
  expect_refused({.name = "bob", .adjust = [&](muster_config& config) { config.create = &seatless; }},
                 Goodbye::REASON_BAD_REQUEST, "needs a seat");
  // The room that this one made must not stay behind, or the next could not be made.
  expect_refused({.name = "bob", .role = MUSTER_ROLE_PLAYER, .create = {"toy"}}, Goodbye::REASON_NO_SEAT,
                 "no open seat");

  harness.join_and_load({.name = "ann", .room = "arena", .create = {"human"}});
  expect_refused({.name = "bob", .room = "Arena", .create = {"human"}}, Goodbye::REASON_ROOM_EXISTS,
                 "already");
  expect_refused({.name = "bob", .room = "other", .create = {"human"}}, Goodbye::REASON_SERVER_FULL,
                 "1 rooms");
  expect_refused({.name = "bob", .room = "other"}, Goodbye::REASON_NO_SUCH_ROOM, "the server has: arena");
  expect_refused({.name = "Ann"}, Goodbye::REASON_NAME_TAKEN, "another key plays as 'ann'");
}

TEST(Rooms, ALaunchThatFailsClosesTheRoomWithTheReason) {
  Harness harness;
  v1::MatchSettings settings = seats({"human"});
  settings.set_map("broken");
  harness.open_room("arena", settings);
  const TestClient& player = harness.join_and_finish({.name = "ann"});
  EXPECT_EQ(player.server_reason, Goodbye::REASON_ROOM_CLOSED);
  EXPECT_EQ(player.close_text, "the map is broken");
  harness.run_for(100ms);
  EXPECT_EQ(harness.server().room_count(), 0);
}

TEST(Rooms, AMatchIsAbandonedTwoMinutesAfterTheLastPersonLeaves) {
  Harness harness;
  harness.open_room("standing", seats({"toy"}));
  harness.join_and_finish({.name = "ann", .create = {"human", "toy"}, .follow_ticks = 30});
  harness.run_for(119s);
  EXPECT_EQ(harness.server().room_count(), 2);
  harness.run_for(2s);
  EXPECT_EQ(harness.server().room_count(), 1);
  EXPECT_EQ(harness.replay_of("ann").frames.back().ending().reason(), v1::Ending::REASON_ABANDONED);
}

TEST(Rooms, OneThatNobodyEverEntersIsAbandonedToo) {
  Harness harness;
  harness.open_room({.name = "arena", .settings = seats({"human"})});
  harness.run_for(121s);
  EXPECT_EQ(harness.server().room_count(), 0);
}

TEST(Rooms, AnEndedOneFreesItsNameAndThenSendsStragglersAway) {
  Harness harness;
  harness.open_room("arena", seats({"toy"}), 30);
  RawLink& straggler = harness.connect_raw();
  straggler.hello("cat");
  straggler.join("arena", v1::Join::ROLE_WATCHER);
  harness.run_for(2s);
  harness.open_room("arena", seats({"human"}));
  EXPECT_FALSE(straggler.lost());
  harness.run_for(30s);
  EXPECT_EQ(straggler.goodbye().reason(), Goodbye::REASON_ROOM_CLOSED);
  EXPECT_EQ(harness.server().room_count(), 1);
}

TEST(Rooms, OfTwoWhoCreateTheSameAtOnceOneIsRefused) {
  Harness harness;
  harness.job_time = 1s;
  const TestClient& first = harness.join({.name = "ann", .room = "arena", .create = {"human", "human"}});
  harness.run_for(500ms);
  EXPECT_EQ(harness.server().room_count(), 0) << "a worker should still be preparing it";
  const TestClient& second = harness.join_and_finish({.name = "bob", .room = "arena", .create = {"human"}});
  EXPECT_EQ(second.server_reason, v1::Goodbye::REASON_ROOM_EXISTS);
  EXPECT_FALSE(first.peer->finished());
  EXPECT_EQ(harness.server().room_count(), 1);
}

TEST(Rooms, OneInPreparationCountsTowardsTheLimitAndIsDroppedIfItsCreatorLeaves) {
  Harness harness({.server = {.max_rooms = 1}});
  harness.job_time = 5s;
  TestClient& first = harness.join({.name = "ann", .create = {"human", "human"}});
  harness.run_for(500ms);
  first.peer->leave();
  EXPECT_EQ(harness.join_and_finish({.name = "bob", .create = {"human"}}).server_reason,
            v1::Goodbye::REASON_SERVER_FULL);

  harness.server().stop(harness.now());
  harness.run_for(1s);
  EXPECT_FALSE(harness.server().stopped()) << "a worker still has a job of the server's";
  harness.run_until([&] { return harness.server().stopped(); }, 5s);
  EXPECT_EQ(harness.server().room_count(), 0);
}

}  // namespace
}  // namespace muster::test
