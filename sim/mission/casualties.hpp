#pragma once

#include "sim/battlefield.hpp"

// What damage and death mean to a mission.
namespace muster::sim {

// Those that begin dead become wrecks that last. Goals count them, and nothing else does.
void clear_away_starting_wrecks(Battlefield& field);
// Of this tick: wounds crews, rouses the groups that were hit, and runs the destruction actions.
void count_casualties(Battlefield& field);

}  // namespace muster::sim
