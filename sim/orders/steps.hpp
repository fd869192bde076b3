#pragma once

#include <cstdint>

#include "sim/battlefield.hpp"

// A unit's present step, and the queue behind it.
namespace muster::sim {

// Leaves it idle where it is.
void clear_steps(Battlefield& field, Row row);
// It begins at once if the unit is idle. The caller has checked can_queue().
void append_step(Battlefield& field, Row row, const Step& step);
void finish_step(Battlefield& field, Row row);
// Puts the present step at the back of the queue, as a patrol does.
void repeat_step(Battlefield& field, Row row);
// Adds a point to its round. A new round also returns to where it began, and so takes two steps.
void append_patrol(Battlefield& field, Row row, Vec2 goal, Vec2 anchor);
// A dead leader's march goes to its heir. Its other orders, which the heir may be unable to obey, do not.
void hand_on_route(Battlefield& field, Row from, Row to);

// Null if none waits.
const Step* next_step(const Battlefield& field, Row row);
bool can_queue(const Battlefield& field, Row row, std::size_t steps);

// For Step::detail.
std::uint32_t pack(const Stance& stance);
void take_stance(Battlefield& field, Row row, std::uint32_t packed);

}  // namespace muster::sim
