#pragma once

#include "sim/battlefield.hpp"

// A battle cell is two tasked formations whose leaders stand at battle waypoints, and name each other.
namespace muster::sim {

// Ends the battles that are decided, pairs the formations that wait, and has each cell fire.
void fight_battles(Battlefield& field);
bool is_in_battle(const Battlefield& field, Row row);

}  // namespace muster::sim
