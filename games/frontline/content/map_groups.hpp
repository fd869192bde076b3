#pragma once

#include <cstddef>
#include <vector>

#include "games/frontline/content/map_frame.hpp"
#include "sim/rules.hpp"

// The parts of a map that set a scene: placed units, their tasks, and who holds what.
namespace muster::frontline {

std::vector<sim::Group> read_groups(const Section& top, const MapFrame& frame, const sim::Rules& rules);
std::vector<sim::Holding> read_holdings(const Section& top, const MapFrame& frame);
// That copy of the `task` of a train of those cars, if it has one.
sim::Task read_train_task(const Section& train, const MapFrame& frame, std::size_t copy,
                          const sim::Rules& rules, const std::vector<sim::UnitTypeId>& cars);

}  // namespace muster::frontline
