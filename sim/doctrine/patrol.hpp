#pragma once

#include "sim/battlefield.hpp"

// Combat air patrols, as radars direct them.
namespace muster::sim {

// It goes for the nearest intruder on its team's list. False if none is near enough.
bool take_vector(Battlefield& field, Row row);
// Of Engagement::interception and Engagement::last_known.
void review_interception(Battlefield& field, Row row, Row target);
void make_for_last_known(Battlefield& field, Row row);

}  // namespace muster::sim
