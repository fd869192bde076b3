#include <algorithm>

#include "sim/mission/conditions.hpp"
#include "sim/movement/formation.hpp"
#include "sim/movement/movement.hpp"

// Ground units and ships.
namespace muster::sim {
namespace {

constexpr Tick plan_interval = 16;
// A straight line is looked for no further than this. Beyond it, the group's search knows better.
constexpr Length straight_look = world_units(640);
// A vehicle turns on the spot until it points roughly the right way. A ship only slows.
constexpr Turn widest_driving_error = degrees(60);

// Sets Units::waypoint. False if that needs a search and none may be made now.
bool plan(Battlefield& field, Row row, const Intent& intent, std::int32_t& plans_left) {
  Units& units = field.state.units;
  Navigator& navigator = field.navigator(field.type_of(row).mobility);
  const Vec2 position = units.position[row];
  const Vec2 place = field.scenario.map.nearest_inside(intent.place);
  if (within(place - position, straight_look + intent.reach)) {
    const Vec2 near_enough =
        intent.reach == Length{} ? place : place + limited(position - place, intent.reach);
    if (navigator.cells().open_line(position, near_enough)) {
      units.waypoint[row] = place;
      return true;
    }
  }
  if (!field.its_turn(row, plan_interval) && plans_left-- <= 0) return false;

  const Cell wanted = cell_at(field.scenario.map.nearest_inside(intent.anchor));
  const Cell anchor = navigator.graph().nearest_connected(cell_at(position), wanted);
  if (anchor != wanted && within(centre_of(anchor) - position, cell_size + field.type_of(row).radius * 2)) {
    units.stuck[row] = given_up;
  }
  units.waypoint[row] =
      navigator.next_waypoint(position, anchor == wanted ? place : centre_of(anchor), anchor);
  return true;
}

Length top_speed(const Battlefield& field, Row row, const Intent& intent) {
  const UnitType& type = field.type_of(row);
  const Length speed = intent.pace > Length{} ? std::min(intent.pace, type.speed) : type.speed;
  if (type.mobility != Mobility::ground) return speed;
  return field.on_road(row) ? percent_of(speed, field.rules().road_speed_percent)
                            : across_country(field, speed);
}

// What is left of the tick's movement at a waypoint is spent on the next leg.
Vec2 round_waypoint(Battlefield& field, Row row, Vec2 to_waypoint, Length speed) {
  Units& units = field.state.units;
  const Vec2 waypoint = units.step[row].goal;
  pass_waypoint(field, row);
  if (!is_marching(units.step[row].verb)) return to_waypoint;
  const Vec2 next_leg = units.step[row].goal - waypoint;
  units.heading[row] = direction_of(next_leg);
  return to_waypoint + limited(next_leg, std::max(speed - length(to_waypoint), Length{}));
}

// The speed that it wants, after turning towards its waypoint.
Length steer(Battlefield& field, Row row, const Intent& intent, std::int32_t& plans_left) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 position = units.position[row];
  if (field.has(row, Flag::needs_plan) || field.its_turn(row, plan_interval)) {
    if (!plan(field, row, intent, plans_left)) return {};
    field.set(row, Flag::needs_plan, false);
  }
  const Vec2 offset = units.waypoint[row] - position;
  if (within(offset, cell_size / 2)) field.set(row, Flag::needs_plan);
  if (units.stuck[row] >= given_up || offset == Vec2{}) return {};

  const Angle wanted = direction_of(offset);
  units.heading[row] = turned_towards(units.heading[row], wanted, type.turn_rate);
  const Length speed = top_speed(field, row, intent);
  if (abs(wanted - units.heading[row]) <= widest_driving_error) return speed;
  return type.mobility == Mobility::ship && !within(offset, turning_radius(type)) ? speed / 4 : Length{};
}

}  // namespace

Length turning_radius(const UnitType& type) {
  constexpr std::int64_t per_radian = 10'430;
  const std::int64_t radius = type.speed.raw * per_radian / std::max(type.turn_rate.raw, 1);
  return {static_cast<std::int32_t>(std::min<std::int64_t>(radius, flying_margin.raw / 2))};
}

void drive(Battlefield& field, Row row, const std::optional<Intent>& intent, std::int32_t& plans_left) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Regions& cells = field.navigator(type.mobility).cells();
  Vec2& position = units.position[row];
  // A new structure has taken the ground from under it.
  if (!cells.open(cell_at(position))) {
    const auto way_out = cells.nearest_open(cell_at(position), 2 * max_footprint);
    units.velocity[row] = {};
    if (!way_out) return;
    position = centre_of(*way_out);
    if (type.mobility == Mobility::ground) units.altitude[row] = field.terrain.footing_at(position);
    field.set(row, Flag::needs_plan);
  }

  const bool going =
      intent && !field.is(row, Trait::dug_in) && !within(intent->place - position, intent->reach);
  if (!going) field.set(row, Flag::needs_plan);
  const Length wanted = going ? steer(field, row, *intent, plans_left) : Length{};
  Length& speed = units.speed[row];
  speed = type.mobility == Mobility::ship ? approach(speed, wanted, type.acceleration) : wanted;

  const Vec2 to_goal = units.step[row].goal - position;
  if (speed == Length{}) {
    units.velocity[row] = {};
  } else if (is_marching(units.step[row].verb) && within(to_goal, speed)) {
    units.velocity[row] = {round_waypoint(field, row, to_goal, speed), {}};
  } else {
    units.velocity[row] = {from_polar(units.heading[row], speed), {}};
  }
}

void shift(Battlefield& field, Row row, Vec2 offset) {
  if (offset == Vec2{}) return;
  Vec2& position = field.state.units.position[row];
  const Regions& cells = field.navigator(field.type_of(row).mobility).cells();
  const Cell from = cell_at(position);
  const Cell to = cell_at(position + offset);
  const bool across = to.x == from.x || cells.open({to.x, from.z});
  const bool down = to.z == from.z || cells.open({from.x, to.z});
  if (to == from || (cells.open(to) && (across || down))) {
    position += offset;
  } else if (across && (!down || abs(offset.x) >= abs(offset.z))) {
    position.x += offset.x;
  } else if (down) {
    position.z += offset.z;
  }
}

}  // namespace muster::sim
