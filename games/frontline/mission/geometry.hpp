#pragma once

#include <vector>

#include "sim/map.hpp"

namespace muster::frontline::mission {

// From where it stands, along its route, and round to the first waypoint if it loops.
inline std::vector<sim::Vec2> path_of(const sim::Group& group) {
  std::vector<sim::Vec2> path{group.front.position};
  for (const sim::Waypoint& waypoint : group.task.route) path.push_back(waypoint.place);
  if (group.task.loop && path.size() > 2) path.push_back(group.task.route.front().place);
  return path;
}

}  // namespace muster::frontline::mission
