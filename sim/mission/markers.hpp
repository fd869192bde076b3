#pragma once

#include "sim/battlefield.hpp"

// A mission's recon and laser markers.
namespace muster::sim {

// Each laser marker that has no structure takes the nearest in its sector that no other has.
void aim_laser_markers(Battlefield& field);
bool is_tagged_for(const Battlefield& field, TeamId team, Row structure);
// Adds to their teams' sight.
void reveal_around_markers(Battlefield& field);

}  // namespace muster::sim
