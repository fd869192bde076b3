#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/battle.hpp"
#include "sim/doctrine/engagement.hpp"
#include "sim/doctrine/infantry.hpp"
#include "sim/mission/conditions.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

// A plane's weapons point where it does.
constexpr Turn plane_firing_arc = degrees(35);
// After a blocked shot, the unit tries again so much later.
constexpr Tick blocked_wait = 8;
constexpr Tick restock_interval = 16;

void restock(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const Armament& armament = field.armament_of(row);
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (armament.magazines[slot] == 0 || units.ammunition[row][slot] > 0) continue;
    const Tick wait = armament.weapons[slot]->restock;
    if (wait > 0 && field.tick() >= units.deadline[row][slot] + wait)
      units.ammunition[row][slot] = armament.magazines[slot];
  }
}

// The seconds that the bomb will fall, rounded down, at the bomber's own speed.
bool at_release_point(const Battlefield& field, Row row, const Weapon& bomb, const Mark& mark) {
  const Units& units = field.state.units;
  const std::int64_t seconds =
      (units.altitude[row] - mark.place.y).raw / bomb.round_speed.raw / ticks_per_second;
  const std::int64_t lead =
      std::clamp<std::int64_t>(seconds * ticks_per_second * units.speed[row].raw, 0, max_reach.raw);
  return within(mark.place.ground - units.position[row], Length{static_cast<std::int32_t>(lead)});
}

bool gate_is_open(const Battlefield& field, Row row, Slot slot, const Mark& mark) {
  const Units& units = field.state.units;
  const Armament& armament = field.armament_of(row);
  if (slot == Slot::none || field.tick() < units.deadline[row][index_of(slot)]) return false;
  const Weapon& weapon = armament[slot];
  const Vec2 offset = mark.place.ground - units.position[row];
  if (!armament.loaded(units.ammunition[row], slot) || !envelope_of(weapon).covers(squared(offset)))
    return false;
  if (weapon.one_in_the_air && field.has(row, Flag::round_in_the_air)) return false;
  if (weapon.guidance == Guidance::infrared && field.scenario.map.weather >= Weather::rain) return false;

  const UnitType& type = field.type_of(row);
  if (type.is_aircraft() && (units.posture[row] != Posture::flying || field.has(row, Flag::called_off)))
    return false;
  if (type.mobility == Mobility::plane && abs(direction_of(offset) - units.heading[row]) > plane_firing_arc)
    return false;
  return weapon.kind != RoundKind::bomb || at_release_point(field, row, weapon, mark);
}

void drop_target(Battlefield& field, Row row) {
  lose_target(field, row);
  if (field.state.units.step[row].verb == Verb::attack) finish_step(field, row);
}

// It goes home, whatever it has left.
void break_off(Battlefield& field, Row row) {
  field.set(row, Flag::called_off);
  const bool bombing_the_ground = field.state.units.step[row].verb == Verb::attack_ground;
  drop_target(field, row);
  if (bombing_the_ground) finish_step(field, row);
}

// Returns the rounds left.
std::int32_t spend_round(Battlefield& field, Row row, Slot slot, const Mark& mark) {
  Units& units = field.state.units;
  const Armament& armament = field.armament_of(row);
  const Weapon& weapon = armament[slot];
  const Forces forces = forces_of(field, row);
  std::uint16_t& rounds = units.ammunition[row][index_of(slot)];
  rounds = static_cast<std::uint16_t>((rounds == 0 ? burst_size(weapon, forces) : rounds) - 1);

  const Cheats cheats = cheats_of(field, row);
  Tick interval = base_interval(weapon, forces, rounds);
  if (cheats.power) interval = (interval + 1) / 2;
  const std::int32_t rounds_left = rounds;
  if (cheats.ammunition && rounds == 0) rounds = armament.magazines[index_of(slot)];
  const auto extra =
      static_cast<Tick>(units.random[row].below(static_cast<std::int32_t>((interval + 1) / 2)));
  const Tick deadline = units.deadline[row][index_of(slot)] = field.tick() + interval + extra;
  if (armament.loaded(units.ammunition[row], slot)) return rounds_left;

  // The weapon that takes over waits out the one that ran dry.
  const Slot next =
      armament.select(units.ammunition[row], mark.airborne, squared(mark.place.ground - units.position[row]));
  if (next != Slot::none)
    units.deadline[row][index_of(next)] = std::max(units.deadline[row][index_of(next)], deadline);
  return rounds_left;
}

void index_targets(Battlefield& field) {
  field.largest_target = {};
  field.index_units(field.surface_targets, [&](Row row) {
    field.largest_target = std::max(field.largest_target, field.type_of(row).radius);
    return field.on_war_map(row) && !field.airborne(row) && !field.is(row, Trait::shielded);
  });
  field.index_units(field.air_targets,
                    [&](Row row) { return field.airborne(row) && !field.is(row, Trait::shielded); });
}

}  // namespace

Forces forces_of(const Battlefield& field, Row row) {
  const Rules& rules = field.rules();
  if (field.scenario.mission)
    return rules
        .forces[field.team_of(row) == players_team ? rules.players_forces : field.mission().enemy_forces];
  const std::optional<Level> level = field.scenario.seats[index_of(field.state.units.seat[row])].computer;
  return rules.forces[level ? rules.computer.forces[index_of(*level)] : rules.players_forces];
}

void fire_weapon(Battlefield& field, Row row, Slot slot, const Mark& mark) {
  Units& units = field.state.units;
  const Weapon& weapon = field.armament_of(row)[slot];
  const bool one_pass = weapon.kind == RoundKind::bomb &&
                        (field.type_of(row).one_pass || field.task_of(row) == TaskKind::tactical_bombing);
  const bool direct = weapon.kind == RoundKind::ballistic || weapon.kind == RoundKind::missile;
  const bool unlit = weapon.kind == RoundKind::bomb && weapon.guidance == Guidance::laser &&
                     !(mark.unit && is_designated(field, field.team_of(row), *mark.unit));
  const bool blocked = unlit || (direct && !field.terrain.clear_between(muzzle_of(field, row), mark.place));
  field.set(row, Flag::shot_blocked, blocked);
  if (blocked || !launch(field, row, field.type_of(row).weapons[index_of(slot)], mark)) {
    units.deadline[row][index_of(slot)] = field.tick() + blocked_wait;
    if (one_pass) break_off(field, row);
    return;
  }
  const std::int32_t rounds_left = spend_round(field, row, slot, mark);
  if (mark.unit) come_under_fire(field, *mark.unit, row);
  if (rounds_left % burst_size(weapon, forces_of(field, row)) != 0) return;
  if (one_pass) break_off(field, row);
  // Artillery gives each of its points a burst in turn.
  if (units.step[row].verb == Verb::bombard && !mark.unit && next_step(field, row) != nullptr)
    repeat_step(field, row);
}

void fire_if_able(Battlefield& field, Row row, const Mark& mark) {
  const Units& units = field.state.units;
  const Slot slot = field.armament_of(row).select(units.ammunition[row], mark.airborne,
                                                  squared(mark.place.ground - units.position[row]));
  if (!gate_is_open(field, row, slot, mark)) return;
  if (mark.unit &&
      (!field.scenario.map.contains(mark.place.ground) || !detects(field, field.team_of(row), *mark.unit))) {
    drop_target(field, row);
  } else {
    fire_weapon(field, row, slot, mark);
  }
}

Vec3 muzzle_of(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const Vec3 muzzle = field.type_of(row).muzzle;
  const Vec2 offset = muzzle.ground == Vec2{} ? Vec2{} : rotated(muzzle.ground, units.heading[row]);
  return {units.position[row] + offset, units.altitude[row] + muzzle.y};
}

void fight(Battlefield& field) {
  index_targets(field);
  field.recon.reset();
  std::vector<Row> structures;
  const auto take_turn = [&](Row row) {
    if (field.its_turn(row, restock_interval)) restock(field, row);
    if (field.task_of(row) != TaskKind::none) {
      follow_doctrine(field, row);
      if (!is_cleared_to_fire(field, row)) return;
    } else if (thinks_for_himself(field, row)) {
      return;
    } else {
      review_target(field, row);
    }
    if (const auto mark = current_mark(field, row)) fire_if_able(field, row, *mark);
  };
  for (Row row = 0; row < field.state.units.size(); ++row) {
    if (!field.armament_of(row).armed() || !field.active(row) || field.team_of(row) == TeamId::neutral ||
        field.is(row, Trait::waiting)) {
      continue;
    }
    if (field.type_of(row).is_structure()) {
      structures.push_back(row);
    } else {
      take_turn(row);
    }
  }
  think_as_soldiers(field);
  for (const Row row : structures) take_turn(row);
  fight_battles(field);
}

}  // namespace muster::sim
