#pragma once

#include <cstddef>

#include "sim/scenario.hpp"

// A mission's places.
namespace muster::sim {

bool contains(const Zone& zone, Vec2 place);
Vec2 centre_of(const Zone& zone);
// From the centre to the edge, along each axis.
Vec2 reach_of(const Zone& zone);

// Of a finish_route objective. After its last zone, the nth is the last.
std::size_t route_length(const Objective& objective);
Zone route_zone(const Scenario& scenario, const Objective& objective, std::size_t n);

}  // namespace muster::sim
