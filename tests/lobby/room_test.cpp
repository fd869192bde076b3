#include "lobby/room.hpp"

#include <gmock/gmock.h>

#include "tests/support/toy_game.hpp"

namespace muster::lobby {
namespace {

using v1::Goodbye;
using v1::Join;

Person person(std::string name) {
  return {protocol::Identity::generate().fingerprint(), std::move(name)};
}

Join as(Join::Role role, std::optional<std::uint32_t> seat = {}) {
  Join request;
  request.set_role(role);
  if (seat) request.set_seat(*seat);
  return request;
}

class LobbyRoom : public testing::Test {
 protected:
  std::optional<Seat> admit(const Person& who, const Join& request = {}) {
    return room.admit(who, request).value();
  }

  Goodbye::Reason refusal(const Person& who, const Join& request = {}) {
    const auto verdict = room.admit(who, request);
    return verdict ? Goodbye::REASON_UNSPECIFIED : verdict.error().reason;
  }

  Room room{"arena", test::ToyGame().prepare(test::seats({"toy", "human", "human"})).value()};
  Person ann = person("Ann");
};

TEST_F(LobbyRoom, FillsHumanSeatsInOrderAndThenOnlyLetsPeopleWatch) {
  EXPECT_EQ(admit(person("cat"), as(Join::ROLE_WATCHER)), std::nullopt);
  EXPECT_EQ(admit(ann), Seat{1});
  EXPECT_EQ(admit(person("bob"), as(Join::ROLE_PLAYER)), Seat{2});
  EXPECT_EQ(admit(person("dan")), std::nullopt);
  EXPECT_EQ(refusal(person("eve"), as(Join::ROLE_PLAYER)), Goodbye::REASON_NO_SEAT);
  EXPECT_EQ(room.launch().settings().seats(1).name(), "Ann");
}

TEST_F(LobbyRoom, GivesTheSeatAskedForOnlyIfItIsOpen) {
  EXPECT_EQ(admit(ann, as(Join::ROLE_PLAYER, 2)), Seat{2});
  for (const std::uint32_t seat : {0U, 2U, 3U, ~0U}) {
    EXPECT_EQ(refusal(person("bob"), as(Join::ROLE_PLAYER, seat)), Goodbye::REASON_NO_SEAT) << seat;
  }
}

TEST_F(LobbyRoom, ASeatBelongsToAKeyAndItsName) {
  admit(ann);
  EXPECT_EQ(admit({ann.key, "ANN"}), Seat{1});
  EXPECT_EQ(refusal({ann.key, "bob"}), Goodbye::REASON_NAME_TAKEN);
  EXPECT_EQ(refusal(person("ann")), Goodbye::REASON_NAME_TAKEN);
  EXPECT_EQ(refusal(person("ann"), as(Join::ROLE_WATCHER)), Goodbye::REASON_NAME_TAKEN);
  EXPECT_EQ(admit(ann, as(Join::ROLE_WATCHER)), std::nullopt);
  EXPECT_THAT(room.open_seats(), testing::ElementsAre(Seat{2}));
}

TEST_F(LobbyRoom, AVacatedSeatForgetsItsHolder) {
  room.vacate(admit(ann).value());
  EXPECT_EQ(room.seat_of(ann.key), std::nullopt);
  EXPECT_EQ(room.launch().settings().seats(1).name(), "");
  EXPECT_EQ(admit(person("Ann")), Seat{1});
}

}  // namespace
}  // namespace muster::lobby
