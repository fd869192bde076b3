#include "sim/lifecycle.hpp"

#include <algorithm>

#include "sim/doctrine/infantry.hpp"
#include "sim/doctrine/routes.hpp"
#include "sim/movement/formation.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"
#include "sim/streams.hpp"

namespace muster::sim {
namespace {

constexpr Length snap_distance = world_units(64);
constexpr std::int32_t room_search_rings = 12;

bool is_vacant(const Battlefield& field, Cell cell, std::optional<TeamId> as_seen_by) {
  const auto structure = field.find(field.structures[cell]);
  return !structure ||
         (as_seen_by && field.team_of(*structure) != *as_seen_by && !sees(field, *as_seen_by, *structure));
}

bool can_build_on(const Battlefield& field, const UnitType& type, Cell cell,
                  std::optional<TeamId> as_seen_by) {
  const Terrain& terrain = field.terrain;
  return terrain.is(cell, type.floats ? Ground::sailable : Ground::drivable) &&
         !terrain.is(cell, Ground::road) && !terrain.is(cell, Ground::rail) &&
         is_vacant(field, cell, as_seen_by);
}

void place_train(Battlefield& field, SeatId seat, const Train& train, std::vector<UnitHandle>& handles) {
  const Rail& rail = field.rails[train.rail];
  std::vector<Length> behind(train.cars.size());
  Length along{};
  for (std::size_t car = 1; car < behind.size(); ++car) {
    behind[car] =
        field.rules()[train.cars[car - 1]].radius + field.rules()[train.cars[car]].radius + coupling_gap;
    along += behind[car];
  }
  Cars& cars = field.state.cars;
  std::vector<Row> placed;
  for (std::size_t car = 0; car < behind.size(); ++car) {
    along -= behind[car];
    const Rail::Point point = rail.at(std::min(along, rail.total()));
    const auto unit = add_unit(field, seat, train.cars[car], point.place, point.heading);
    if (!unit) break;
    placed.push_back(*unit);
    const Row row = add_row(cars);
    cars.unit[row] = handles[car] = field.state.units.handle[*unit];
    cars.rail[row] = train.rail;
    cars.along[row] = std::min(along, rail.total());
    cars.behind[row] = behind[car];
  }
  if (!field.scenario.mission) brief(field, placed, train.task);
}

void leave_wreck(Battlefield& field, Row dead) {
  const Units& units = field.state.units;
  Wrecks& wrecks = field.state.wrecks;
  const std::int64_t metal = field.type_of(dead).cost.metal * field.rules().wreck_percent / 100;
  const bool on_land = field.terrain.is(cell_at(units.position[dead]), Ground::drivable);
  if (metal == 0 || !on_land || !field.active(dead) || wrecks.size() == max_wrecks) return;
  const Row row = add_row(wrecks);
  WreckId& last = field.state.globals.last_wreck;
  wrecks.id[row] = last = WreckId{static_cast<std::uint32_t>(last) + 1};
  wrecks.type[row] = units.type[dead];
  wrecks.position[row] = units.position[dead];
  wrecks.metal[row] = metal;
  wrecks.gone_at[row] = field.tick() + field.rules().wreck_life;
}

// Keeps the rest in order of id.
void clear_wrecks(Battlefield& field) {
  Wrecks& wrecks = field.state.wrecks;
  Row kept = 0;
  for (Row row = 0; row < wrecks.size(); ++row) {
    if (wrecks.metal[row] == 0 || field.tick() >= wrecks.gone_at[row]) continue;
    if (kept != row) columns(wrecks, [&](std::string_view, auto& column) { column[kept] = column[row]; });
    ++kept;
  }
  set_rows(wrecks, kept);
}

// The unit, those inside it or on its deck or pad, and the passengers of those.
std::vector<Row> with_all_aboard(const Battlefield& field, Row unit) {
  const Units& units = field.state.units;
  std::vector<Row> found{unit};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Row host = found[next];
    if (field.type_of(host).passengers == 0 && field.type_of(host).berths == 0) continue;
    for (Row row = 0; row < units.size(); ++row) {
      if (units.host[row] == units.handle[host] && !field.airborne(row)) found.push_back(row);
    }
  }
  return found;
}

void mark_dead(Battlefield& field, Row row) {
  if (field.state.units.health[row] == 0) return;
  field.state.units.health[row] = 0;
  --field.state.seats.units_alive[index_of(field.state.units.seat[row])];
}

void reassign(Battlefield& field, Row row, SeatId seat) {
  Units& units = field.state.units;
  clear_steps(field, row);
  field.contacts.strike_off(field, row);
  if (field.type_of(row).is_structure()) field.surveyed.reset();
  --field.state.seats.units_alive[index_of(units.seat[row])];
  ++field.state.seats.units_alive[index_of(seat)];
  units.seat[row] = seat;
  units.squad[row] = 0;
  units.target[row] = {};
}

}  // namespace

std::optional<Vec2> site_for(const Battlefield& field, const UnitType& type, Vec2 place,
                             std::optional<TeamId> as_seen_by) {
  if (!type.is_structure() || !field.scenario.map.contains(place)) return std::nullopt;
  if (type.on_metal_spot) {
    const std::vector<Vec2>& spots = field.scenario.map.metal_spots;
    const auto spot =
        std::ranges::min_element(spots, {}, [place](Vec2 other) { return squared(other - place); });
    if (spot == spots.end() || !within(*spot - place, snap_distance)) return std::nullopt;
    place = *spot;
  }
  const Footprint footprint = Footprint::nearest(place, type.footprint);
  bool clear = true;
  footprint.for_each([&](Cell cell) { clear = clear && can_build_on(field, type, cell, as_seen_by); });
  return clear ? std::optional(footprint.centre()) : std::nullopt;
}

std::optional<Vec2> room_for(Battlefield& field, const UnitType& type, Vec2 place) {
  place = field.scenario.map.nearest_inside(place);
  if (type.is_structure()) return site_for(field, type, place);
  if (type.is_aircraft() || type.mobility == Mobility::train) return place;
  const auto cell = field.navigator(type.mobility).cells().nearest_open(cell_at(place), room_search_rings);
  if (!cell) return std::nullopt;
  return *cell == cell_at(place) ? place : centre_of(*cell);
}

std::optional<Row> add_frame(Battlefield& field, SeatId seat, UnitTypeId type_id, Vec2 place, Angle heading) {
  const auto added = field.roster.add(field.state);
  if (!added) return std::nullopt;
  const Row row = *added;
  const UnitType& type = field.rules()[type_id];
  Units& units = field.state.units;
  units.type[row] = type_id;
  units.seat[row] = seat;
  units.health[row] = 1;
  units.work_left[row] = total_work(type);
  units.random[row] = unit_stream(field.scenario.seed, units.handle[row]);
  units.serial[row] = ++field.state.globals.units_placed;
  units.position[row] = units.post[row] = place;
  const bool afloat = type.floats || type.mobility == Mobility::ship;
  units.altitude[row] = afloat ? Length{} : field.terrain.footing_at(place);
  units.heading[row] = heading;
  units.posture[row] = type.is_aircraft() ? Posture::parked : Posture::surface;
  units.move_stance[row] = MoveStance::manoeuvre;
  units.fire_stance[row] = FireStance::at_will;
  units.ammunition[row] = field.armament_of(row).magazines;
  if (type.soldier) enlist_soldier(field, row);
  ++field.state.seats.units_alive[index_of(seat)];
  if (type.is_structure()) field.occupy(field.footprint_of(row), units.handle[row]);
  return row;
}

void finish_frame(Battlefield& field, Row row) {
  Seats& seats = field.state.seats;
  const std::size_t seat = index_of(field.state.units.seat[row]);
  field.state.units.work_left[row] = 0;
  ++seats.units_built[seat];
  if (field.type_of(row).is_structure()) field.surveyed.reset();
  field.announce(Event::Kind::finished, row);
  if (field.type_of(row).commander && seats.status[seat] == SeatStatus::playing) {
    seats.status[seat] = SeatStatus::led_by_commander;
  }
}

std::optional<Row> add_unit(Battlefield& field, SeatId seat, UnitTypeId type, Vec2 near, Angle heading) {
  const auto place = room_for(field, field.rules()[type], near);
  const auto row = place ? add_frame(field, seat, type, *place, heading) : std::nullopt;
  if (row) {
    field.state.units.health[*row] = field.rules()[type].health;
    finish_frame(field, *row);
  }
  return row;
}

Placings place_starting_units(Battlefield& field) {
  const Map& map = field.scenario.map;
  Placings trains;
  for (const Train& train : map.trains) trains.emplace_back(train.cars.size());
  for (std::size_t index = 0; index < field.scenario.seats.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    const std::uint32_t start_number = field.scenario.seats[index].start;
    const Start& start = map.starts[start_number];
    for (const Block& block : map.army) {
      for (std::int32_t n = 0; n < block.count; ++n) {
        add_unit(field, seat, block.type, place_in_block(start, block, n), start.facing);
      }
    }
    for (std::size_t train = 0; train < trains.size(); ++train) {
      if (map.trains[train].start == start_number) place_train(field, seat, map.trains[train], trains[train]);
    }
  }
  for (const NeutralUnit& unit : map.neutrals)
    add_unit(field, field.scenario.neutral_seat(), unit.type, unit.position, {});
  return trains;
}

bool can_change_hands(const Battlefield& field, Row row) {
  const UnitType& type = field.type_of(row);
  return !type.commander && type.mobility != Mobility::train && field.on_war_map(row) &&
         !field.is(row, Trait::shielded);
}

void change_hands(Battlefield& field, Row row, SeatId seat) {
  for (const Row each : with_all_aboard(field, row)) reassign(field, each, seat);
}

void destroy(Battlefield& field, Row row) {
  for (const Row each : with_all_aboard(field, row)) mark_dead(field, each);
}

void remove_dead(Battlefield& field) {
  for (Row row = field.state.units.size(); row-- > 0;) {
    if (field.state.units.health[row] > 0) continue;
    if (field.type_of(row).is_structure()) {
      field.occupy(field.footprint_of(row), {});
      field.surveyed.reset();
    }
    const bool carried = field.state.units.posture[row] == Posture::carried;
    field.announce(carried ? Event::Kind::passenger_death : Event::Kind::death, row);
    leave_wreck(field, row);
    pass_on_the_lead(field, row);
    clear_steps(field, row);
    field.contacts.strike_off(field, row);
    field.roster.remove(field.state, row);
  }
  if (field.tick() % ticks_per_second == 0) clear_wrecks(field);
}

std::optional<Row> find_wreck(const State& state, WreckId id) {
  const auto found = std::ranges::lower_bound(state.wrecks.id, id);
  const auto row = static_cast<Row>(found - state.wrecks.id.begin());
  if (row == state.wrecks.size() || *found != id || state.wrecks.metal[row] == 0) return std::nullopt;
  return row;
}

}  // namespace muster::sim
