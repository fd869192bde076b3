#pragma once

#include <cstdint>

#include "sim/battlefield.hpp"

// What a seat is told of threats to its units, whether or not they are on tasks.
namespace muster::sim {

// From 1 to 12, for a bearing from dead ahead.
constexpr std::int32_t clock_hour(Turn bearing) {
  const std::int32_t hour = ((Angle{} + bearing).raw * 12 + Angle::per_turn / 2) / Angle::per_turn;
  return hour == 0 ? 12 : hour;
}

// The hunter has just taken the target.
void warn_of_lock(Battlefield& field, Row hunter, Row target);
void warn_of_fire(Battlefield& field, Row victim, Row shooter);

}  // namespace muster::sim
