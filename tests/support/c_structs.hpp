#pragma once

#include <muster.hpp>

namespace muster::test {

inline muster_seat seat_for(const char* player) {
  auto seat = sized<muster_seat>();
  seat.player = player;
  seat.team = MUSTER_NONE;
  seat.start = MUSTER_NONE;
  return seat;
}

}  // namespace muster::test
