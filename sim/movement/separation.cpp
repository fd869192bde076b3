#include <algorithm>
#include <span>

#include "sim/movement/movement.hpp"

// Crowds flow because units that overlap push each other apart, and the idle give way.
namespace muster::sim {
namespace {

// Bounds the arithmetic for a unit in a pile of any size.
constexpr std::int32_t max_pushes = 16;
// Under a cell, so that nothing is pushed through a wall.
constexpr Length longest_push = world_units(8);

using Neighbour = NeighbourGrid::Member;

// Hulls that all but touch are left alone, so that a crowd comes to rest.
Length touching(Length contact) {
  return contact - contact / 64;
}

// A unit takes this many quarters of an overlap upon itself.
std::int32_t share_of(bool moving, bool other_moving) {
  if (moving == other_moving) return 2;
  return moving ? 1 : 3;
}

Vec2 push_from(Battlefield& field, Row row, const Neighbour& other, Length contact) {
  Units& units = field.state.units;
  const Vec2 apart = units.position[row] - other.position;
  if (apart == Vec2{})
    return from_polar(Angle{} + Turn{units.random[row].below(Angle::per_turn)}, contact / 2);

  const Vec2 velocity = units.velocity[row].ground;
  const Vec2 other_velocity = units.velocity[other.row].ground;
  const Length distance = length(apart);
  const Length overlap = contact - distance;
  const Vec2 away =
      scaled(apart, overlap * share_of(velocity != Vec2{}, other_velocity != Vec2{}) / 4, distance);
  // Unless they go the same way, a little to the side as well, or they would shove each other for ever.
  const bool in_the_way = velocity != other_velocity && dot(velocity, other_velocity) <= Area{};
  return in_the_way ? away + Vec2{-away.z, away.x} / 2 : away;
}

}  // namespace

void separate(Battlefield& field, Mobility mobility) {
  Units& units = field.state.units;
  Length largest{};
  field.index_units(field.crowd, [&](Row row) {
    const UnitType& type = field.type_of(row);
    if (type.mobility != mobility || units.posture[row] != Posture::surface) return false;
    largest = std::max(largest, type.radius);
    return true;
  });

  // The grid keeps the positions from before any push, so the order of pushing does not matter. Cell by cell,
  // the neighbours are still in the processor's cache.
  for (const Neighbour& unit : field.crowd.members()) {
    const Length radius = field.type_of(unit.row).radius;
    Vec2 push{};
    std::int32_t pushes = 0;
    field.crowd.for_each_run_near(unit.position, radius + largest, [&](std::span<const Neighbour> run) {
      for (const Neighbour& other : run) {
        const Vec2 apart = unit.position - other.position;
        if (!within(apart, touching(radius + largest)) || other.row == unit.row) continue;
        if (pushes == max_pushes) return;
        const Length contact = radius + field.type_of(other.row).radius;
        if (!within(apart, touching(contact))) continue;
        push += push_from(field, unit.row, other, contact);
        ++pushes;
      }
    });
    if (pushes > 0 && !field.is(unit.row, Trait::dug_in)) shift(field, unit.row, limited(push, longest_push));
  }
}

}  // namespace muster::sim
