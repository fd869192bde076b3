#pragma once

#include <optional>

#include "sim/combat/combat.hpp"
#include "sim/movement/movement.hpp"

// What units under direct orders and units on tasks have in common.
namespace muster::sim {

using Decision = std::optional<Intent>;

Length arrival_radius(const UnitType& type);
bool has_arrived(const Battlefield& field, Row row, Vec2 goal, Length radius);
Intent head_for_goal(Battlefield& field, Row row);
// It closes in until it can shoot. A plane flies on through.
Decision engage(const Battlefield& field, Row row, const Mark& mark);
Intent stay_near(Battlefield& field, Row row, Row ward);
// Of Verb::wait to Verb::stand_for_battle.
Decision lead(Battlefield& field, Row row);

// What a step of a task means for where a unit goes.
Decision carry_on_task(Battlefield& field, Row row);

}  // namespace muster::sim
