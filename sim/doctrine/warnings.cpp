#include "sim/doctrine/warnings.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

// False while the seat's last such warning is too recent.
bool sound_alarm(Battlefield& field, Row row, Alarm alarm, Tick interval) {
  Tick& quiet_until = field.state.seats.quiet_until[index_of(field.state.units.seat[row])][index_of(alarm)];
  if (field.tick() < quiet_until) return false;
  quiet_until = field.tick() + interval;
  return true;
}

bool aims_by_radar(const Battlefield& field, Row row) {
  return std::ranges::any_of(field.armament_of(row).weapons, [](const Weapon* weapon) {
    return weapon != nullptr && weapon->hits_air && weapon->guidance == Guidance::radar;
  });
}

}  // namespace

void warn_of_lock(Battlefield& field, Row hunter, Row target) {
  if (!field.airborne(target)) return;
  const WarningRules& rules = field.rules().doctrine.warnings;
  const Units& units = field.state.units;
  if (!field.type_of(hunter).is_aircraft()) {
    if (aims_by_radar(field, hunter) &&
        sound_alarm(field, target, Alarm::radar_lock, rules.radar_lock_interval))
      field.announce(Event::Kind::radar_lock, target);
  } else if (field.airborne(hunter) && sound_alarm(field, target, Alarm::bandit, rules.bandit_interval)) {
    Event& warning = field.announce(Event::Kind::bandit, target);
    warning.amount =
        clock_hour(direction_of(units.position[hunter] - units.position[target]) - units.heading[target]);
    warning.above = units.altitude[hunter] > units.altitude[target];
  }
}

void warn_of_fire(Battlefield& field, Row victim, Row shooter) {
  const WarningRules& rules = field.rules().doctrine.warnings;
  Random& random = field.state.globals.war_random;
  if (field.type_of(victim).mobility == Mobility::ship) {
    if (rules.ship.come_up(random) && sound_alarm(field, victim, Alarm::ship_under_fire, rules.ship_interval))
      field.announce(Event::Kind::ship_under_fire, victim);
  } else if (field.airborne(victim) && !field.airborne(shooter) && rules.ground_fire.come_up(random)) {
    field.announce(Event::Kind::ground_fire, victim);
  }
}

}  // namespace muster::sim
