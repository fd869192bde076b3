#pragma once

#include "games/frontline/records/perspective.hpp"
#include "games/frontline/records/view_state.hpp"

namespace muster::frontline::records {

// Fills in a mission's tables, if the match has one and the viewpoint is everything or the players' team.
void capture_mission(const Perspective& perspective, Tables& tables);

}  // namespace muster::frontline::records
