#include <algorithm>

#include "sim/movement/movement.hpp"

namespace muster::sim {
namespace {

// An aircraft clears what it will be over in each of the next so many seconds.
constexpr std::int32_t look_ahead_seconds = 3;
// Bank and a helicopter's velocity close this fraction of the gap to what is wanted, each tick.
constexpr std::int32_t bank_smoothing = 6;
constexpr std::int32_t helicopter_easing = 16;
// A plane banks as far as it can for a course this far off.
constexpr Turn full_bank_error = degrees(40);
constexpr Turn lined_up = degrees(30);
constexpr Length final_approach = world_units(700);
constexpr Length landing_hover = world_units(48);

Length obstacle_at(const Battlefield& field, Vec2 place) {
  const Cell cell = cell_at(place);
  const auto structure = field.structures.contains(cell) ? field.find(field.structures[cell]) : std::nullopt;
  return structure ? field.state.units.altitude[*structure] + field.type_of(*structure).height
                   : field.terrain.surface_at(place);
}

Length highest_ahead(const Battlefield& field, Row row, Vec2 velocity) {
  Length highest{};
  for (std::int32_t half_second = 0; half_second <= 2 * look_ahead_seconds; ++half_second) {
    const Vec2 place = field.state.units.position[row] + velocity * (half_second * ticks_per_second / 2);
    highest = std::max(highest, obstacle_at(field, place));
  }
  return highest;
}

Length climb_towards(const Battlefield& field, Row row, Length altitude) {
  const Length rate = field.type_of(row).climb_rate;
  return std::clamp(altitude - field.state.units.altitude[row], -rate, rate);
}

void fly_plane(Battlefield& field, Row row, Vec2 place, Length height) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 offset = place - units.position[row];
  Turn error = direction_of(offset) - units.heading[row];
  Angle& heading = units.heading[row];
  if (units.posture[row] == Posture::rolling) {
    heading = turned_towards(heading, heading + error, type.turn_rate);
    if (units.speed[row] >= type.speed / 3) units.posture[row] = Posture::flying;
  } else {
    // It could only circle what lies inside its turn, so it flies on until it has room.
    if (abs(error) > degrees(60) && within(offset, turning_radius(type) * 5 / 2)) error = {};
    const std::int32_t max_bank = field.rules().flight.max_bank.raw;
    const std::int32_t wanted = std::clamp(error.raw * max_bank / full_bank_error.raw, -max_bank, max_bank);
    Turn& bank = units.bank[row];
    bank.raw += (wanted - bank.raw) / bank_smoothing;
    heading = heading + Turn{type.turn_rate.raw * bank.raw / max_bank};
  }
  // The tick moves at the speed that it began with.
  const Vec2 velocity = from_polar(heading, units.speed[row]);
  units.speed[row] = approach(units.speed[row], type.speed, type.acceleration);
  const Length cruise = highest_ahead(field, row, velocity) + height;
  units.velocity[row] = {velocity, field.airborne(row) ? climb_towards(field, row, cruise) : Length{}};
}

// `offset` is how far it would like to go over the ground, and `carried` the velocity of what it goes to.
Vec2 ease_helicopter(Battlefield& field, Row row, Vec2 offset, Vec2 carried) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 own = units.velocity[row].ground - carried;
  const Vec2 wanted = limited(offset / (3 * helicopter_easing), type.speed);
  if (!within(offset, type.radius))
    units.heading[row] = turned_towards(units.heading[row], direction_of(offset), type.turn_rate);
  return limited(own + (wanted - own) / helicopter_easing, type.speed);
}

void fly_helicopter(Battlefield& field, Row row, Vec2 place, Length reach, Length height, Vec2 carried = {}) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  Vec2 offset = place - units.position[row];
  if (reach > Length{}) offset = offset - limited(offset, reach / 2);
  const Length obstacle =
      highest_ahead(field, row, limited(offset / (look_ahead_seconds * ticks_per_second), type.speed));
  // It climbs slowly, so it waits for height before it goes on.
  if (units.altitude[row] < obstacle) offset = limited(offset, type.speed * 8);
  const Vec2 own = ease_helicopter(field, row, offset, carried);
  units.speed[row] = length(own);
  units.velocity[row] = {own + carried, climb_towards(field, row, obstacle + height)};
}

Length descent_rate(const Battlefield& field, Row row, Length height) {
  const FlightRules& rules = field.rules().flight;
  if (field.type_of(row).mobility == Mobility::plane) return field.type_of(row).climb_rate;
  return height > rules.final_descent_height ? rules.descent : rules.final_descent;
}

// Straight at the spot, and never past it.
void final_descent(Battlefield& field, Row row, Vec3 spot, Vec2 carried) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 offset = spot.ground - units.position[row];
  const Length height = units.altitude[row] - spot.y;
  const Length rate = descent_rate(field, row, height);
  const Length distance = length(offset);
  // As fast as gets it there when it is down.
  const Length wanted =
      std::clamp(distance / (std::max(height.raw, 0) / rate.raw + 1), type.speed / 8, type.speed / 2);
  units.speed[row] =
      type.mobility == Mobility::plane ? approach(units.speed[row], wanted, type.acceleration * 4) : wanted;
  units.bank[row] = {};
  if (distance > type.radius)
    units.heading[row] = turned_towards(units.heading[row], direction_of(offset), type.turn_rate);
  units.velocity[row] = {limited(offset, units.speed[row]) + carried,
                         std::clamp(-height, -rate, type.climb_rate)};

  // The ground under a berth may be higher than the deck, and then it can get no lower.
  const bool down =
      height == Length{} || units.altitude[row] <= field.terrain.surface_at(units.position[row]);
  if (distance > world_units(2) || !down) return;
  units.posture[row] = Posture::parked;
  units.speed[row] = {};
  units.velocity[row] = {};
}

void land(Battlefield& field, Row row, Vec3 spot, Vec2 carried) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Vec2 offset = spot.ground - units.position[row];
  const bool plane = type.mobility == Mobility::plane;
  const Length gate = plane ? final_approach : landing_hover;
  const bool heading_in = !plane || units.speed[row] < type.speed / 2 ||
                          abs(direction_of(offset) - units.heading[row]) < lined_up;
  const bool on_final =
      units.posture[row] == Posture::landing ? within(offset, gate * 2) : within(offset, gate) && heading_in;
  if (on_final) {
    units.posture[row] = Posture::landing;
    final_descent(field, row, spot, carried);
    return;
  }
  if (units.posture[row] == Posture::landing) units.posture[row] = Posture::flying;
  if (plane) {
    fly_plane(field, row, spot.ground, type.cruise_height);
  } else {
    fly_helicopter(field, row, spot.ground, {}, type.cruise_height, carried);
  }
}

// Firm ground near its post.
std::optional<Vec2> landing_ground(const Battlefield& field, Row row) {
  constexpr std::int32_t rings = 8;
  const Vec2 post = field.state.units.post[row];
  const auto cell = field.land.cells().nearest_open(cell_at(post), rings);
  if (!cell) return std::nullopt;
  return *cell == cell_at(post) ? post : centre_of(*cell);
}

void cruise(Battlefield& field, Row row, const Intent& intent) {
  Posture& posture = field.state.units.posture[row];
  const bool plane = field.type_of(row).mobility == Mobility::plane;
  if (posture == Posture::parked && plane) posture = Posture::rolling;
  if (posture != Posture::rolling) posture = Posture::flying;
  const Length height = intent.height > Length{} ? intent.height : field.type_of(row).cruise_height;
  if (plane) {
    fly_plane(field, row, intent.place, height);
  } else {
    fly_helicopter(field, row, intent.place, intent.reach, height);
  }
}

}  // namespace

void fly(Battlefield& field, Row row, const std::optional<Intent>& intent) {
  Units& units = field.state.units;
  // With nothing left to fire it goes home first, unless it has been told just to move.
  const bool busy = intent && (!is_spent(field, row) || units.step[row].verb == Verb::move);
  const auto ground = busy ? std::nullopt : landing_ground(field, row);
  attend_to_rearming(field, row, busy, !ground);

  if (const auto host = field.find(units.host[row])) {
    if (field.airborne(row)) land(field, row, berth_of(field, row, *host), units.velocity[*host].ground);
  } else if (busy) {
    cruise(field, row, *intent);
  } else if (units.posture[row] == Posture::rolling || (!ground && field.airborne(row))) {
    cruise(field, row, Intent{units.post[row]});
  } else if (field.airborne(row)) {
    land(field, row, {*ground, field.terrain.surface_at(*ground)}, {});
  }
}

}  // namespace muster::sim
