#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/lifecycle.hpp"
#include "sim/mission/conditions.hpp"

namespace muster::sim {
namespace {

// From a point to a hull: an upright cylinder, or a structure's box. Zero inside it.
Length gap_to_hull(const Battlefield& field, Row row, Vec3 place) {
  const Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 offset = place.ground - units.position[row];
  const Length outside = type.is_structure() ? std::max(abs(offset.x), abs(offset.z)) : length(offset);
  const Length above = abs(place.y - field.centre_of_hull(row).y) - type.height / 2;
  return std::max({outside - type.radius, above, Length{}});
}

// Whole on the hull, falling in a straight line to nothing at the edge of the splash.
std::int32_t damage_at(const Weapon& weapon, Length gap) {
  if (gap == Length{}) return weapon.damage;
  if (gap >= weapon.splash) return 0;
  return static_cast<std::int32_t>(std::int64_t{weapon.damage} * (weapon.splash - gap).raw /
                                   weapon.splash.raw);
}

Event event_of(Event::Kind kind, const Round& round, Vec3 place) {
  return {.kind = kind,
          .seat = round.shooter.seat,
          .unit = round.shooter.unit,
          .place = place,
          .round = round.id,
          .weapon = round.weapon};
}

void end_flight(Battlefield& field, const Round& round) {
  if (!field.rules()[round.weapon].one_in_the_air) return;
  if (const auto launcher = field.find(round.shooter.unit))
    field.set(*launcher, Flag::round_in_the_air, false);
}

std::optional<Obstacle> obstacle_at(const Battlefield& field, SeatId shooter, Vec3 place) {
  const Cell cell = cell_at(place.ground);
  if (field.structures.contains(cell) && field.structures[cell] != UnitHandle{}) {
    const Row row = *field.find(field.structures[cell]);
    const bool hostile = field.enemies_of(field.scenario.team_of(shooter)).has(field.team_of(row));
    if (hostile && place.y <= field.state.units.altitude[row] + field.type_of(row).height)
      return Obstacle{place, row};
  }
  if (place.y > field.terrain.highest()) return std::nullopt;
  return place.y < field.terrain.surface_at(place.ground) ? std::optional(Obstacle{place}) : std::nullopt;
}

}  // namespace

std::optional<Obstacle> first_obstacle(const Battlefield& field, SeatId shooter, Vec3 from, Vec3 run) {
  const std::int32_t steps = std::max(abs(run.ground.x), abs(run.ground.z)).raw / cell_size.raw + 1;
  for (std::int32_t step = 1; step < steps; ++step) {
    if (const auto obstacle = obstacle_at(field, shooter, from + run / steps * step)) return obstacle;
  }
  return obstacle_at(field, shooter, from + run);
}

Round begin_flight(Battlefield& field, Row shooter, WeaponId weapon, Vec3 velocity) {
  const Units& units = field.state.units;
  const Round round{
      RoundId{++field.state.globals.rounds_launched}, weapon, {units.seat[shooter], units.handle[shooter]}};
  if (field.rules()[weapon].one_in_the_air) field.set(shooter, Flag::round_in_the_air);
  field.events.push_back(event_of(Event::Kind::launch, round, muzzle_of(field, shooter)));
  field.events.back().velocity = velocity;
  return round;
}

void detonate(Battlefield& field, const Detonation& detonation) {
  const auto& [round, place, struck, count] = detonation;
  const Weapon& weapon = field.rules()[round.weapon];
  const Shooter shooter = round.shooter;
  ++field.state.globals.rounds_detonated;
  end_flight(field, round);
  field.events.push_back(event_of(Event::Kind::explosion, round, place));

  const TeamSet enemies = field.enemies_of(field.scenario.team_of(shooter.seat));
  if (struck && enemies.has(field.team_of(*struck))) {
    // The first missiles of the salvo carry the remainder, so the parts make up the whole.
    for (std::int32_t missile = 0; missile < count; ++missile) {
      field.hits.push_back(
          {*struck, shooter, weapon.damage / count + (missile < weapon.damage % count ? 1 : 0)});
    }
  }
  const auto splash = [&](const NeighbourGrid::Member& unit) {
    if (unit.row == detonation.struck) return;
    const std::int32_t damage = damage_at(weapon, gap_to_hull(field, unit.row, detonation.place));
    if (damage > 0) field.hits.push_back({unit.row, shooter, damage});
  };
  // Half as much again reaches the corners of a structure.
  const Length reach = (weapon.splash + field.largest_target) * 3 / 2;
  field.surface_targets.for_each_within(place.ground, reach, enemies, splash);
  if (weapon.hits_air) field.air_targets.for_each_within(place.ground, reach, enemies, splash);
}

void fizzle(Battlefield& field, const Round& round, Vec3 place) {
  ++field.state.globals.rounds_fizzled;
  field.events.push_back(event_of(Event::Kind::fizzle, round, place));
  end_flight(field, round);
}

void apply_hits(Battlefield& field) {
  Units& units = field.state.units;
  Seats& seats = field.state.seats;
  for (const Hit& hit : field.hits) {
    const Row victim = hit.victim;
    const Shooter shooter = hit.shooter;
    const std::int32_t damage = damage_done_by(field, hit);
    if (units.health[victim] == 0 || (damage == 0 && hit.damage > 0)) continue;
    field.events.push_back({Event::Kind::hit, shooter.seat, units.handle[victim],
                            field.centre_of_hull(victim), std::min(damage, units.health[victim])});
    field.events.back().by = shooter.unit;
    if (damage < units.health[victim]) {
      units.health[victim] -= damage;
      turn_on_attacker(field, victim, shooter.unit);
      continue;
    }
    destroy(field, victim);
    if (shooter.seat == units.seat[victim]) continue;
    ++seats.kills[index_of(shooter.seat)];
    if (units.work_left[victim] == 0) {
      seats.value_destroyed[index_of(shooter.seat)] +=
          static_cast<std::uint64_t>(value_of(field.type_of(victim)));
    }
  }
  field.hits.clear();
}

}  // namespace muster::sim
