#pragma once

#include <cstddef>

#include "sim/battlefield.hpp"

namespace muster::sim {

// Follows the routes, polls the objectives when that is due, and ends the match once its outcome has stood.
void judge_mission(Battlefield& field);
Gauge gauge_of(const Battlefield& field, std::size_t objective);

}  // namespace muster::sim
