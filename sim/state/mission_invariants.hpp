#pragma once

#include "sim/scenario.hpp"
#include "sim/state.hpp"
#include "sim/state/roster.hpp"

namespace muster::sim {

// Null if all is well. The rest of the state has been found sound.
const char* broken_mission(const Scenario& scenario, const State& state, const Roster& roster);

}  // namespace muster::sim
