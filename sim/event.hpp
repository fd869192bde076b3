#pragma once

#include <cstdint>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

namespace muster::sim {

// Something that happened in a tick and that the state does not show.
struct Event {
  enum class Kind : std::uint8_t {
    explosion,        // `unit` launched the round.
    laser_bomb_away,  // `unit` released it.
    decoy_released,   // `unit` released it.
    hit,              // `unit` lost `amount` health to `seat`.
  };

  Kind kind{};
  SeatId seat{};
  UnitHandle unit;
  Vec3 place;
  std::int32_t amount = 0;
};

}  // namespace muster::sim
