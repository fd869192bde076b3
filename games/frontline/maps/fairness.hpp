#pragma once

#include "protocol/result.hpp"
#include "sim/map.hpp"
#include "sim/rules.hpp"

namespace muster::frontline {

// Whether a column of vehicles can drive from any start to every other and to every metal spot, and each
// start has the same number of spots nearer to it than to any other.
Result<> check_fairness(const sim::Map& map, const sim::Rules& rules);

}  // namespace muster::frontline
