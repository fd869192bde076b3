#pragma once

#include <cstddef>
#include <vector>

#include "games/frontline/content/map_frame.hpp"
#include "sim/rules.hpp"

// The parts of a map that set a scene: placed units, their tasks, and who holds what.
namespace muster::frontline {

inline constexpr std::int64_t max_group_units = 64;
inline constexpr std::int64_t max_group_spacing = 128;
inline constexpr std::int64_t max_cars = 32;
inline constexpr Bounds any_start_time{0, 86'400};

// None, with a fault.
sim::TaskKind read_task_kind(const Section& section, std::string_view key);
sim::Waypoint read_waypoint(const Section& waypoint, const MapFrame& frame);

std::vector<sim::Group> read_groups(const Section& top, const MapFrame& frame, const sim::Rules& rules);
std::vector<sim::Holding> read_holdings(const Section& top, const MapFrame& frame);
sim::Length rail_needed(const sim::Rules& rules, const std::vector<sim::UnitTypeId>& cars);
// That copy of the `task` of a train of those cars, if it has one.
sim::Task read_train_task(const Section& train, const MapFrame& frame, std::size_t copy,
                          const sim::Rules& rules, const std::vector<sim::UnitTypeId>& cars);

}  // namespace muster::frontline
