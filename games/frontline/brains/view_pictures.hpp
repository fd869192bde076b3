#pragma once

#include "ai/brain/api/picture.hpp"
#include "games/frontline/records/view_state.hpp"

namespace muster::frontline {

// For a brain on a client that follows records. A view of other rules or another map leaves it out of play.
void take_picture(const records::ViewState& view, const sim::Scenario& scenario, sim::SeatId seat,
                  ai::brain::Picture& picture);

}  // namespace muster::frontline
