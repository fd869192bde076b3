#pragma once

#include <memory>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/records/view_state.hpp"
#include "protocol/game.hpp"

namespace muster::frontline::records {

// A computer player, on what the view holds whenever it thinks. It must not outlive the view.
Result<std::unique_ptr<protocol::ComputerPlayer>> make_view_player(const ViewState& view,
                                                                   const muster::v1::Launch& launch,
                                                                   Seat seat, std::string_view player,
                                                                   const BrainSource* brains);

}  // namespace muster::frontline::records
