#include <algorithm>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

// Full damage on a hull, falling in a straight line to none at the edge of the splash.
void detonate(Battlefield& field, Row round) {
  const Rounds& rounds = field.state.rounds;
  const Weapon& weapon = field.scenario.rules[rounds.weapon[round]];
  const Vec2 place = rounds.position[round].ground;
  const TeamSet enemies = TeamSet::all_but(field.scenario.team_of(rounds.seat[round]));
  field.coarse_grid.for_each_within(
      place, weapon.splash + field.largest_radius, enemies, [&](const NeighbourGrid::Member& unit) {
        const Length gap = length(unit.position - place) - field.type_of(unit.row).radius;
        std::int64_t damage = weapon.damage;
        if (gap > Length{})
          damage = gap < weapon.splash ? damage * (weapon.splash - gap).raw / weapon.splash.raw : 0;
        if (damage > 0)
          field.hits.push_back({unit.row, rounds.seat[round], static_cast<std::int32_t>(damage)});
      });
}

}  // namespace

void launch_round(Battlefield& field, Row shooter, Vec2 place, std::int32_t flight_ticks) {
  Rounds& rounds = field.state.rounds;
  if (rounds.size() == max_rounds) return;
  const Vec2 muzzle = field.state.units.position[shooter];
  const Row row = add_row(rounds);
  rounds.weapon[row] = field.type_of(shooter).weapon;
  rounds.seat[row] = field.state.units.seat[shooter];
  rounds.position[row] = {muzzle, {}};
  // After n ticks it has risen n * climb - gravity * n * (n - 1) / 2, which this makes zero on arrival.
  const Length climb = field.scenario.rules.gravity * (flight_ticks - 1) / 2;
  rounds.velocity[row] = {
      limited((place - muzzle) / flight_ticks, field.scenario.rules[rounds.weapon[row]].round_speed), climb};
  ++field.state.globals.rounds_launched;
}

void fly_rounds(Battlefield& field) {
  Rounds& rounds = field.state.rounds;
  Globals& globals = field.state.globals;
  // Backwards, so that the row which fills a gap has already flown.
  for (Row row = rounds.size(); row-- > 0;) {
    Vec3& position = rounds.position[row];
    position += rounds.velocity[row];
    rounds.velocity[row].y -= field.scenario.rules.gravity;
    if (!field.scenario.map.contains(position.ground) || position.y > max_altitude) {
      ++globals.rounds_fizzled;
      remove_row(rounds, row);
    } else if (position.y <= Length{}) {
      detonate(field, row);
      ++globals.rounds_detonated;
      remove_row(rounds, row);
    }
  }
}

}  // namespace muster::sim
