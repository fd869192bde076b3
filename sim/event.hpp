#pragma once

#include <cstdint>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

namespace muster::sim {

// Something that happened in a tick and that the state does not show.
struct Event {
  enum class Kind : std::uint8_t {
    launch,           // `unit` fired the round from `place`, at `velocity`.
    explosion,        // `unit` launched the round.
    fizzle,           // Likewise.
    laser_bomb_away,  // `unit` released it.
    decoy_released,   // `unit` released it.
    hit,              // `unit` lost `amount` health to `seat`.
    finished,         // `unit`, of `type`.
    death,            // Likewise.
    passenger_death,  // Likewise, inside a transport.
    // Warnings to `seat`, about its `unit` of `type` at `place`.
    radar_lock,
    bandit,  // At `amount` o'clock, and `above` or below.
    ship_under_fire,
    ground_fire,
    // Likewise, about the leader of a formation whose battle is over.
    retreat,
    advance,
  };

  Kind kind{};
  SeatId seat{};
  UnitHandle unit;
  Vec3 place;
  std::int32_t amount = 0;
  UnitTypeId type{};
  RoundId round{};
  WeaponId weapon = WeaponId::none;
  Vec3 velocity{};
  UnitHandle by{};  // Of a hit: the unit that fired, which may be dead by now.
  bool above = false;
};

}  // namespace muster::sim
