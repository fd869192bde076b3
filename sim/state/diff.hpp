#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/state.hpp"

namespace muster::sim {

// Lines such as "units[handle 131075].health: 1000 here, 960 there". Lengths are in raw 1/65,536 u.
std::vector<std::string> diff(const State& here, const State& there, std::size_t max_lines);

}  // namespace muster::sim
