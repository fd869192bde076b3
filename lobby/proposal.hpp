#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "lobby/career.hpp"
#include "lobby/roster.hpp"
#include "protocol/ids.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::lobby {

// The revision of a career from which a launch is made, and who of it is to play.
struct Cast {
  // Null in a room that has no career.
  std::shared_ptr<const Career> career{};
  // One for each of the first seats.
  std::vector<Place> places{};

  std::map<Seat, protocol::Fingerprint> reservations() const;
};

// Settings that the game has yet to prepare, with what a lobby must know to adopt the launch.
struct Proposal {
  v1::MatchSettings settings{};
  Cast cast{};
  // Whose data each of these seats holds.
  std::map<Seat, MemberId> bearers{};
  // Whose data is all that is new in it.
  MemberId bringer = MemberId::nobody;
  // Open seats that were left out, in rising order.
  std::vector<Seat> dropped{};
  std::optional<v1::Restart> restart{};

  // A seat for each of the career's players. The wish's seats are not read.
  static Proposal of_career(std::shared_ptr<const Career> career, v1::MatchSettings wish);
  // The later seats move up.
  void drop(std::vector<Seat> seats);
  v1::SeatSettings& seat(Seat seat) { return *settings.mutable_seats(static_cast<int>(raw(seat))); }
};

// The seat is gone, and the later ones move up.
template <class T>
void close_gap(std::map<Seat, T>& by_seat, Seat gone) {
  for (const auto& [seat, value] : std::exchange(by_seat, {})) {
    if (seat != gone) by_seat.emplace(seat < gone ? seat : Seat{raw(seat) - 1}, value);
  }
}

// One of a mission's own sides, which the game appends to the players' seats.
bool is_scripted_player(std::string_view player);
inline bool is_scripted(const v1::SeatSettings& seat) {
  return is_scripted_player(seat.player());
}
void remove_scripted_seats(v1::MatchSettings& settings);
// Clears what only a campaign may say.
void clear_dictates(v1::MatchSettings& settings);
// The launch of a proposal that has a career. It may be slow.
Result<v1::Launch> prepare_career(const protocol::Campaigns& campaigns, const Cast& cast,
                                  const v1::MatchSettings& wish);

}  // namespace muster::lobby
