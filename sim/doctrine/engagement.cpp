#include "sim/doctrine/engagement.hpp"

#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/battle.hpp"
#include "sim/doctrine/lookout.hpp"
#include "sim/doctrine/patrol.hpp"
#include "sim/doctrine/tasks.hpp"
#include "sim/doctrine/warnings.hpp"
#include "sim/movement/movement.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

constexpr Tick doctrine_interval = 4;
constexpr Turn swerve = degrees(45);

bool on_players_side(const Battlefield& field, Row row) {
  if (field.scenario.mission) return field.team_of(row) == players_team;
  return std::ranges::any_of(field.scenario.seats, [&](const SeatSetup& seat) {
    return seat.team == field.team_of(row) && !seat.computer;
  });
}

Tick acquisition_delay(Battlefield& field, Row row) {
  const Rules& rules = field.rules();
  const Forces forces =
      on_players_side(field, row) ? rules.forces[rules.doctrine.players_delay_level] : forces_of(field, row);
  return forces.acquisition_delay +
         Spell{0, rules.doctrine.acquisition_spread}.draw(field.state.units.random[row]);
}

// An aircraft fights only in flight, and with something to fight with.
bool is_in_action(const Battlefield& field, Row row) {
  if (field.state.units.step[row].verb == Verb::wait) return !field.type_of(row).is_aircraft();
  return !field.type_of(row).is_aircraft() ||
         (field.state.units.posture[row] == Posture::flying && !is_spent(field, row));
}

bool carries_bombs(const Battlefield& field, Row row) {
  return field.armament_of(row).has_bombs(field.state.units.ammunition[row]);
}

// It turns aside, away from the threat.
void evade(Battlefield& field, Row row, Row threat) {
  Units& units = field.state.units;
  if (!field.airborne(row) || field.tick() < units.evade_until[row]) return;
  const bool on_the_right =
      direction_of(units.position[threat] - units.position[row]) - units.heading[row] > Turn{};
  units.evade_towards[row] = units.heading[row] + Turn{on_the_right ? -swerve.raw : swerve.raw};
  units.evade_until[row] = field.tick() + field.rules().doctrine.evasion_time;
}

// False if it has been hurt too much to go on. A bomber presses on regardless.
bool keeps_its_nerve(Battlefield& field, Row row, Row target) {
  Units& units = field.state.units;
  const DoctrineRules& rules = field.rules().doctrine;
  if (squared(field.centre_of_hull(target) - field.centre_of_hull(row)) < squared(rules.very_close))
    evade(field, row, target);
  const std::int32_t damage = units.health_checked[row] - units.health[row];
  units.health_checked[row] = units.health[row];
  return damage <= rules.break_off_damage || units.engagement[row] != Engagement::attack ||
         carries_bombs(field, row);
}

void look_again(Battlefield& field, Row row) {
  if (const auto target = look_for_target(field, row)) {
    begin_attack(field, row, *target);
  } else if (field.task_of(row) != TaskKind::combat_air_patrol || !take_vector(field, row)) {
    disengage(field, row);
  }
}

void review_attack(Battlefield& field, Row row, Row target) {
  const UnitType& type = field.type_of(row);
  if (type.is_aircraft() && !keeps_its_nerve(field, row, target)) {
    disengage(field, row);
    return;
  }
  const bool within_reach = type.is_aircraft() || in_firing_position(field, row, mark_of(field, target));
  const bool lapsed = field.tick() >= field.state.units.engaged_until[row] && !type.is_structure();
  if (lapsed || !within_reach || !detects(field, field.team_of(row), target)) look_again(field, row);
}

bool would_retaliate(const Battlefield& field, Row row) {
  return field.task_of(row) != TaskKind::artillery && field.armament_of(row).armed() &&
         !carries_bombs(field, row);
}

bool can_retaliate(const Battlefield& field, Row row, Row attacker) {
  const Units& units = field.state.units;
  const Engagement engagement = units.engagement[row];
  if (engagement == Engagement::retaliation || engagement == Engagement::battle || !is_in_action(field, row))
    return false;
  if (!is_fair_game(field, row, attacker) || !detects(field, field.team_of(row), attacker)) return false;
  if (engagement != Engagement::none) {
    // A fixed defence keeps its target, and so does one that is attacking its attacker already.
    if (field.type_of(row).is_structure() || units.target[row] == units.handle[attacker]) return false;
    if (is_air_task(field.task_of(row)) != field.airborne(attacker)) return false;
  }
  return field.type_of(row).is_aircraft()
             ? within(units.position[attacker] - units.position[row], attention_of(field, row))
             : in_firing_position(field, row, mark_of(field, attacker));
}

}  // namespace

Length attention_of(const Battlefield& field, Row row) {
  const DoctrineRules& rules = field.rules().doctrine;
  const Length attention = field.type_of(row).is_structure() ? rules.fixed_attention
                                                             : rules.attention[index_of(field.task_of(row))];
  if (on_players_side(field, row)) return attention;
  return std::min(percent_of(attention, forces_of(field, row).attention_percent), max_reach);
}

void acquire(Battlefield& field, Row row, Row target, Engagement why, Tick ticks) {
  Units& units = field.state.units;
  const bool held = units.target[row] == units.handle[target];
  if (!held) {
    const Tick wait = why == Engagement::retaliation ? field.rules().doctrine.retaliation_wait
                                                     : acquisition_delay(field, row);
    units.hold_fire_until[row] = field.tick() + wait;
    field.set(row, Flag::shot_blocked, false);
  }
  // One that is still being directed from afar has not been noticed yet.
  if (why != Engagement::interception && (!held || units.engagement[row] >= Engagement::interception))
    warn_of_lock(field, row, target);
  units.target[row] = units.handle[target];
  units.engagement[row] = why;
  units.engaged_until[row] = field.tick() + ticks;
  units.health_checked[row] = units.health[row];
}

void begin_attack(Battlefield& field, Row row, Row target) {
  const DoctrineRules& rules = field.rules().doctrine;
  const Tick ticks =
      field.airborne(target) ? rules.air_attack.draw(field.state.units.random[row]) : rules.ground_attack;
  acquire(field, row, target, Engagement::attack, ticks);
}

void disengage(Battlefield& field, Row row) {
  Units& units = field.state.units;
  units.target[row] = {};
  units.engagement[row] = Engagement::none;
  units.hold_fire_until[row] = 0;
}

void lose_target(Battlefield& field, Row row) {
  if (field.state.units.engagement[row] == Engagement::interception) {
    make_for_last_known(field, row);
  } else {
    disengage(field, row);
  }
}

bool is_cleared_to_fire(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  return units.engagement[row] < Engagement::last_known && field.tick() >= units.hold_fire_until[row];
}

void follow_doctrine(Battlefield& field, Row row) {
  Units& units = field.state.units;
  if (units.engagement[row] == Engagement::battle && is_in_battle(field, row)) return;
  if (!is_in_action(field, row)) {
    disengage(field, row);
    return;
  }
  auto target = field.find(units.target[row]);
  if (!target || !is_fair_game(field, row, *target) || units.engagement[row] == Engagement::battle) {
    target.reset();
    disengage(field, row);
  }
  if (target && field.type_of(row).is_structure()) {
    units.heading[row] =
        turned_towards(units.heading[row], direction_of(units.position[*target] - units.position[row]),
                       field.rules().doctrine.traverse);
  }
  if ((field.tick() + units.serial[row]) % doctrine_interval != 0) return;

  if (!target) {
    look_again(field, row);
  } else if (units.engagement[row] < Engagement::interception) {
    review_attack(field, row, *target);
  } else if (const auto local = look_for_target(field, row)) {
    begin_attack(field, row, *local);
  } else {
    review_interception(field, row, *target);
  }
}

void come_under_fire(Battlefield& field, Row victim, Row shooter) {
  warn_of_fire(field, victim, shooter);
  if (field.task_of(victim) == TaskKind::none) return;
  const DoctrineRules& rules = field.rules().doctrine;
  Random& random = field.state.units.random[victim];
  const bool tries = would_retaliate(field, victim);
  if (tries && can_retaliate(field, victim, shooter)) {
    const Tick ticks = rules.retaliation_wait + rules.retaliation.draw(random);
    acquire(field, victim, shooter, Engagement::retaliation, ticks);
    field.state.units.evade_until[victim] = 0;
  } else if (field.airborne(victim) &&
             (tries ? rules.evasion_if_retaliating : rules.evasion).come_up(random)) {
    evade(field, victim, shooter);
  }
}

}  // namespace muster::sim
