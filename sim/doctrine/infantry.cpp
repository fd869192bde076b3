#include "sim/doctrine/infantry.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/engagement.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

constexpr Roll initiative_roll{-1, 2};
constexpr std::int32_t perfect_skill = 10;

struct Enemies {
  Row target;  // The last in the order of placing.
  Row nearest;
  std::int32_t range;  // Of the nearest.
};

std::optional<Enemies> enemies_near(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const TeamId team = field.team_of(row);
  const Cell cell = cell_at(units.position[row]);
  const std::int8_t alertness = units.stats[row].alertness;
  std::optional<Enemies> found;
  const auto check = [&](const NeighbourGrid::Member& enemy) {
    const std::int32_t range = range_in_cells(cell, cell_at(enemy.position));
    if (range > alertness || !detects(field, team, enemy.row)) return;
    if (!found) found = {enemy.row, enemy.row, range};
    if (units.serial[enemy.row] > units.serial[found->target]) found->target = enemy.row;
    if (std::pair(range, units.serial[enemy.row]) < std::pair(found->range, units.serial[found->nearest])) {
      found->nearest = enemy.row;
      found->range = range;
    }
  };
  field.surface_targets.for_each_within(units.position[row], cell_size * (alertness + 3),
                                        field.enemies_of(team), check);
  return found;
}

// Where he stands, if there is nobody to go to.
Vec2 goal_for(Battlefield& field, Row row, Row target) {
  Units& units = field.state.units;
  const Vec2 position = units.position[row];
  if (units.action[row] == SoldierAction::attack) return units.position[target];
  if (units.action[row] == SoldierAction::flee) {
    constexpr std::int32_t points = 8;
    const Angle direction = Angle{} + Turn{units.random[row].below(points) * (Angle::per_turn / points)};
    return position + from_polar(direction, cell_size * (units.stats[row].mobility + 2));
  }
  const TeamId team = field.team_of(row);
  const TeamSet friends{TeamSet::all_but(TeamId::neutral).bits & ~field.enemies_of(team).bits};
  const auto ally = field.surface_targets.nearest(
      position, field.type_of(row).sight, friends, [&](const NeighbourGrid::Member& other) {
        return other.row != row && !field.type_of(other.row).is_structure();
      });
  return ally ? units.position[*ally] : position;
}

Slot longest_weapon(const Battlefield& field, Row row) {
  const Armament& armament = field.armament_of(row);
  Slot longest = Slot::none;
  for (const Slot slot : {Slot::gun, Slot::secondary}) {
    if (!armament.loaded(field.state.units.ammunition[row], slot) || !armament[slot].hits_ground) continue;
    if (longest == Slot::none || armament[slot].range > armament[longest].range) longest = slot;
  }
  return longest;
}

void shoot_nearest(Battlefield& field, Row row, const Enemies& enemies) {
  Units& units = field.state.units;
  const InfantryRules& rules = field.rules().infantry;
  Random& random = units.random[row];
  Mark mark = mark_of(field, enemies.nearest);
  if (enemies.range == rules.grenade_range && units.grenades[row] > 0 && rules.grenade.come_up(random)) {
    if (!launch(field, row, field.type_of(row).grenade, mark)) return;
    --units.grenades[row];
    come_under_fire(field, enemies.nearest, row);
    return;
  }
  const Slot slot = longest_weapon(field, row);
  if (slot == Slot::none) return;
  const Weapon& weapon = field.armament_of(row)[slot];
  if (cell_size * enemies.range > weapon.range || !rules.fire.come_up(random)) return;
  mark.exact = true;
  if (!weapon.aimed_straight && random.below(perfect_skill) >= units.stats[row].skill) {
    const Angle aside = direction_of(mark.place.ground - units.position[row]) + degrees(90);
    mark.place.ground +=
        from_polar(aside, field.type_of(enemies.nearest).radius * 2 + weapon.splash + cell_size / 2);
  }
  fire_weapon(field, row, slot, mark);
}

void think(Battlefield& field, Row row) {
  Units& units = field.state.units;
  units.steps_left[row] = 0;
  units.action[row] = SoldierAction::sentry;
  const auto enemies = enemies_near(field, row);
  units.target[row] = enemies ? units.handle[enemies->target] : UnitHandle{};
  if (!enemies) return;
  units.action[row] = action_for(units.stats[row].initiative, initiative_roll.draw(units.random[row]));
  if (units.action[row] == SoldierAction::sentry) return;

  if (units.move_stance[row] != MoveStance::hold && !field.is(row, Trait::dug_in)) {
    units.post[row] = field.scenario.map.nearest_inside(goal_for(field, row, enemies->target));
    units.steps_left[row] = static_cast<std::uint8_t>(units.stats[row].mobility);
    units.next_axis[row] = units.random[row].below(2) == 0 ? Axis::x : Axis::z;
  }
  if (units.fire_stance[row] != FireStance::hold && !field.is(row, Trait::forbid_ground))
    shoot_nearest(field, row, *enemies);
}

// Along the axis whose turn it is, or along the other if that leads nowhere.
std::optional<Cell> next_cell(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const Cell from = cell_at(units.position[row]);
  const Cell goal = cell_at(units.post[row]);
  if (range_in_cells(from, goal) <= 0) return std::nullopt;
  for (int tries = 0; tries < 2; ++tries) {
    const bool along_x = units.next_axis[row] == Axis::x;
    units.next_axis[row] = along_x ? Axis::z : Axis::x;
    const Cell next = from + (along_x ? Cell{std::clamp(goal.x - from.x, -1, 1), 0}
                                      : Cell{0, std::clamp(goal.z - from.z, -1, 1)});
    if (next != from && field.land.cells().open(next)) return next;
  }
  return std::nullopt;
}

Difficulty difficulty_of(const Battlefield& field, Row row) {
  const InfantryRules& rules = field.rules().infantry;
  if (field.team_of(row) == TeamId::neutral) return rules.players;
  if (field.scenario.mission)
    return field.team_of(row) == players_team ? rules.players : field.mission().difficulty;
  const auto level = field.scenario.seats[index_of(field.state.units.seat[row])].computer;
  return level ? rules.computer[index_of(*level)] : rules.players;
}

}  // namespace

void enlist_soldier(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const InfantryRules& rules = field.rules().infantry;
  const auto bonus = static_cast<std::int32_t>(difficulty_of(field, row)) - 1;
  const auto rolled = [&](Roll roll) {
    return static_cast<std::int8_t>(roll.draw(units.random[row]) + bonus);
  };
  SoldierStats& stats = units.stats[row];
  stats.alertness = rolled(rules.alertness);
  stats.initiative = rolled(rules.initiative);
  stats.mobility = rolled(rules.mobility);
  stats.skill = rolled(rules.skill);
  units.grenades[row] = field.type_of(row).grenade == WeaponId::none ? 0 : 1;
}

void think_as_soldiers(Battlefield& field) {
  if (field.tick() % soldiers_round != 0) return;
  const Units& units = field.state.units;
  std::vector<Row> soldiers;
  for (Row row = 0; row < units.size(); ++row) {
    if (thinks_for_himself(field, row) && field.active(row) && field.team_of(row) != TeamId::neutral &&
        !field.is(row, Trait::waiting)) {
      soldiers.push_back(row);
    }
  }
  std::ranges::stable_sort(soldiers, {}, [&](Row row) { return units.serial[row]; });
  for (const Row row : soldiers) think(field, row);
}

void take_steps(Battlefield& field, Row row) {
  Units& units = field.state.units;
  if (units.steps_left[row] == 0) return;
  // The round's ticks are shared out evenly among as many steps as he could take.
  const std::int32_t step_ticks = ticks_per_second / std::max<std::int32_t>(units.stats[row].mobility, 1);
  const std::int32_t elapsed = static_cast<std::int32_t>((field.tick() - 1) % soldiers_round) % step_ticks;
  if (elapsed == 0) {
    const auto cell = next_cell(field, row);
    if (!cell) {
      units.steps_left[row] = 0;
      return;
    }
    units.waypoint[row] = centre_of(*cell);
  }
  const Vec2 velocity =
      limited((units.waypoint[row] - units.position[row]) / (step_ticks - elapsed), max_surface_speed);
  units.velocity[row] = {velocity, {}};
  units.speed[row] = length(velocity);
  if (velocity != Vec2{}) units.heading[row] = direction_of(velocity);
  if (elapsed == step_ticks - 1) --units.steps_left[row];
}

}  // namespace muster::sim
