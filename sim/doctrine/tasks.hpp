#pragma once

#include "sim/order.hpp"
#include "sim/rules.hpp"

// Who may be given which task.
namespace muster::sim {

bool can_take(const Rules& rules, const UnitType& type, TaskKind kind);

// A raid is flown against the ground, may name its target, and ends with its route.
constexpr bool is_bombing(TaskKind kind) {
  return kind >= TaskKind::strategic_bombing && kind <= TaskKind::laser_bombing;
}
constexpr bool is_raid(TaskKind kind) {
  return kind == TaskKind::air_interdiction || kind == TaskKind::strike || is_bombing(kind);
}
// Its ground units keep ranks behind a leader, and stop at battle waypoints.
constexpr bool keeps_formation(TaskKind kind) {
  return kind == TaskKind::convoy || kind == TaskKind::tank_formation;
}

}  // namespace muster::sim
