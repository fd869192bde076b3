#pragma once

#include "sim/battlefield.hpp"
#include "sim/lifecycle.hpp"

// A mission's part in the launch and in each tick.
namespace muster::sim {

// `placed` has the map's groups and then its trains, none of which has been given its task.
void begin_mission(Battlefield& field, const Placings& placed);
// In place of judge_victory(): casualties, groups, triggers, objectives.
void run_mission(Battlefield& field);

// For the files of this folder.
void perform(Battlefield& field, const Actions& actions);
// It wakes in the next pass over the groups.
void call_group(Battlefield& field, std::size_t group);

}  // namespace muster::sim
