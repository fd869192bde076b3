#include "sim/doctrine/tasks.hpp"

#include "sim/combat/armament.hpp"

namespace muster::sim {

bool can_take(const Rules& rules, const UnitType& type, TaskKind kind) {
  const Armament armament(rules, type);
  const bool flies = type.is_aircraft();
  const bool bombs = flies && armament.bombs != Slot::none;
  const bool guided = bombs && armament[armament.bombs].guidance == Guidance::laser;
  const bool drives = type.mobility == Mobility::ground;
  const auto shells = [&](Slot slot) {
    return armament.weapons[index_of(slot)] != nullptr && armament[slot].kind == RoundKind::shell;
  };
  switch (kind) {
    case TaskKind::air_interdiction:
    case TaskKind::strike: return flies && armament.ground.any();
    case TaskKind::sweep:
    case TaskKind::combat_air_patrol: return flies && armament.air.any();
    case TaskKind::escort:
    case TaskKind::counter_air: return flies && armament.armed();
    case TaskKind::strategic_bombing: return bombs && !guided;
    case TaskKind::tactical_bombing: return bombs;
    case TaskKind::laser_bombing: return guided;
    case TaskKind::convoy: return drives || type.mobility == Mobility::train;
    case TaskKind::tank_formation: return drives;
    case TaskKind::air_defence: return !flies && armament.air.any();
    case TaskKind::artillery: return !flies && (shells(Slot::gun) || shells(Slot::secondary));
    case TaskKind::boats: return type.mobility == Mobility::ship;
    case TaskKind::fortification: return (drives || type.is_structure()) && armament.armed();
    case TaskKind::none: break;
  }
  return false;
}

}  // namespace muster::sim
