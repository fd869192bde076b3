#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/scenario.hpp"
#include "sim/war_map/sectors.hpp"

namespace muster::sim {

// A finished structure.
struct Claim {
  Cell sector;
  TeamId team{};

  bool operator==(const Claim&) const = default;
};

// Each team's enemies.
using Hostility = std::array<TeamSet, max_teams>;

// Who owns each sector, and how far each is from the front.
struct Territory {
  static constexpr std::int32_t no_front = -1;

  // The claims count only on a map that has no holdings.
  Territory(const Scenario& scenario, std::span<const Claim> claims, const Hostility& hostility);

  Raster<TeamId> owner;  // TeamId::none for a neutral sector.
  Raster<std::int32_t> steps_to_front;
};

}  // namespace muster::sim
