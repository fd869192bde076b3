#pragma once

#include "games/frontline/mission/compiler.hpp"
#include "sim/ground/terrain.hpp"

namespace muster::frontline::mission {

// What the players may know beforehand: nothing of the enemy that the author has not labelled.
v1::Briefing briefing_of(const Source& source, const Compiled& compiled, const sim::Terrain& terrain);

}  // namespace muster::frontline::mission
