#pragma once

#include <cstdint>

#include "ai/sites.hpp"
#include "ai/turn.hpp"

// The tasks of the squads that fight.
namespace muster::ai {

// A strike squad, and the rally squad that feeds it.
struct Force {
  Squad strike;
  Squad rally;
  sim::Mobility mobility;
  std::int64_t squared_merge_radius;  // In world units.
  std::int32_t wave_divisor;
  // Set at the wave size, and cleared when too few are left.
  bool attacking = false;
};

void run_strike(Turn& turn, Force& force, const Sites& sites);
void run_rally(Turn& turn, const Force& force);
void run_air_raid(Turn& turn);
// `aim` begins at the map's centre, and moves to an enemy once the squad is there.
void run_siege(Turn& turn, sim::Vec2& aim);

}  // namespace muster::ai
