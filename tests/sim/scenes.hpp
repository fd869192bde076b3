#pragma once

#include <cstdint>

#include "sim/scenario.hpp"

namespace muster::sim {

inline Vec2 at(std::int32_t x, std::int32_t z) {
  return {world_units(x), world_units(z)};
}

// Two armies that face each other along z = 1000, from x = 500 and x = 500 + gap. A tank has 100 health and
// drives 2 u a tick; its cannon reaches 300 u, never misses, and does 40 damage every 30 ticks.
inline Scenario face_off(std::int32_t gap, std::int32_t tanks_each = 1) {
  const Weapon cannon{"cannon", world_units(300), 40, 30, world_units(10), world_units(8), {}};
  const UnitType tank{"tank",           100,        world_units(10), world_units(2), degrees(4),
                      world_units(450), WeaponId{0}};
  return {
      .rules = {.gravity = world_units(1) / 8, .weapons = {cannon}, .unit_types = {tank}},
      .map = {.size = at(2048, 2048),
              .starts = {{at(500, 1000), Angle{}}, {at(500 + gap, 1000), Angle{} + degrees(180)}},
              .army = {{UnitTypeId{0}, tanks_each, std::min(tanks_each, 4), world_units(32), {}, {}}}},
      .seats = {{TeamId{0}, 0}, {TeamId{1}, 1}},
      .seed = 1,
  };
}

}  // namespace muster::sim
