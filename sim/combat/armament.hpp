#pragma once

#include <array>
#include <cstdint>

#include "sim/rules.hpp"

// A unit type's weapons, and the rules for choosing and pacing them.
namespace muster::sim {

using Magazines = std::array<std::uint16_t, slot_count>;

// The distances that some weapon covers, over the ground.
struct Envelope {
  Length least;
  Length most;

  bool any() const { return most > Length{}; }
  bool covers(Area squared_distance) const {
    return squared_distance >= squared(least) && squared_distance <= squared(most);
  }
};

// By a mission.
struct ForbiddenRoles {
  bool ground = false;
  bool air = false;
};

struct Armament {
  Armament(const Rules& rules, const UnitType& type, ForbiddenRoles roles = {});

  bool armed() const { return ground.any() || air.any(); }
  const Envelope& against(bool airborne) const { return airborne ? air : ground; }
  // A weapon with an endless supply is always loaded. Its count only paces the bursts.
  bool loaded(const Magazines& rounds, Slot slot) const {
    return weapons[index_of(slot)] != nullptr &&
           (magazines[index_of(slot)] == 0 || rounds[index_of(slot)] > 0);
  }
  bool has_bombs(const Magazines& rounds) const { return bombs != Slot::none && loaded(rounds, bombs); }
  const Weapon& operator[](Slot slot) const { return *weapons[index_of(slot)]; }

  // The slot to use at that distance. Against the ground it may be empty or out of range; the gate checks.
  Slot select(const Magazines& rounds, bool airborne, Area squared_distance) const;
  // Whether any weapon for that kind of target has rounds.
  bool can_engage(const Magazines& rounds, bool airborne) const;
  bool full(const Magazines& rounds) const;

  std::array<const Weapon*, slot_count> weapons{};  // They point into the rules.
  Magazines magazines{};
  Envelope ground;
  Envelope air;
  Slot bombs = Slot::none;
  ForbiddenRoles forbidden;
};

constexpr Envelope envelope_of(const Weapon& weapon) {
  return {weapon.min_range, weapon.range};
}

std::int32_t burst_size(const Weapon& weapon, Forces forces);
// After a shot that left so many rounds, before the random part is added.
Tick base_interval(const Weapon& weapon, Forces forces, std::int32_t rounds_left);

}  // namespace muster::sim
