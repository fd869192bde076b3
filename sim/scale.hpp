#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

namespace muster::sim {

// Raise it with every change that moves a pinned checksum.
inline constexpr std::uint32_t rules_version = 2;

inline constexpr std::int32_t ticks_per_second = 30;

inline constexpr Length cell_size = world_units(16);
inline constexpr Length sight_cell_size = world_units(32);
inline constexpr Length mile = world_units(128);
inline constexpr Length sector_size = world_units(512);
inline constexpr std::int32_t cells_per_sector = 32;
inline constexpr std::int32_t radar_patches_per_sector = 3;
inline constexpr std::int32_t max_map_sectors = 32;
// Nothing strays further from the map, or higher, so that no offset or squared distance overflows.
inline constexpr Length max_stray = world_units(4096);
inline constexpr Length max_altitude = world_units(8192);

inline constexpr std::size_t max_seats = 32;
// The last is TeamId::neutral, which no seat may have.
inline constexpr std::size_t max_teams = 64;
inline constexpr std::size_t max_units = std::size_t{1} << UnitHandle::slot_bits;
// Of each kind.
inline constexpr std::size_t max_rounds = 2 * max_units;
inline constexpr std::size_t max_wrecks = 8192;
inline constexpr std::size_t max_units_per_order = 10'000;
inline constexpr std::size_t max_queued_per_unit = 200;
inline constexpr std::size_t max_queued_per_seat = 100'000;
inline constexpr std::size_t max_waypoints = 64;
inline constexpr std::size_t squad_count = 10;

// The bounds of a ruleset's and a map's figures, within which no arithmetic here overflows. Speeds and
// accelerations are for one tick.
inline constexpr Length max_unit_radius = world_units(128);
inline constexpr Length max_unit_height = world_units(256);
inline constexpr std::int32_t max_footprint = 12;
// Under a cell, even on a road, so that nothing drives through a wall.
inline constexpr Length max_surface_speed = world_units(7);
inline constexpr Length max_air_speed = world_units(32);
inline constexpr Length max_cruise_height = world_units(2000);
inline constexpr Length max_sight = world_units(992);
inline constexpr std::int32_t max_radar_patches = 32;
inline constexpr Length max_reach = world_units(3000);
inline constexpr Length max_splash = world_units(512);
inline constexpr Length max_round_speed = world_units(128);
inline constexpr Length max_gravity = world_units(1) / 2;
inline constexpr std::int32_t max_flight_ticks = 10 * ticks_per_second;
inline constexpr Tick max_interval = 3600 * ticks_per_second;
inline constexpr std::int32_t max_points = 1'000'000;  // Health and damage.
inline constexpr std::int32_t max_cost = 100'000;      // Costs, storage, rates a second and build time.
inline constexpr std::int32_t max_build_power = 10'000;
inline constexpr std::int32_t max_ammunition = 10'000;
inline constexpr std::int32_t max_burst = 100;
inline constexpr std::int32_t max_tracks = 1000;  // For each team.
inline constexpr std::int32_t max_claim_sectors = 8;
inline constexpr std::int32_t max_soldier_stat = 30;  // As rolled.
// With the greatest bonus a step then takes three ticks, which is within max_surface_speed.
inline constexpr std::int32_t max_soldier_mobility = 8;
inline constexpr Length max_terrain_height = world_units(2000);  // And depth.

}  // namespace muster::sim
