#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/combat/seeker.hpp"

namespace muster::sim {
namespace {

// A decoy hangs where the aircraft was this many ticks ago.
constexpr std::int32_t decoy_lag = 8;

void release_decoy(Battlefield& field, Row aircraft, Guidance against) {
  const MissileRules& rules = field.rules().missiles;
  Units& units = field.state.units;
  units.decoy_deadline[aircraft] = field.tick() + field.type_of(aircraft).decoy_interval;
  const Vec3 place = field.centre_of_hull(aircraft) - units.velocity[aircraft] * decoy_lag;
  field.events.push_back({Event::Kind::decoy_released, units.seat[aircraft], units.handle[aircraft], place});
  if (Decoys& decoys = field.state.decoys; decoys.size() < max_rounds) {
    const Row row = add_row(decoys);
    decoys.against[row] = against;
    decoys.position[row] = place;
    decoys.gone_at[row] = field.tick() + rules.decoy_life;
  }

  Missiles& missiles = field.state.missiles;
  for (Row row = 0; row < missiles.size(); ++row) {
    if (missiles.target[row] != units.handle[aircraft] ||
        field.rules()[missiles.weapon[row]].guidance != against)
      continue;
    if (field.state.globals.weapons_random.below(100) >= rules.decoy_percent) continue;
    missiles.target[row] = {};
    missiles.aim[row] = place;
  }
}

void warn_target(Battlefield& field, Row missile, Row target) {
  const Missiles& missiles = field.state.missiles;
  const Guidance guidance = field.rules()[missiles.weapon[missile]].guidance;
  if (guidance == Guidance::laser || !field.airborne(target) || field.type_of(target).decoy_interval == 0)
    return;
  if (field.tick() < field.state.units.decoy_deadline[target]) return;
  const std::int64_t reach =
      std::int64_t{length(missiles.velocity[missile]).raw} * field.rules().missiles.decoy_warning;
  if (length(field.centre_of_hull(target) - missiles.position[missile]).raw < reach)
    release_decoy(field, target, guidance);
}

// The unit that the seeker holds, or else the point where it last was.
Mark track(Battlefield& field, Row row) {
  Missiles& missiles = field.state.missiles;
  if (const auto target = field.find(missiles.target[row])) warn_target(field, row, *target);
  const auto target = field.find(missiles.target[row]);
  if (!target || !field.on_war_map(*target)) return {missiles.aim[row]};
  missiles.aim[row] = field.centre_of_hull(*target);
  return mark_of(field, *target);
}

// False when its flight is over.
bool fly(Battlefield& field, Row row) {
  Missiles& missiles = field.state.missiles;
  const MissileRules& rules = field.rules().missiles;
  const Weapon& weapon = field.rules()[missiles.weapon[row]];
  const Round round = round_at(missiles, row);
  const Mark mark = track(field, row);
  Vec3& position = missiles.position[row];
  Vec3& velocity = missiles.velocity[row];

  constexpr Length one = world_units(1);
  Length speed = length(velocity);
  const Vec3 direction = steer(rules, with_length(velocity, one),
                               wanted_course(rules, mark.place - position, mark.velocity, speed));
  if (missiles.age[row] < weapon.motor.burn_time)
    speed = std::min(speed + weapon.motor.thrust, max_round_speed);
  velocity = scaled(direction, speed, one);

  const auto obstacle = first_obstacle(field, round.shooter.seat, position, velocity);
  const Vec3 run = obstacle ? obstacle->place - position : velocity;
  // The target has moved already. Over the whole tick, and as it saw things, how near did the missile come?
  const Vec3 miss = nearest_to_origin(position - (mark.place - mark.velocity), run - mark.velocity);
  position += run;
  if (squared(miss) <= squared(rules.fuse_radius)) {
    detonate(field, {round, mark.place + miss, mark.unit, missiles.count[row]});
  } else if (obstacle) {
    detonate(field, {round, position, obstacle->structure, missiles.count[row]});
  } else if (++missiles.age[row] >= weapon.motor.flight_time || has_strayed(field.scenario.map, position)) {
    fizzle(field, round, position);
  } else {
    return true;
  }
  return false;
}

}  // namespace

bool launch_missile(Battlefield& field, Row shooter, WeaponId weapon_id, const Mark& mark) {
  Missiles& missiles = field.state.missiles;
  if (missiles.size() == max_rounds) return false;
  ++field.state.globals.missiles_launched;
  const Units& units = field.state.units;
  const Weapon& weapon = field.rules()[weapon_id];
  const MissileRules& rules = field.rules().missiles;
  if (rules.hit_at_once) {
    detonate(field, {begin_flight(field, shooter, weapon_id, {}), mark.place, mark.unit, weapon.salvo});
    return true;
  }

  const Vec3 muzzle = muzzle_of(field, shooter);
  const Vec3 course = wanted_course(rules, mark.place - muzzle, mark.velocity, weapon.round_speed);
  const Row row = add_row(missiles);
  missiles.weapon[row] = weapon_id;
  missiles.seat[row] = units.seat[shooter];
  missiles.launcher[row] = units.handle[shooter];
  missiles.target[row] = mark.unit ? units.handle[*mark.unit] : UnitHandle{};
  missiles.aim[row] = mark.place;
  missiles.position[row] = muzzle;
  missiles.velocity[row] =
      limited(with_length(course, weapon.round_speed) + units.velocity[shooter], max_round_speed);
  missiles.id[row] = begin_flight(field, shooter, weapon_id, missiles.velocity[row]).id;
  missiles.count[row] = static_cast<std::uint8_t>(weapon.salvo);
  return true;
}

void fly_missiles(Battlefield& field) {
  for (Row row = field.state.missiles.size(); row-- > 0;) {
    if (!fly(field, row)) remove_row(field.state.missiles, row);
  }
  Decoys& decoys = field.state.decoys;
  for (Row row = decoys.size(); row-- > 0;) {
    if (field.tick() >= decoys.gone_at[row]) remove_row(decoys, row);
  }
}

}  // namespace muster::sim
