// Room states, directories and answers that no honest server sends.
#include <random>
#include <span>
#include <vector>

#include <gmock/gmock.h>
#include <muster_lobby.h>

#include "tests/client-lib/hostile_server.hpp"

namespace muster::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::StrEq;

class HostileLobby : public HostileServer {
 protected:
  HostileLobby() {
    *room.mutable_settings() = seats({"human", "toy"});
    room.set_you(7);
    room.add_members()->set_id(7);
    room.mutable_members(0)->set_seat(0);
  }

  void send_room() {
    v1::ServerMessage message;
    *message.mutable_room_state() = room;
    server.link().send_message(message);
  }

  std::string failure_over_room() {
    send_joined();
    send_room();
    return failure();
  }

  std::uint32_t ask_for_list() {
    std::uint32_t number = 0;
    EXPECT_EQ(muster_client_list(peer->client(), &number), MUSTER_OK);
    return number;
  }

  void send_answer(std::uint32_t number, const std::optional<v1::Directory>& directory = v1::Directory{}) {
    v1::ServerMessage message;
    message.mutable_lobby_answer()->set_number(number);
    if (directory) *message.mutable_lobby_answer()->mutable_directory() = *directory;
    server.link().send_message(message);
  }

  v1::RoomState room;
};

TEST_F(HostileLobby, ARoomBeforeJoined) {
  send_room();
  EXPECT_THAT(failure(), HasSubstr("before Joined"));
}

TEST_F(HostileLobby, AMemberInASeatThatTheRoomLacks) {
  room.mutable_members(0)->set_seat(2);
  EXPECT_THAT(failure_over_room(), HasSubstr("a seat that it lacks"));
  EXPECT_EQ(muster_client_room(peer->client()), nullptr);
}

TEST_F(HostileLobby, AReservationOfASeatThatTheRoomLacks) {
  room.add_reservations()->set_seat(0xFFFF'FFFF);
  EXPECT_THAT(failure_over_room(), HasSubstr("a seat that it lacks"));
}

TEST_F(HostileLobby, TooManySeats) {
  while (room.settings().seats_size() <= 32) room.mutable_settings()->add_seats();
  EXPECT_THAT(failure_over_room(), HasSubstr("over 32 seats"));
}

TEST_F(HostileLobby, TooManyMembers) {
  while (room.members_size() <= client::Session::max_members) room.add_members();
  EXPECT_THAT(failure_over_room(), HasSubstr("over 256 members"));
}

TEST_F(HostileLobby, ARoomWithoutItsReceiver) {
  room.set_you(8);
  EXPECT_THAT(failure_over_room(), HasSubstr("does not list this client"));
}

TEST_F(HostileLobby, ARoomsWordsCannotDriveTheTerminal) {
  const std::string escape = "\x1B[2J\n";
  room.set_room(escape);
  room.set_match_id(escape);
  room.mutable_restart()->set_match_id(escape);
  room.add_reservations()->set_key(escape);
  room.mutable_members(0)->set_name(escape);
  room.mutable_members(0)->set_key(escape);
  room.mutable_settings()->set_map(escape);
  room.mutable_settings()->set_rules(escape);
  v1::SeatSettings& seat = *room.mutable_settings()->mutable_seats(1);
  seat.set_player(escape);
  seat.add_options()->set_value(escape);
  seat.mutable_package()->set_name(escape);
  seat.set_full_awareness(true);
  ASSERT_EQ(failure_over_room(), "(no failure)");

  const muster_room& shown = *muster_client_room(peer->client());
  const muster_room_seat& computer = *shown.seats[1];
  EXPECT_THAT(
      (std::vector{shown.name, shown.match_id, shown.restart_match_id, shown.seats[0]->reserved_for,
                   shown.you->name, shown.you->key, shown.match->map, shown.match->rules,
                   computer.settings->player, computer.settings->options[0].value, computer.computer->name}),
      Each(StrEq("?[2J?")));
  EXPECT_EQ(computer.computer->full_awareness, 1);
}

TEST_F(HostileLobby, ADirectorysWordsCannotDriveTheTerminal) {
  const std::string escape = "\x1B[2J";
  v1::Directory directory;
  directory.mutable_server()->set_name(escape);
  directory.add_rooms()->set_name(escape);
  directory.mutable_catalog()->add_maps()->set_description(escape);
  directory.mutable_catalog()->add_rules()->set_name(std::string(50'000, 'r'));
  directory.mutable_catalog()->add_computers()->set_player(escape);
  std::vector<std::string> texts;
  on_event = [&](const muster_event& event) {
    if (event.type != MUSTER_EVENT_ANSWER) return;
    const muster_directory& shown = *event.as.answer.directory;
    texts = {shown.server->name, shown.rooms[0]->name, shown.maps[0]->description,
             shown.computers[0]->player};
    EXPECT_EQ(shown.rules[0]->name, std::string(2000, 'r') + "...");
  };
  send_answer(ask_for_list(), directory);
  ASSERT_EQ(failure(), "(no failure)");
  EXPECT_EQ(texts, std::vector<std::string>(4, "?[2J"));
}

TEST_F(HostileLobby, TwoAnswersToOneRequest) {
  const std::uint32_t number = ask_for_list();
  send_answer(number);
  EXPECT_EQ(failure(), "(no failure)");
  send_answer(number);
  EXPECT_THAT(failure(), HasSubstr("a request that was not made"));
}

TEST_F(HostileLobby, AListWithoutADirectory) {
  send_answer(ask_for_list(), std::nullopt);
  EXPECT_THAT(failure(), HasSubstr("list of rooms is missing"));
}

TEST_F(HostileLobby, RequestsThatItIgnoresAreBoundedAndAllAnsweredInTheEnd) {
  std::vector<std::uint32_t> asked;
  std::vector<std::uint32_t> refused;
  on_event = [&](const muster_event& event) {
    if (event.type == MUSTER_EVENT_ANSWER && event.as.answer.refusal != nullptr)
      refused.push_back(event.as.answer.request);
  };
  while (asked.size() < client::Session::max_unanswered) asked.push_back(ask_for_list());
  EXPECT_EQ(muster_client_list(peer->client(), nullptr), MUSTER_ERROR_QUEUE_FULL);
  v1::ServerMessage message;
  message.mutable_goodbye()->set_text("bye");
  server.link().send_message(message);
  EXPECT_EQ(failure(), "bye");
  EXPECT_EQ(refused, asked);
}

TEST_F(HostileLobby, ARematchOfAMatchThatGoesOnIsNotFollowed) {
  start_match();
  room.set_phase(v1::PHASE_OVER);
  room.set_rematch_open(true);
  send_room();
  settle();
  EXPECT_EQ(muster_client_rematch(peer->client(), nullptr), MUSTER_OK);
  EXPECT_EQ(failure(), "(no failure)");
  EXPECT_TRUE(peer->report().in_step);
}

TEST_F(HostileLobby, WhateverRoomIsAcceptedCanBeWalkedWhole) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const auto draw = [&](std::uint32_t below) { return static_cast<std::uint32_t>(random() % below); };
  send_joined();
  for (int round = 0; round < 60; ++round) {
    const std::uint32_t seat_count = 1 + draw(32);
    room.Clear();
    room.set_phase(static_cast<v1::Phase>(draw(12)));
    room.mutable_options()->set_pauses(0xFFFF'FFFF);
    for (std::uint32_t seat = 0; seat < seat_count; ++seat)
      room.mutable_settings()->add_seats()->set_team(0xFFFF'FFFF - draw(2));
    for (std::uint32_t id = draw(40) + 1; id > 0; --id) {
      v1::Member& member = *room.add_members();
      member.set_id(id);
      if (draw(2) == 0) member.set_seat(draw(seat_count));
    }
    room.set_you(1);
    room.mutable_vote()->add_electorate(99);
    send_room();
    ASSERT_EQ(failure(), "(no failure)");

    const muster_room& shown = *muster_client_room(peer->client());
    ASSERT_EQ(shown.seat_count, seat_count);
    EXPECT_EQ(shown.you, shown.members[shown.member_count - 1]);
    EXPECT_EQ(shown.vote->electorate[0], 99);
    EXPECT_GT(shown.options->pauses, 0);
    for (const muster_member* member : std::span(shown.members, shown.member_count)) {
      if (member->seat == MUSTER_NONE) continue;
      EXPECT_EQ(shown.seats[member->seat]->holder->seat, member->seat);
      EXPECT_GT(shown.seats[member->seat]->settings->team, 0);
    }
  }
}

}  // namespace
}  // namespace muster::test
