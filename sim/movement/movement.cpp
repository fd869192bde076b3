#include "sim/movement/movement.hpp"

#include <algorithm>

#include "sim/doctrine/infantry.hpp"

namespace muster::sim {
namespace {

// Units that have just been ordered plan at once, up to this many a tick. The rest wait for their turn.
constexpr std::int32_t plans_out_of_turn = 128;

bool keeps_to_the_surface(const UnitType& type) {
  return type.mobility == Mobility::ground || type.mobility == Mobility::ship;
}

void advance_aircraft(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const Vec2 place =
      field.scenario.map.nearest_inside(units.position[row] + units.velocity[row].ground, flying_margin);
  units.position[row] = place;
  const Length ground = field.terrain.surface_at(place);
  units.altitude[row] = field.airborne(row)
                            ? std::clamp(units.altitude[row] + units.velocity[row].y, ground, max_altitude)
                            : ground;
}

void keep_to_host(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const Row host = *field.find(units.host[row]);
  const Vec3 place = units.posture[row] == Posture::carried ? Vec3{units.position[host], units.altitude[host]}
                                                            : berth_of(field, row, host);
  units.position[row] = place.ground;
  units.altitude[row] = place.y;
  units.heading[row] = units.heading[host];
}

// Pushed and blocked as it may have been, did it get anywhere?
void note_headway(Battlefield& field, Row row, Vec2 moved) {
  Units& units = field.state.units;
  const Vec2 wanted = units.velocity[row].ground;
  std::uint16_t& stuck = units.stuck[row];
  if (wanted == Vec2{} || stuck >= given_up) return;
  if (dot(moved, wanted).raw * 4 < squared(wanted).raw) {
    ++stuck;
  } else if (stuck > 0) {
    --stuck;
  }
}

void choose_motion(Battlefield& field, Row row, std::int32_t& plans_left) {
  const Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  if (thinks_for_himself(field, row)) {
    drive(field, row, std::nullopt, plans_left);
    take_steps(field, row);
  } else if (keeps_to_the_surface(type)) {
    drive(field, row, decide(field, row), plans_left);
  } else if (type.is_aircraft()) {
    fly(field, row, decide(field, row));
  } else if (type.is_structure() &&
             (units.step[row].verb == Verb::attack || field.task_of(row) != TaskKind::none)) {
    decide(field, row);
  }
}

}  // namespace

void move_units(Battlefield& field) {
  Units& units = field.state.units;
  std::int32_t plans_left = plans_out_of_turn;
  // All decide from the same positions before any moves, so that low rows gain nothing.
  for (Row row = 0; row < units.size(); ++row) {
    if (units.step[row].verb == Verb::self_destruct) count_down(field, row);
    if (field.active(row) && !field.is(row, Trait::waiting)) choose_motion(field, row, plans_left);
  }
  run_trains(field);

  const Column<Vec2> before = units.position;
  for (Row row = 0; row < units.size(); ++row) {
    if (units.posture[row] == Posture::surface) {
      if (keeps_to_the_surface(field.type_of(row))) shift(field, row, units.velocity[row].ground);
    } else if (field.on_war_map(row)) {
      advance_aircraft(field, row);
    }
  }
  separate(field, Mobility::ground);
  separate(field, Mobility::ship);

  for (Row row = 0; row < units.size(); ++row) {
    if (!field.on_war_map(row)) {
      keep_to_host(field, row);
    } else if (keeps_to_the_surface(field.type_of(row))) {
      note_headway(field, row, units.position[row] - before[row]);
      if (units.position[row] != before[row] && field.type_of(row).mobility == Mobility::ground) {
        units.altitude[row] = field.terrain.footing_at(units.position[row]);
      }
    }
  }
}

}  // namespace muster::sim
