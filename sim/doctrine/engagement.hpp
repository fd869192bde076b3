#pragma once

#include "sim/battlefield.hpp"

// How a unit on a task takes, keeps and gives up a target.
namespace muster::sim {

// Once a tick, before it fires.
void follow_doctrine(Battlefield& field, Row row);
// In its own turn. A unit in a battle cell fires in the cell's.
bool is_cleared_to_fire(const Battlefield& field, Row row);
// Any unit that is shot at. One on a task may evade or retaliate.
void come_under_fire(Battlefield& field, Row victim, Row shooter);

// For so many ticks. It waits before it fires at a target that it did not hold already.
void acquire(Battlefield& field, Row row, Row target, Engagement why, Tick ticks);
void begin_attack(Battlefield& field, Row row, Row target);
void disengage(Battlefield& field, Row row);
// As disengage(), but a patrol that a radar was directing makes for the last known position.
void lose_target(Battlefield& field, Row row);

// Its task's, scaled by Forces unless a human is on its team.
Length attention_of(const Battlefield& field, Row row);

}  // namespace muster::sim
