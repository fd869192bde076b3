#pragma once

#include <cstdint>
#include <vector>

#include "games/frontline/content/library.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/world.hpp"

// A map of the largest size, with two walls, lakes and crags in the way, and two armies of the standard tank.
// The first crosses it from corner to corner. The second stands where nothing disturbs it.
namespace muster::bench {

inline constexpr std::uint32_t max_marching_units = 20'000;

frontline::ContentLibrary march_content(std::uint32_t units_an_army);
// They name that content.
v1::MatchSettings march_settings(std::uint64_t seed);
// For the first tick: one, unless the army is larger than an order may be.
std::vector<v1::Order> marching_orders(const sim::World& world);
// How far the first army is from its goal, on average.
sim::Length distance_left(const sim::World& world);

}  // namespace muster::bench
