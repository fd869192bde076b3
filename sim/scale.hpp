#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

namespace muster::sim {

// Raise it with every change that moves a pinned checksum.
inline constexpr std::uint32_t rules_version = 1;

inline constexpr std::int32_t ticks_per_second = 30;

inline constexpr Length sector_size = world_units(512);
inline constexpr std::int32_t max_map_sectors = 32;
// Nothing strays further from the map, so that no offset or squared distance overflows.
inline constexpr Length max_stray = world_units(4096);
inline constexpr Length max_altitude = world_units(12288);

inline constexpr std::size_t max_seats = 32;
inline constexpr std::size_t max_teams = 64;
inline constexpr std::size_t max_units = std::size_t{1} << UnitHandle::slot_bits;
inline constexpr std::size_t max_rounds = 2 * max_units;
inline constexpr std::size_t max_units_per_order = 10'000;

// The bounds of a ruleset's figures, within which no arithmetic here overflows.
inline constexpr Length max_unit_radius = world_units(128);
inline constexpr Length max_unit_speed = world_units(32);
inline constexpr Length max_reach = world_units(3000);
inline constexpr Length max_splash = world_units(512);
inline constexpr Length max_round_speed = world_units(128);
inline constexpr Length max_gravity = world_units(1);
inline constexpr std::int32_t max_flight_ticks = 10 * ticks_per_second;

}  // namespace muster::sim
