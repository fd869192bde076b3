#include "sim/doctrine/routes.hpp"

#include <algorithm>
#include <utility>

#include "sim/doctrine/tasks.hpp"
#include "sim/lifecycle.hpp"
#include "sim/movement/formation.hpp"
#include "sim/orders/steps.hpp"

namespace muster::sim {
namespace {

Vec2 whereabouts(const Battlefield& field, Row row) {
  return field.scenario.map.nearest_inside(field.state.units.position[row]);
}

void wait_for_start(Battlefield& field, Row row, const Task& task) {
  if (task.start_at > field.tick())
    append_step(field, row, {.verb = Verb::wait, .detail = task.start_at, .task = task.kind});
}

bool goes_round(const Task& task) {
  return task.loop && task.route.size() > 1 && task.targets.empty();
}

void route_formation(Battlefield& field, std::span<const Row> group, const Task& task) {
  const Row leader = group.front();
  const std::uint32_t pace = pace_of(field, group);
  const auto strength = static_cast<std::uint32_t>(group.size());
  const Verb verb = goes_round(task) ? Verb::march_round : Verb::march;
  wait_for_start(field, leader, task);
  Vec2 previous = whereabouts(field, leader);
  for (const Waypoint& waypoint : task.route) {
    append_step(field, leader, {verb, waypoint.place, waypoint.place, {}, pace, task.kind});
    if (waypoint.battle)
      append_step(field, leader, {Verb::stand_for_battle, waypoint.place, previous, {}, strength, task.kind});
    previous = waypoint.place;
  }
  if (!goes_round(task))
    append_step(field, leader, {Verb::hold_station, previous, previous, {}, 0, task.kind});
  form_ranks(field, group, task.kind);
}

// What it does once its route is over, at the end of `last`.
void conclude_route(Battlefield& field, Row row, Step last, const Task& task) {
  for (const Vec2 target : task.targets)
    append_step(field, row, {Verb::bombard, target, target, {}, 0, task.kind});
  last.verb = Verb::hold_station;
  if (task.targets.empty()) append_step(field, row, last);
}

// Each keeps to a station of its own at every waypoint.
void route_singly(Battlefield& field, std::span<const Row> group, const Task& task) {
  const Verb verb = goes_round(task) ? Verb::patrol : Verb::attack_move;
  const bool ends = !goes_round(task) && (task.loop || !is_raid(task.kind));
  for (const Waypoint& waypoint : task.route) {
    const auto height = static_cast<std::uint32_t>(waypoint.height.raw);
    for (const Station& station : take_stations(field, group, waypoint.place)) {
      const Step step{verb, station.goal, station.anchor, task.subject, height, task.kind};
      append_step(field, station.row, step);
      if (ends && &waypoint == &task.route.back()) conclude_route(field, station.row, step, task);
    }
  }
}

}  // namespace

void begin_task(Battlefield& field, std::span<const Row> group, const Task& task) {
  Task routed = task;
  if (const auto subject = field.find(task.subject); subject && task.route.empty())
    routed.route.push_back({whereabouts(field, *subject)});

  std::vector<Row> formation;
  std::vector<Row> singles;
  for (const Row row : group) {
    const UnitType& type = field.type_of(row);
    if (keeps_formation(task.kind) && type.mobility == Mobility::ground && !routed.route.empty()) {
      formation.push_back(row);
      continue;
    }
    wait_for_start(field, row, task);
    if (task.kind == TaskKind::escort) {
      append_step(field, row, {.verb = Verb::guard, .subject = task.subject, .task = task.kind});
    } else if (routed.route.empty() || type.speed == Length{}) {
      const Vec2 here = whereabouts(field, row);
      conclude_route(field, row, {.goal = here, .anchor = here, .task = task.kind}, task);
    } else {
      singles.push_back(row);
    }
  }
  if (!formation.empty()) route_formation(field, formation, routed);
  route_singly(field, singles, routed);
}

void brief(Battlefield& field, std::vector<Row> group, const Task& task) {
  std::erase_if(group, [&](Row row) { return !can_take(field.rules(), field.type_of(row), task.kind); });
  if (!group.empty()) begin_task(field, group, task);
}

Placings place_groups(Battlefield& field) {
  Placings placed;
  for (const Group& group : field.scenario.map.groups) {
    std::vector<UnitHandle>& handles = placed.emplace_back(group.units.size());
    const auto owner = field.scenario.seat_at(group.start);
    for (std::size_t n = 0; owner && n < group.units.size(); ++n) {
      const auto row = add_unit(field, *owner, group.units[n], place_in_group(group, n), group.front.facing);
      if (!row) continue;
      field.state.units.squad[*row] = group.squad;
      handles[n] = field.state.units.handle[*row];
    }
  }
  return placed;
}

void brief_groups(Battlefield& field, const Placings& placed) {
  const auto rows_of = [&](std::size_t group) {
    std::vector<Row> rows;
    for (const UnitHandle unit : placed[group]) {
      if (const auto row = field.find(unit)) rows.push_back(*row);
    }
    return rows;
  };
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const Group& group = field.scenario.map.groups[index];
    Task task = group.task;
    const std::vector<Row> subjects = group.subject ? rows_of(*group.subject) : std::vector<Row>{};
    if (!subjects.empty()) task.subject = field.state.units.handle[subjects.front()];
    brief(field, rows_of(index), task);
  }
}

}  // namespace muster::sim
