#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/math/length.hpp"

namespace muster::sim {

// A turn is 65,536. Zero points east, and a quarter turn south.
struct Angle {
  static constexpr std::int32_t per_turn = 1 << 16;
  std::uint16_t raw = 0;

  constexpr bool operator==(const Angle&) const = default;
};

// A signed change of Angle.
struct Turn {
  std::int32_t raw = 0;

  constexpr auto operator<=>(const Turn&) const = default;
};

constexpr Turn degrees(std::int32_t count) {
  return {count * Angle::per_turn / 360};
}
constexpr Turn abs(Turn turn) {
  return {turn.raw < 0 ? -turn.raw : turn.raw};
}

constexpr Angle operator+(Angle angle, Turn turn) {
  return {static_cast<std::uint16_t>(angle.raw + turn.raw)};
}
// The shorter way round.
constexpr Turn operator-(Angle to, Angle from) {
  return {static_cast<std::int16_t>(to.raw - from.raw)};
}

constexpr Angle turned_towards(Angle from, Angle to, Turn at_most) {
  return from + std::clamp(to - from, Turn{-at_most.raw}, at_most);
}

Vec2 from_polar(Angle direction, Length distance);
// An offset given as (ahead, right) of something that faces that way, in the world's axes.
inline Vec2 rotated(Vec2 offset, Angle facing) {
  return from_polar(facing, offset.x) + from_polar(facing + degrees(90), offset.z);
}
// East for the zero vector.
Angle direction_of(Vec2 offset);

}  // namespace muster::sim
