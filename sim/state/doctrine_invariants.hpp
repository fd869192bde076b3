#pragma once

#include "sim/scenario.hpp"
#include "sim/state.hpp"

namespace muster::sim {

// Whether a unit of that type could have the step, as far as its task goes.
bool fits_task(const Step& step, const UnitType& type);
// Of engagements, soldiers, contact lists and tracks, once the units' types and seats are known to be sound.
// Null if all is well.
const char* broken_doctrine(const Scenario& scenario, const State& state);

}  // namespace muster::sim
