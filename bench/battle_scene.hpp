#pragma once

#include <cstdint>
#include <vector>

#include "protocol/result.hpp"
#include "sim/world.hpp"

namespace muster::bench {

inline constexpr std::uint32_t max_battle_units = 80'000;

struct Battle {
  sim::World world;
  // For the first tick: every tank attack-moves straight ahead, through the other army.
  std::vector<sim::Order> opening;
};

// Two equal armies of the standard tank on a plain: 32 u apart, in blocks five times as wide as deep, with
// their fronts 800 u apart.
Result<Battle> set_up_battle(std::uint32_t units, std::uint64_t seed);

}  // namespace muster::bench
