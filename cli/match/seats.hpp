#pragma once

#include <string_view>

#include "cli/match/options.hpp"
#include "protocol/v1/match.pb.h"

// Seats as --seat and the config write them.
namespace muster::cli {

enum class PeerSeats { refused, allowed };

// Whether it has the form of a computer player's name. A brain's package is not looked for.
Result<> check_player(std::string_view player);
// "human", "builtin:hard,team=1,start=0", "brain:./Rush:hard,waves=3", or with PeerSeats::allowed
// "peer:builtin".
Result<SeatFlag> parse_seat(std::string_view text, PeerSeats peer_seats);
// "human", or "bot,team=1,data=red". Only the module knows its players.
Result<SeatFlag> parse_module_seat(std::string_view text);
v1::SeatSettings settings_of(const SeatFlag& flag);

}  // namespace muster::cli
