// The lobby by itself, with no server round it.
#include "lobby/lobby.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "lobby/terms.hpp"
#include "protocol/files.hpp"
#include "protocol/wire.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::lobby {
namespace {

using namespace std::chrono_literals;

protocol::Fingerprint key_of_digit(char digit) {
  return protocol::Fingerprint::parse(std::string(64, digit)).value();
}

class EmptyVenue final : public Venue {
 public:
  bool is_referee(const protocol::Fingerprint& key) const override { return key == key_of_digit('0'); }
  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& /*key*/) const override { return {}; }
  bool has_loaded(Seat /*seat*/) const override { return false; }
  void announce(std::string /*text*/, std::optional<std::uint32_t> /*team*/) override {}
  void expel(const protocol::Fingerprint& /*key*/, const Refusal& /*why*/) override {}
  void surrender(Seat /*seat*/) override {}
};

v1::Launch launch_for(int humans) {
  v1::MatchSettings settings = test::seats({"human"});
  for (int seat = 1; seat < humans; ++seat) settings.add_seats()->set_player("human");
  return test::ToyGame().prepare(settings).value();
}

v1::RoomMemory waiting_for_readiness(bool standing) {
  v1::RoomMemory memory;
  memory.mutable_options()->set_start(v1::RoomOptions::START_WHEN_READY);
  *memory.mutable_options() = complete_options(memory.options()).value();
  memory.set_standing(standing);
  return memory;
}

TEST(Lobby, RecallsAMemoryOfTheFirstFormat) {
  const Bytes bytes = read_file(test::fixture("room-memory-1"), 1000).value();
  EmptyVenue venue;
  const Instant now{};
  Lobby lobby(now, venue, {"arena", launch_for(2)}, protocol::parse<v1::RoomMemory>(bytes).value());
  lobby.follow_match(now, v1::PHASE_RUNNING, never);
  const v1::RoomState state = lobby.state(now);
  EXPECT_EQ(state.phase(), v1::PHASE_PAUSED);
  EXPECT_EQ(state.ms_left(), 150'000);
  EXPECT_TRUE(state.members(0).owner());
  EXPECT_EQ(state.members(1).pauses_left(), 3);
  EXPECT_TRUE(lobby.was_kicked(key_of_digit('e')));
  EXPECT_EQ(lobby.memory(now).SerializeAsString(), bytes);
}

TEST(Lobby, InAStandingRoomOneWhoKeepsTheReadyWaitingLosesTheSeat) {
  EmptyVenue venue;
  Instant now{};
  Lobby lobby(now, venue, {"arena", launch_for(2)}, waiting_for_readiness(true));
  const MemberId ann = lobby.enter(now, {key_of_digit('a'), "ann"}, {}).value().member;
  const MemberId bob = lobby.enter(now, {key_of_digit('b'), "bob"}, {}).value().member;
  lobby.advance(now += 1h);
  v1::LobbyRequest ready;
  ready.set_ready(true);
  ASSERT_TRUE(lobby.handle(now, ann, ready));
  lobby.advance(now += 119s);
  EXPECT_TRUE(lobby.seat_of(bob));
  lobby.advance(now += 1s);
  EXPECT_FALSE(lobby.seat_of(bob));
  EXPECT_TRUE(lobby.seat_of(ann));
}

v1::LobbyRequest any_request() {
  v1::LobbyRequest request;
  const auto small = *rc::gen::inRange<std::uint32_t>(0, 7);
  switch (*rc::gen::inRange(0, 11)) {
    case 0: request.mutable_sit()->set_seat(small); break;
    case 1: request.mutable_sit(); break;
    case 2: request.set_ready(small != 0); break;
    case 3: request.set_start(true); break;
    case 4: request.set_kick(small); break;
    case 5: request.set_give_ownership(small); break;
    case 6: request.set_pause(small % 2 == 0); break;
    case 7: request.set_vote(small != 0); break;
    case 8: request.set_set_password(""); break;
    case 9:
      request.mutable_reserve()->set_seat(small);
      request.mutable_reserve()->set_key(key_of_digit('1').hex());
      break;
    default:
      request.mutable_call_vote()->set_kind(
          *rc::gen::element(v1::Motion::KIND_KICK, v1::Motion::KIND_PAUSE, v1::Motion::KIND_SURRENDER));
      request.mutable_call_vote()->set_member(small);
  }
  return request;
}

void check_state(const v1::RoomState& state, bool launched) {
  std::set<std::uint32_t> seats;
  for (const v1::Member& member : state.members()) {
    if (!member.has_seat()) continue;
    RC_ASSERT(seats.insert(member.seat()).second);
    RC_ASSERT(state.settings().seats(static_cast<int>(member.seat())).name() == member.name());
    RC_ASSERT(member.pause_seconds_left() <= protocol::default_pause_seconds);
    RC_ASSERT(state.phase() != v1::PHASE_COUNTDOWN || member.connected());
  }
  RC_ASSERT(std::ranges::count_if(state.members(), &v1::Member::owner) <= 1);
  if (launched || state.phase() == v1::PHASE_COUNTDOWN)
    RC_ASSERT(std::ssize(seats) == state.settings().seats_size());
}

TEST(Lobby, WhateverPeopleDoARefusalChangesNothingAndEverySeatHasOneHolder) {
  EXPECT_TRUE(rc::check([] {
    EmptyVenue venue;
    Instant now{};
    Lobby lobby(now, venue, {"arena", launch_for(2)}, waiting_for_readiness(false));
    std::map<char, MemberId> here;
    for (int step = 0; step < 150; ++step) {
      const char who = *rc::gen::element('0', '1', '2', '3');
      const Person person{key_of_digit(who), std::string(1, who)};
      const int deed = *rc::gen::resize(100, rc::gen::inRange(0, 20));
      if (!here.contains(who)) {
        if (const auto entry = lobby.enter(now, person, {})) here[who] = entry->member;
      } else if (deed < 2 || lobby.was_kicked(person.key)) {
        lobby.leave(now, here[who], lobby.member(here[who]).playing, deed == 0);
        here.erase(who);
      } else if (deed == 2 && lobby.before_launch()) {
        lobby.adopt({}, launch_for(*rc::gen::element(1, 2, 3)));
      } else {
        const Bytes before = lobby.state(now).SerializeAsString();
        const bool done =
            lobby.handle(now, here[who], *rc::gen::resize(100, rc::gen::exec(any_request))).has_value();
        RC_ASSERT(done || lobby.state(now).SerializeAsString() == before);
      }
      lobby.advance(now += *rc::gen::element<Duration>(10ms, 4s, 25s));
      if (lobby.start_is_due(now)) lobby.follow_match(now, v1::PHASE_RUNNING, never);
      check_state(lobby.state(now), !lobby.before_launch());
    }
  }));
}

}  // namespace
}  // namespace muster::lobby
