#include "sim/mission/zones.hpp"

#include <algorithm>

#include "sim/mission/cast.hpp"
#include "sim/war_map/sectors.hpp"

namespace muster::sim {

bool contains(const Zone& zone, Vec2 place) {
  if (zone.shape == Zone::Shape::radial) return octagonal_length(place - zone.centre) < zone.radius;
  return place.x > zone.north_west.x && place.x < zone.south_east.x && place.z > zone.north_west.z &&
         place.z < zone.south_east.z;
}

Vec2 centre_of(const Zone& zone) {
  return zone.shape == Zone::Shape::radial ? zone.centre : zone.north_west + reach_of(zone);
}

Vec2 reach_of(const Zone& zone) {
  if (zone.shape == Zone::Shape::radial) return {zone.radius, zone.radius};
  return (zone.south_east - zone.north_west) / 2;
}

std::size_t route_length(const Objective& objective) {
  return std::max<std::size_t>(objective.zones.size(), 1);
}

Zone route_zone(const Scenario& scenario, const Objective& objective, std::size_t n) {
  const Mission& mission = *scenario.mission;
  if (!objective.zones.empty())
    return mission.zones[objective.zones[std::min(n, objective.zones.size() - 1)]];
  return {.centre = task_of_role(scenario.map, objective.subject.index).route.back().place,
          .radius = mission.figures.arrival};
}

}  // namespace muster::sim
