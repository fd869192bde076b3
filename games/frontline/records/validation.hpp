#pragma once

#include <span>

#include "games/frontline/records/view_state.hpp"

// What makes a stranger's view safe to use: indices within the legend, and places within max_coordinate.
namespace muster::frontline::records {

Result<> validate(const ViewState& state);
// Of an update that takes the state to that tick.
Result<> validate(std::span<const Event> events, const ViewState& state, Tick to);

}  // namespace muster::frontline::records
