#pragma once

#include <vector>

#include "protocol/bytes.hpp"
#include "sim/world.hpp"

namespace muster::fuzz {

// A match under way, from which seeds are taken.
struct Scene {
  sim::World world;
  // The payloads of orders that would suit it now, by seat.
  std::vector<std::pair<std::uint32_t, Bytes>> orders{};
};

// Between them they have every kind of unit, weapon and order, and a mission.
std::vector<Scene> make_scenes();

}  // namespace muster::fuzz
