#pragma once

#include <string>
#include <vector>

#include "games/frontline/records/view_state.hpp"
#include "sim/world.hpp"

namespace muster::frontline::records {

// A line for each of the first rounds on which they disagree. A team's view answers only for what it sees.
std::vector<std::string> check_rounds(const ViewState& view, const sim::World& world);

}  // namespace muster::frontline::records
