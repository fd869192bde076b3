#pragma once

#include <memory>

#include "games/frontline/records/view_state.hpp"
#include "protocol/game.hpp"

namespace muster::frontline::records {

// The built-in player, on what the view holds whenever it thinks. It must not outlive the view.
Result<std::unique_ptr<protocol::ComputerPlayer>> make_view_player(const ViewState& view,
                                                                   const muster::v1::Launch& launch,
                                                                   Seat seat, std::string_view player);

}  // namespace muster::frontline::records
