#pragma once

#include "games/frontline/mission/source.hpp"
#include "sim/ground/terrain.hpp"

namespace muster::frontline::mission {

// What would spoil a mission in some situation or with some alternative, though it could be simulated: units
// with no ground to stand on, waypoints that cannot be reached, and having nothing to win by.
void inspect(const Source& source, const sim::Terrain& terrain, Faults& faults);

}  // namespace muster::frontline::mission
