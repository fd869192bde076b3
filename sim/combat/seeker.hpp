#pragma once

#include <algorithm>

#include "sim/rules.hpp"

// A missile's guidance laws.
namespace muster::sim {

// How far above its target a missile aims at that range.
constexpr Length loft(const MissileRules& rules, Length range) {
  const auto share_of = [&](Length distance) {
    return std::min(percent_of(distance, rules.loft_percent), rules.max_loft);
  };
  if (range > rules.loft_beyond) return share_of(range);
  if (range <= rules.loft_gone_at) return {};
  return share_of(rules.loft_beyond) * (range - rules.loft_gone_at) /
         (rules.loft_beyond - rules.loft_gone_at);
}

// From the missile to where it should point: ahead of the target by the time to get there, and above it.
constexpr Vec3 wanted_course(const MissileRules& rules, Vec3 to_target, Vec3 target_velocity, Length speed) {
  constexpr std::int32_t longest_lead = 3 * ticks_per_second;
  const Length range = length(to_target);
  const std::int32_t ticks = speed > Length{} ? std::min(range.raw / speed.raw, longest_lead) : 0;
  return to_target + target_velocity * ticks + Vec3{{}, loft(rules, range)};
}

// One tick's turn of a unit vector towards a course.
constexpr Vec3 steer(const MissileRules& rules, Vec3 direction, Vec3 course) {
  constexpr Length one = world_units(1);
  const Vec3 error = with_length(course, one) - direction;
  if (squared(error) < squared(rules.dead_band)) return direction;
  return with_length(direction + scaled(error, rules.seeker_gain / ticks_per_second, one), one);
}

}  // namespace muster::sim
