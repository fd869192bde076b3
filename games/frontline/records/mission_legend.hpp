#pragma once

#include "protocol/game.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline::v1 {
class Legend;
}

namespace muster::frontline::records {

// Names the sides, and describes the mission to those who have its tables. The seats are there already.
void write_mission(v1::Legend& out, const sim::Scenario& scenario, protocol::Viewpoint viewpoint);

}  // namespace muster::frontline::records
