#pragma once

#include <cstdint>
#include <vector>

#include "sim/ground/regions.hpp"

namespace muster::ai::brain {

struct Route {
  std::vector<sim::Cell> cells;  // With both ends.
  std::int32_t length = 0;       // In world units.
  std::int64_t cells_searched = 0;
};

// The shortest way between two connected cells of a map of that size, cutting no corner.
Route find_route(const sim::Regions& regions, sim::Cell size, sim::Cell from, sim::Cell to);

}  // namespace muster::ai::brain
