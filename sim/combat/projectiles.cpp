#include <algorithm>

#include "sim/combat/combat.hpp"

namespace muster::sim {
namespace {

std::int32_t ticks_to_cover(Length distance, Length speed) {
  return std::min(distance.raw / speed.raw + 1, max_flight_ticks);
}

// Where the mark will be after that many ticks, give or take the weapon's scatter.
Vec3 aim_point(Battlefield& field, Vec3 muzzle, const Weapon& weapon, const Mark& mark, std::int32_t ticks) {
  if (weapon.aimed_straight) return mark.place;
  Vec3 aim = mark.place + limited(mark.velocity * ticks, weapon.range);
  if (weapon.scatter == Length{} || mark.exact) return aim;
  Random& random = field.state.globals.weapons_random;
  const Length distance = std::min(length(mark.place.ground - muzzle.ground), weapon.range);
  const Angle direction = Angle{} + Turn{random.below(Angle::per_turn)};
  aim.ground += from_polar(direction, Length{random.below((weapon.scatter * distance / weapon.range).raw)});
  return aim;
}

bool launch_shell(Battlefield& field, Row shooter, WeaponId weapon_id, const Mark& mark) {
  Shells& shells = field.state.shells;
  if (shells.size() == max_rounds) return false;
  const Weapon& weapon = field.rules()[weapon_id];
  const Vec3 muzzle = muzzle_of(field, shooter);
  const std::int32_t travel = ticks_to_cover(length(mark.place.ground - muzzle.ground), weapon.round_speed);
  const Vec2 place = aim_point(field, muzzle, weapon, mark, travel).ground;
  const std::int32_t delay =
      field.state.globals.weapons_random.below(static_cast<std::int32_t>(weapon.shell_delay) + 1);

  const Row row = add_row(shells);
  shells.id[row] = begin_flight(field, shooter, weapon_id, {}).id;
  shells.weapon[row] = weapon_id;
  shells.seat[row] = field.state.units.seat[shooter];
  shells.launcher[row] = field.state.units.handle[shooter];
  shells.place[row] = field.scenario.map.nearest_inside(place);
  // The tick of the launch is the first of the flight.
  shells.arrives_at[row] = field.tick() + static_cast<Tick>(travel - 1 + delay);
  return true;
}

bool launch_projectile(Battlefield& field, Row shooter, WeaponId weapon_id, const Mark& mark) {
  Projectiles& projectiles = field.state.projectiles;
  if (projectiles.size() == max_rounds) return false;
  const Weapon& weapon = field.rules()[weapon_id];
  const bool bomb = weapon.kind == RoundKind::bomb;
  const Vec3 muzzle = muzzle_of(field, shooter);
  const auto flight = [&](Vec3 to) {
    return ticks_to_cover(bomb ? abs(to.y - muzzle.y) : length(to - muzzle), weapon.round_speed);
  };
  const Vec3 aim = aim_point(field, muzzle, weapon, mark, flight(mark.place));
  const std::int32_t ticks = flight(aim);
  Vec3 velocity = limited((aim - muzzle) / ticks, max_round_speed);
  // In n ticks gravity takes g * n * (n - 1) / 2 off the height. A bomb falls at its top speed throughout.
  if (!bomb) velocity.y += field.rules().gravity * (ticks - 1) / 2;

  const Units& units = field.state.units;
  const Row row = add_row(projectiles);
  projectiles.id[row] = begin_flight(field, shooter, weapon_id, velocity).id;
  projectiles.weapon[row] = weapon_id;
  projectiles.seat[row] = units.seat[shooter];
  projectiles.launcher[row] = units.handle[shooter];
  projectiles.position[row] = muzzle;
  projectiles.velocity[row] = velocity;
  projectiles.arrives_at[row] = field.tick() + static_cast<Tick>(ticks - 1);
  if (weapon.guidance == Guidance::laser && mark.unit) {
    projectiles.target[row] = units.handle[*mark.unit];
    field.events.push_back(
        {Event::Kind::laser_bomb_away, units.seat[shooter], units.handle[shooter], muzzle});
  }
  return true;
}

// A guided bomb corrects its course for as long as the laser stays on.
void follow_laser(Battlefield& field, Row row) {
  Projectiles& projectiles = field.state.projectiles;
  const auto target = field.find(projectiles.target[row]);
  if (!target || !is_designated(field, field.scenario.team_of(projectiles.seat[row]), *target)) return;
  const auto ticks_left = static_cast<std::int32_t>(projectiles.arrives_at[row] - field.tick()) + 1;
  const Vec3 offset = field.centre_of_hull(*target) - projectiles.position[row];
  projectiles.velocity[row] = limited(offset / ticks_left, max_round_speed);
}

void fly_projectiles(Battlefield& field) {
  Projectiles& projectiles = field.state.projectiles;
  // Backwards, so that the row which fills a gap has already flown.
  for (Row row = projectiles.size(); row-- > 0;) {
    const Weapon& weapon = field.rules()[projectiles.weapon[row]];
    const Round round = round_at(projectiles, row);
    if (projectiles.target[row] != UnitHandle{}) follow_laser(field, row);
    Vec3& position = projectiles.position[row];
    const auto obstacle = first_obstacle(field, round.shooter.seat, position, projectiles.velocity[row]);
    position += projectiles.velocity[row];
    if (weapon.kind == RoundKind::ballistic) projectiles.velocity[row].y -= field.rules().gravity;

    if (has_strayed(field.scenario.map, position)) {
      fizzle(field, round, position);
    } else if (obstacle) {
      detonate(field, {round, obstacle->place, obstacle->structure});
    } else if (field.tick() >= projectiles.arrives_at[row]) {
      detonate(field, {round, position});
    } else {
      continue;
    }
    remove_row(projectiles, row);
  }
}

void land_shells(Battlefield& field) {
  Shells& shells = field.state.shells;
  for (Row row = shells.size(); row-- > 0;) {
    if (field.tick() < shells.arrives_at[row]) continue;
    const Vec3 place{shells.place[row], field.terrain.surface_at(shells.place[row])};
    detonate(field, {round_at(shells, row), place});
    remove_row(shells, row);
  }
}

}  // namespace

bool launch(Battlefield& field, Row shooter, WeaponId weapon_id, const Mark& mark) {
  switch (field.rules()[weapon_id].kind) {
    case RoundKind::shell: return launch_shell(field, shooter, weapon_id, mark);
    case RoundKind::missile: return launch_missile(field, shooter, weapon_id, mark);
    default: return launch_projectile(field, shooter, weapon_id, mark);
  }
}

void fly_rounds(Battlefield& field) {
  fly_projectiles(field);
  land_shells(field);
  fly_missiles(field);
}

}  // namespace muster::sim
