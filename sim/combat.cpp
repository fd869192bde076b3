#include <algorithm>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

// A unit looks for a target on one tick in this many, staggered by slot.
constexpr Tick search_interval = 4;

// The enemy that the unit has in range, after it has reconsidered its target.
std::optional<Row> target_in_range(Battlefield& field, Row row, const Weapon& weapon) {
  Units& units = field.state.units;
  const auto in_range = [&](std::optional<Row> target) {
    return target && within(units.position[*target] - units.position[row], weapon.range);
  };
  auto target = field.find(units.target[row]);
  if (in_range(target)) return target;

  const bool its_turn = (field.state.globals.tick + units.handle[row].slot()) % search_interval == 0;
  if (!its_turn || units.activity[row] == Activity::attack) return std::nullopt;
  const bool hunts = units.activity[row] == Activity::attack_move;
  const Length reach = hunts ? std::max(field.type_of(row).sight, weapon.range) : weapon.range;
  target = field.coarse_grid.nearest(units.position[row], reach, TeamSet::all_but(field.team_of(row)));
  units.target[row] = target ? units.handle[*target] : UnitHandle{};
  return in_range(target) ? target : std::nullopt;
}

std::int32_t flight_ticks(Vec2 offset, const Weapon& weapon) {
  return std::min(length(offset).raw / weapon.round_speed.raw + 1, max_flight_ticks);
}

void fire(Battlefield& field, Row row, Row target, const Weapon& weapon) {
  Units& units = field.state.units;
  const Vec2 offset = units.position[target] - units.position[row];
  const Vec2 lead = limited(units.velocity[target] * flight_ticks(offset, weapon), weapon.range);

  Random& random = field.state.globals.weapons_random;
  const Length widest_miss = weapon.scatter * length(offset) / weapon.range;
  const Angle miss_direction = Angle{} + Turn{random.below(Angle::per_turn)};
  const Vec2 miss = from_polar(miss_direction, Length{random.below(widest_miss.raw)});

  const Vec2 aim = offset + lead + miss;
  launch_round(field, row, units.position[row] + aim, flight_ticks(aim, weapon));
  units.loaded_at[row] = field.state.globals.tick + weapon.reload;
}

}  // namespace

void fight(Battlefield& field) {
  const Units& units = field.state.units;
  for (Row row = 0; row < units.size(); ++row) {
    const WeaponId weapon_id = field.type_of(row).weapon;
    if (weapon_id == WeaponId::none) continue;
    const Weapon& weapon = field.scenario.rules[weapon_id];
    const auto target = target_in_range(field, row, weapon);
    if (target && field.state.globals.tick >= units.loaded_at[row]) fire(field, row, *target, weapon);
  }
}

}  // namespace muster::sim
