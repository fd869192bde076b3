#include <algorithm>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

// A tracked vehicle turns on the spot until it points roughly the right way.
constexpr Turn widest_driving_error = degrees(45);
// Bounds the arithmetic for a unit in a pile of any size.
constexpr std::int32_t max_pushes = 16;

// Where the unit wants to drive this tick, if anywhere.
std::optional<Vec2> destination(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 position = units.position[row];
  Activity& activity = units.activity[row];
  if (activity == Activity::idle) return std::nullopt;

  const auto target = activity == Activity::move ? std::nullopt : field.find(units.target[row]);
  if (target && type.weapon != WeaponId::none) {
    const bool in_range = within(units.position[*target] - position, field.scenario.rules[type.weapon].range);
    return in_range ? std::nullopt : std::optional(units.position[*target]);
  }
  // Near enough is within a tick's drive or its own hull, whichever is more, so that none circles its goal.
  if (activity == Activity::attack || within(units.goal[row] - position, std::max(type.radius, type.speed))) {
    activity = Activity::idle;
    return std::nullopt;
  }
  return units.goal[row];
}

// How far `row` gives way to one hull that overlaps it.
Vec2 push_from(Battlefield& field, Row row, const NeighbourGrid::Member& other, Length contact) {
  Units& units = field.state.units;
  const Vec2 apart = units.position[row] - other.position;
  const Length distance = length(apart);
  if (distance == Length{}) {
    return from_polar(Angle{} + Turn{units.random[row].below(Angle::per_turn)}, contact / 2);
  }
  const Vec2 away = scaled(apart, (contact - distance) / 2, distance);
  // A little to the side as well, or two that meet head on would shove each other for ever.
  const bool driving = units.velocity[row] != Vec2{};
  return driving ? away + Vec2{-away.z, away.x} / 4 : away;
}

}  // namespace

void drive_units(Battlefield& field) {
  Units& units = field.state.units;
  // All decide from the same positions before any moves, so that low rows gain nothing.
  for (Row row = 0; row < units.size(); ++row) {
    units.velocity[row] = {};
    const auto place = destination(field, row);
    if (!place) continue;
    const UnitType& type = field.type_of(row);
    const Angle wanted = direction_of(*place - units.position[row]);
    units.heading[row] = turned_towards(units.heading[row], wanted, type.turn_rate);
    if (abs(wanted - units.heading[row]) <= widest_driving_error) {
      units.velocity[row] = from_polar(units.heading[row], type.speed);
    }
  }
  for (Row row = 0; row < units.size(); ++row) {
    units.position[row] = field.scenario.map.nearest_inside(units.position[row] + units.velocity[row]);
  }
}

void separate_units(Battlefield& field) {
  Units& units = field.state.units;
  field.index_units(field.fine_grid);
  field.pushes.assign(units.size(), {});
  for (Row row = 0; row < units.size(); ++row) {
    const Length radius = field.type_of(row).radius;
    std::int32_t pushes = 0;
    field.fine_grid.for_each_within(units.position[row], radius + field.largest_radius, TeamSet::all(),
                                    [&](const NeighbourGrid::Member& other) {
                                      if (other.row == row || pushes == max_pushes) return;
                                      const Length contact = radius + field.type_of(other.row).radius;
                                      if (squared(units.position[row] - other.position) >= squared(contact))
                                        return;
                                      field.pushes[row] += push_from(field, row, other, contact);
                                      ++pushes;
                                    });
  }
  for (Row row = 0; row < units.size(); ++row) {
    const Vec2 push = limited(field.pushes[row], field.type_of(row).speed * 3 / 2);
    units.position[row] = field.scenario.map.nearest_inside(units.position[row] + push);
  }
}

}  // namespace muster::sim
