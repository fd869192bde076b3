#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/scenario.hpp"

// Rules with round figures, so that retuning the shipped content moves no test's worked value.
namespace muster::sim::test {

constexpr Length u(std::int32_t count) {
  return world_units(count);
}
constexpr Vec2 at(std::int32_t x, std::int32_t z) {
  return {u(x), u(z)};
}
constexpr Length per_second(std::int32_t count) {
  return u(count) / ticks_per_second;
}
constexpr Tick seconds(std::int32_t count) {
  return static_cast<Tick>(count * ticks_per_second);
}

inline constexpr SeatId red{0};
inline constexpr SeatId blue{1};
inline constexpr SeatId green{2};

// Each seat has a team of its own, unless a test says otherwise.
constexpr TeamId team(SeatId seat) {
  return static_cast<TeamId>(seat);
}

namespace weapon {
inline constexpr WeaponId cannon{0};
inline constexpr WeaponId howitzer{1};
inline constexpr WeaponId bomb{2};
inline constexpr WeaponId missile{3};
inline constexpr WeaponId flak{4};
inline constexpr std::size_t count = 5;
}  // namespace weapon

// Only the tank and the tower are armed, until a test mounts something on the others.
namespace type {
inline constexpr UnitTypeId flag{0};  // Blind. Every seat starts with one, and so is not defeated at once.
inline constexpr UnitTypeId tank{1};
inline constexpr UnitTypeId dummy{2};
inline constexpr UnitTypeId commander{3};
inline constexpr UnitTypeId builder{4};
inline constexpr UnitTypeId factory{5};
inline constexpr UnitTypeId extractor{6};
inline constexpr UnitTypeId tower{7};
inline constexpr UnitTypeId radar{8};
inline constexpr UnitTypeId plane{9};
inline constexpr UnitTypeId helicopter{10};
inline constexpr UnitTypeId heavy_helicopter{11};
inline constexpr UnitTypeId ship{12};
inline constexpr UnitTypeId carrier{13};
inline constexpr UnitTypeId pad{14};
inline constexpr UnitTypeId transport{15};  // A helicopter.
inline constexpr UnitTypeId locomotive{16};
inline constexpr UnitTypeId wagon{17};
inline constexpr std::size_t count = 18;
}  // namespace type

// Flat land at a height of 20 u, 2,048 u square. The flags stand in its north-west corner.
Scenario plain_scenario(std::size_t seats);

// Levels the land within `radius` of a line to that height, with cliffs all round. Below 0 it is sea.
constexpr Landform plateau(Vec2 from, Vec2 to, Length radius, Length height) {
  return {Landform::Mode::level, from, to, radius, u(8), height};
}

}  // namespace muster::sim::test
