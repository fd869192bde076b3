#include <algorithm>

#include "sim/movement/movement.hpp"

namespace muster::sim {
namespace {

// How far the locomotive goes along its rail in this tick. `least` leaves room for the cars behind it.
Length run_locomotive(Battlefield& field, Row car, Row row, Length least) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const Rail& rail = field.rails[field.state.cars.rail[car]];
  const Length along = field.state.cars.along[car];
  const auto intent = decide(field, row);
  Length& speed = units.speed[row];

  Length to_go{};
  if (intent && !within(intent->place - units.position[row], intent->reach)) {
    to_go = std::clamp(rail.nearest_to(intent->place), least, rail.total()) - along;
    if (abs(to_go) <= type.radius / 4) units.stuck[row] = given_up;
  }
  // No faster than it can brake from, in the distance that is left.
  const Length limit = std::min({type.speed, root(abs(to_go) * type.acceleration), abs(to_go)});
  speed = approach(speed, to_go < Length{} ? -limit : limit, type.acceleration);
  const Length run = std::clamp(along + speed, least, rail.total()) - along;
  if (run != speed) speed = {};
  return run;
}

void place_car(Battlefield& field, Row car, Row row, Length run) {
  Units& units = field.state.units;
  Cars& cars = field.state.cars;
  const Rail& rail = field.rails[cars.rail[car]];
  cars.along[car] = std::clamp(cars.along[car] + run, Length{}, rail.total());
  const Rail::Point point = rail.at(cars.along[car]);
  units.velocity[row] = {limited(point.place - units.position[row], max_air_speed), {}};
  units.position[row] = point.place;
  units.altitude[row] = field.terrain.footing_at(point.place);
  units.heading[row] = point.heading;
}

}  // namespace

void run_trains(Battlefield& field) {
  const Cars& cars = field.state.cars;
  Length run{};
  for (Row car = 0; car < cars.size(); ++car) {
    const auto row = field.find(cars.unit[car]);
    // The first car that is destroyed stops all those behind it.
    if (!row) {
      run = {};
      continue;
    }
    if (cars.behind[car] == Length{}) {
      const Length total = field.rails[cars.rail[car]].total();
      Length train{};
      for (Row next = car + 1;
           next < cars.size() && cars.behind[next] != Length{} && field.find(cars.unit[next]); ++next) {
        train = std::min(train + cars.behind[next], total);
      }
      run = run_locomotive(field, car, *row, std::min(train, cars.along[car]));
    } else {
      decide(field, *row);
    }
    place_car(field, car, *row, run);
  }
}

}  // namespace muster::sim
