#pragma once

#include <algorithm>
#include <cstddef>

#include "sim/order.hpp"
#include "sim/rules.hpp"

// Who may be given which task.
namespace muster::sim {

bool can_take(const Rules& rules, const UnitType& type, TaskKind kind);

// The most that it puts in a unit's queue: a wait, the waypoints and their battles, and what follows them.
inline std::size_t steps_needed(const Task& task) {
  const auto battles = std::ranges::count(task.route, true, &Waypoint::battle);
  return task.route.size() + static_cast<std::size_t>(battles) + task.targets.size() + 2;
}

constexpr bool is_bombing(TaskKind kind) {
  return kind >= TaskKind::strategic_bombing && kind <= TaskKind::laser_bombing;
}
// A raid is flown against the ground, may name its target, and ends with its route.
constexpr bool is_raid(TaskKind kind) {
  return kind == TaskKind::air_interdiction || kind == TaskKind::strike || is_bombing(kind);
}
// It is aimed at aircraft first.
constexpr bool is_air_task(TaskKind kind) {
  return (kind >= TaskKind::escort && kind <= TaskKind::counter_air) || kind == TaskKind::air_defence;
}
// Its ground units keep ranks behind a leader, and stop at battle waypoints.
constexpr bool keeps_formation(TaskKind kind) {
  return kind == TaskKind::convoy || kind == TaskKind::tank_formation;
}

}  // namespace muster::sim
