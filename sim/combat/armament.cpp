#include "sim/combat/armament.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr std::array anti_air_slots{Slot::anti_air_1, Slot::anti_air_2, Slot::anti_air_3};

void widen(Envelope& envelope, const Weapon& weapon) {
  envelope.least = envelope.any() ? std::min(envelope.least, weapon.min_range) : weapon.min_range;
  envelope.most = std::max(envelope.most, weapon.range);
}

bool serves(const Armament& armament, Slot slot, bool airborne) {
  const Weapon* weapon = armament.weapons[index_of(slot)];
  if (weapon == nullptr || (airborne ? armament.forbidden.air : armament.forbidden.ground)) return false;
  return airborne ? weapon->hits_air && slot != Slot::secondary
                  : weapon->hits_ground && slot <= Slot::secondary;
}

}  // namespace

Armament::Armament(const Rules& rules, const UnitType& type, ForbiddenRoles roles) : forbidden(roles) {
  for (std::size_t index = 0; index < slot_count; ++index) {
    if (type.weapons[index] == WeaponId::none) continue;
    const auto slot = static_cast<Slot>(index);
    const Weapon& weapon = rules[type.weapons[index]];
    weapons[index] = &weapon;
    magazines[index] = static_cast<std::uint16_t>(weapon.ammunition);
    if (serves(*this, slot, false)) widen(ground, weapon);
    if (serves(*this, slot, true)) widen(air, weapon);
    if (serves(*this, slot, false) && weapon.kind == RoundKind::bomb) bombs = slot;
  }
}

Slot Armament::select(const Magazines& rounds, bool airborne, Area squared_distance) const {
  const auto fits = [&](Slot slot) {
    return serves(*this, slot, true) && loaded(rounds, slot) &&
           envelope_of((*this)[slot]).covers(squared_distance);
  };
  if (airborne) {
    if (fits(Slot::gun)) return Slot::gun;
    const auto* const lowest = std::ranges::find_if(anti_air_slots, fits);
    return lowest == anti_air_slots.end() ? Slot::none : *lowest;
  }

  if (has_bombs(rounds)) return bombs;
  const bool has_secondary = serves(*this, Slot::secondary, false);
  if (!serves(*this, Slot::gun, false)) return has_secondary ? Slot::secondary : Slot::none;
  const Weapon& gun = (*this)[Slot::gun];
  const bool strictly_inside =
      squared_distance > squared(gun.min_range) && squared_distance < squared(gun.range);
  return !has_secondary || (strictly_inside && loaded(rounds, Slot::gun)) ? Slot::gun : Slot::secondary;
}

bool Armament::can_engage(const Magazines& rounds, bool airborne) const {
  for (std::size_t index = 0; index < slot_count; ++index) {
    const auto slot = static_cast<Slot>(index);
    if (serves(*this, slot, airborne) && loaded(rounds, slot)) return true;
  }
  return false;
}

bool Armament::full(const Magazines& rounds) const {
  return std::ranges::equal(rounds, magazines,
                            [](std::uint16_t left, std::uint16_t most) { return left >= most; });
}

std::int32_t burst_size(const Weapon& weapon, Forces forces) {
  return std::max(1, weapon.burst * forces.burst_percent / 100);
}

Tick base_interval(const Weapon& weapon, Forces forces, std::int32_t rounds_left) {
  const Tick interval =
      rounds_left % burst_size(weapon, forces) == 0 ? weapon.burst_pause : weapon.fire_interval;
  return std::max<Tick>(1, interval * static_cast<Tick>(forces.interval_percent) / 100);
}

}  // namespace muster::sim
