#pragma once

#include <span>
#include <vector>

#include "sim/battlefield.hpp"
#include "sim/lifecycle.hpp"

// A task becomes steps, each of which carries the task's kind.
namespace muster::sim {

// The caller has checked the task and who can take it, and has made room in the queues.
void begin_task(Battlefield& field, std::span<const Row> group, const Task& task);
// A scenario's task, if it has one, for those of the idle units that can take it.
void brief(Battlefield& field, std::vector<Row> group, const Task& task);
Placings place_groups(Battlefield& field);
// Only once all are placed, since a task may name a group that comes later.
void brief_groups(Battlefield& field, const Placings& placed);

}  // namespace muster::sim
