#pragma once

#include <cstdint>
#include <vector>

#include "sim/world.hpp"

namespace muster::sim::test {

// Three seats with every kind of unit and weapon, on a map with sea, cliffs, hills, a bridge and a railway.
// The seed also picks the rules' switches.
Scenario varied_scenario(std::uint64_t seed);
// The same, with about half of the rules' figures at one of the bounds in scale.hpp.
Scenario extreme_scenario(std::uint64_t seed);
// With armies scattered over it.
World populated(Scenario scenario);
inline World varied_world(std::uint64_t seed) {
  return populated(varied_scenario(seed));
}

// One tick's orders: most are plausible, and some are nonsense.
std::vector<Order> random_orders(const World& world, Random& random);

// So many, times the environment's MUSTER_SOAK if that is set.
std::uint64_t seed_count(std::uint64_t usual);

}  // namespace muster::sim::test
