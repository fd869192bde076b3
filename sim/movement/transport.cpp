#include <algorithm>

#include "sim/lifecycle.hpp"
#include "sim/movement/movement.hpp"
#include "sim/orders/steps.hpp"

namespace muster::sim {
namespace {

constexpr Tick unloading_interval = 10;

// A ship must stay in deep water, so its ramp is long.
Length ramp_of(const UnitType& transport) {
  return transport.radius + world_units(transport.mobility == Mobility::ship ? 160 : 40);
}

std::vector<Row> passengers_of(const Battlefield& field, Row transport) {
  const Units& units = field.state.units;
  std::vector<Row> passengers;
  for (Row row = 0; row < units.size(); ++row) {
    if (units.host[row] == units.handle[transport] && units.posture[row] == Posture::carried)
      passengers.push_back(row);
  }
  return passengers;
}

}  // namespace

bool can_carry(const Battlefield& field, SeatId seat, Row passenger) {
  const UnitType& type = field.type_of(passenger);
  return field.state.units.seat[passenger] == seat && type.mobility == Mobility::ground &&
         type.passengers == 0 && type.berths == 0 && !type.commander && field.active(passenger);
}

std::optional<Intent> load_passenger(Battlefield& field, Row transport) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(transport);
  const auto passenger = field.find(units.step[transport].subject);
  if (passenger && can_carry(field, units.seat[transport], *passenger)) {
    const Vec2 place = units.position[*passenger];
    const bool alongside =
        within(place - units.position[transport], ramp_of(type) + field.type_of(*passenger).radius);
    if (!alongside && units.stuck[transport] < given_up)
      return Intent{.place = place, .reach = ramp_of(type)};
    if (alongside && std::ssize(passengers_of(field, transport)) < type.passengers) {
      clear_steps(field, *passenger);
      units.posture[*passenger] = Posture::carried;
      units.host[*passenger] = units.handle[transport];
      units.velocity[*passenger] = {};
      units.speed[*passenger] = {};
      units.target[*passenger] = {};
    }
  }
  finish_step(field, transport);
  return std::nullopt;
}

std::optional<Intent> unload_passengers(Battlefield& field, Row transport) {
  Units& units = field.state.units;
  const Length ramp = ramp_of(field.type_of(transport));
  const Vec2 position = units.position[transport];
  const Vec2 goal = units.step[transport].goal;
  const Intent approach{.place = goal, .reach = ramp - world_units(8)};
  if (!within(goal - position, ramp) && units.stuck[transport] < given_up) return approach;
  if (!field.its_turn(transport, unloading_interval)) return approach;

  const std::vector<Row> passengers = passengers_of(field, transport);
  const auto place = passengers.empty() ? std::nullopt
                                        : room_for(field, field.type_of(passengers.front()),
                                                   position + limited(goal - position, ramp));
  if (place) {
    const Row passenger = passengers.front();
    units.posture[passenger] = Posture::surface;
    units.host[passenger] = {};
    units.position[passenger] = units.post[passenger] = *place;
    units.altitude[passenger] = field.terrain.footing_at(*place);
  }
  if (place && passengers.size() > 1) return approach;
  finish_step(field, transport);
  return std::nullopt;
}

}  // namespace muster::sim
