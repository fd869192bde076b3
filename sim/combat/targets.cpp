#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/infantry.hpp"
#include "sim/doctrine/warnings.hpp"
#include "sim/mission/markers.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

// A unit looks for a target on one tick in this many.
constexpr Tick search_interval = 8;

// Whether it would leave its way to get at an enemy.
bool hunts(const Battlefield& field, Row row) {
  const Verb verb = field.state.units.step[row].verb;
  if (field.type_of(row).speed == Length{} || field.is(row, Trait::dug_in)) return false;
  if (verb == Verb::attack_move || verb == Verb::patrol) return true;
  return (verb == Verb::idle || verb == Verb::guard) &&
         field.state.units.move_stance[row] != MoveStance::hold;
}

std::optional<Row> nearest_enemy(const Battlefield& field, Row row, bool airborne) {
  const Armament& armament = field.armament_of(row);
  if (!armament.can_engage(field.state.units.ammunition[row], airborne)) return std::nullopt;
  const Envelope envelope = armament.against(airborne);
  const Length reach = hunts(field, row) ? std::max(envelope.most, field.type_of(row).sight) : envelope.most;
  const Vec2 position = field.state.units.position[row];
  const TeamId team = field.team_of(row);
  return (airborne ? field.air_targets : field.surface_targets)
      .nearest(position, reach, field.enemies_of(team), [&](const NeighbourGrid::Member& enemy) {
        return squared(enemy.position - position) >= squared(envelope.least) &&
               detects(field, team, enemy.row);
      });
}

std::optional<Row> choose_target(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const auto in_the_air = nearest_enemy(field, row, true);
  // Aircraft come first for those that are made for them.
  if (in_the_air && field.armament_of(row).weapons[index_of(Slot::anti_air_1)] != nullptr) return in_the_air;
  const auto on_the_surface = nearest_enemy(field, row, false);
  if (!in_the_air || !on_the_surface) return in_the_air ? in_the_air : on_the_surface;
  const auto distance = [&](Row other) { return squared(units.position[other] - units.position[row]); };
  return distance(*in_the_air) < distance(*on_the_surface) ? in_the_air : on_the_surface;
}

void set_target(Battlefield& field, Row row, std::optional<Row> target) {
  Units& units = field.state.units;
  const UnitHandle handle = target ? units.handle[*target] : UnitHandle{};
  if (handle == units.target[row]) return;
  units.target[row] = handle;
  field.set(row, Flag::shot_blocked, false);
  field.set(row, Flag::needs_plan);
  if (target) warn_of_lock(field, row, *target);
}

}  // namespace

Mark mark_of(const Battlefield& field, Row unit) {
  return {field.centre_of_hull(unit), field.state.units.velocity[unit], unit, field.airborne(unit)};
}

std::optional<Mark> current_mark(const Battlefield& field, Row row) {
  const Step& step = field.state.units.step[row];
  const auto target = field.find(field.state.units.target[row]);
  if (step.verb == Verb::attack_ground || (step.verb == Verb::bombard && !target))
    return Mark{{step.goal, field.terrain.surface_at(step.goal)}};
  return target ? std::optional(mark_of(field, *target)) : std::nullopt;
}

bool in_firing_position(const Battlefield& field, Row row, const Mark& mark) {
  const Armament& armament = field.armament_of(row);
  const Magazines& rounds = field.state.units.ammunition[row];
  const Area distance = squared(mark.place.ground - field.state.units.position[row]);
  const Slot slot = armament.select(rounds, mark.airborne, distance);
  return slot != Slot::none && armament.loaded(rounds, slot) && envelope_of(armament[slot]).covers(distance);
}

bool is_fair_game(const Battlefield& field, Row row, Row target) {
  return field.hostile(row, target) && field.on_war_map(target) && !field.is(target, Trait::shielded) &&
         field.armament_of(row).can_engage(field.state.units.ammunition[row], field.airborne(target));
}

void review_target(Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const Step& step = units.step[row];
  const auto held = field.find(step.verb == Verb::attack ? step.subject : units.target[row]);
  const bool may_fire = step.verb == Verb::attack ||
                        (step.verb != Verb::attack_ground && units.fire_stance[row] != FireStance::hold);
  const bool valid = may_fire && held && is_fair_game(field, row, *held);
  set_target(field, row, valid ? held : std::nullopt);
  if (!may_fire || step.verb == Verb::attack || !field.its_turn(row, search_interval)) return;

  const bool in_sight = valid && detects(field, field.team_of(row), *held);
  // A plane keeps its target while it turns for another pass.
  const bool keeps_it = field.type_of(row).mobility == Mobility::plane && hunts(field, row);
  if (in_sight && (keeps_it || in_firing_position(field, row, mark_of(field, *held)))) return;
  if (units.fire_stance[row] == FireStance::at_will) {
    set_target(field, row, choose_target(field, row));
  } else if (!in_sight) {
    set_target(field, row, std::nullopt);
  }
}

void turn_on_attacker(Battlefield& field, Row victim, UnitHandle attacker) {
  const Units& units = field.state.units;
  if (units.fire_stance[victim] == FireStance::hold || units.step[victim].verb == Verb::attack) return;
  if (field.task_of(victim) != TaskKind::none || thinks_for_himself(field, victim)) return;
  const auto enemy = field.find(attacker);
  if (!enemy || !is_fair_game(field, victim, *enemy) || !detects(field, field.team_of(victim), *enemy))
    return;
  // It gives up a target that cannot shoot back, or one out of reach for one within it.
  const auto held = field.find(units.target[victim]);
  const auto in_reach = [&](Row other) { return in_firing_position(field, victim, mark_of(field, other)); };
  if (held && field.armament_of(*held).armed() && (in_reach(*held) || !in_reach(*enemy))) return;
  set_target(field, victim, enemy);
}

bool is_designated(const Battlefield& field, TeamId team, Row target) {
  const Units& units = field.state.units;
  for (Row row = 0; row < units.size(); ++row) {
    const Length range = field.type_of(row).designator_range;
    if (range == Length{} || field.team_of(row) != team || !field.active(row)) continue;
    if (within(units.position[target] - units.position[row], range) &&
        field.terrain.clear_between(muzzle_of(field, row), field.centre_of_hull(target))) {
      return true;
    }
  }
  return is_tagged_for(field, team, target);
}

}  // namespace muster::sim
