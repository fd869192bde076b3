#include "games/frontline/c-api/reading.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/records/rounds.hpp"
#include "games/frontline/v1/records.pb.h"
#include "protocol/wire.hpp"

namespace muster::frontline::c_api {
namespace {

static_assert(MUSTER_FRONTLINE_WORLD_UNIT == records::steps_per_unit);

muster_frontline_point c_point(records::Point point) {
  return {point.x, point.z};
}

muster_frontline_point c_point(const v1::Legend::Point& point) {
  return {point.x(), point.z()};
}

muster_frontline_supply c_supply(const records::Supply& supply) {
  return {supply.stock, supply.income, supply.demand, supply.storage};
}

std::int32_t c_owner(records::Index seat, const records::Legend& legend) {
  return seat < legend.teams.size() ? static_cast<std::int32_t>(seat) : MUSTER_NONE;
}

std::int32_t longest_range(const v1::Legend& message, const v1::Legend::UnitType& type) {
  std::int32_t range = 0;
  for (const std::uint32_t weapon : type.weapons()) {
    if (std::cmp_less(weapon, message.weapons_size()))
      range = std::max(range, message.weapons(static_cast<int>(weapon)).range());
  }
  return range;
}

void add_types(Almanac& almanac, const v1::Legend& message) {
  const std::size_t count = almanac.legend.unit_types.size();
  almanac.products.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const records::Legend::UnitType& texts = almanac.legend.unit_types[index];
    const v1::Legend::UnitType& type = message.unit_types(static_cast<int>(index));
    std::vector<std::uint32_t>& products = almanac.products[index];
    products.assign(type.builds().begin(), type.builds().end());
    std::erase_if(products, [count](std::uint32_t product) { return product >= count; });
    almanac.types.push_back({.size = sizeof(muster_frontline_type),
                             .name = texts.name.c_str(),
                             .title = texts.title.c_str(),
                             .mobility = texts.mobility.c_str(),
                             .builds = products.data(),
                             .build_count = products.size(),
                             .health = type.health(),
                             .radius = type.radius(),
                             .metal = type.metal(),
                             .energy = type.energy(),
                             .sight = type.sight(),
                             .range = longest_range(message, type),
                             .commander = type.commander() ? 1 : 0,
                             .on_metal_spot = type.on_metal_spot() ? 1 : 0});
  }
}

muster_frontline_seat c_seat(records::Index index, const records::ViewState& view, const Almanac& almanac) {
  muster_frontline_seat seat{};
  seat.size = sizeof seat;
  seat.team = view.legend.teams[index];
  seat.start = almanac.starts[index];
  const records::SeatRow* const row = records::find_row(view.seats, index + 1);
  if (row == nullptr) return seat;
  seat.known = 1;
  seat.defeated = row->status == records::SeatStatus::defeated ? 1 : 0;
  seat.metal = c_supply(row->metal);
  seat.energy = c_supply(row->energy);
  seat.units_built = row->units_built;
  seat.units_alive = row->units_alive;
  seat.kills = row->kills;
  return seat;
}

muster_frontline_unit c_unit(const records::Unit& row, const records::ViewState& view) {
  const records::Duty* const known = records::find_row(view.duties, row.id);
  const records::Duty duty = known != nullptr ? *known : records::Duty{};
  return {.size = sizeof(muster_frontline_unit),
          .id = row.id,
          .type = row.type,
          .seat = c_owner(row.seat, view.legend),
          .place = c_point(row.position),
          .velocity = c_point(row.velocity),
          .altitude = row.altitude,
          .heading = row.heading,
          .health = row.health,
          .built = row.built,
          .verb = known != nullptr ? static_cast<std::int32_t>(duty.task.verb) : MUSTER_NONE,
          .goal = c_point(duty.task.goal),
          .target = duty.task.subject,
          .move_stance = static_cast<std::int32_t>(duty.move_stance),
          .fire_stance = static_cast<std::int32_t>(duty.fire_stance),
          .squad = duty.squad};
}

}  // namespace

Result<std::unique_ptr<Almanac>> Almanac::of(BytesView legend) {
  auto checked = records::read_legend(legend);
  if (!checked) return pass_on(checked);
  // For the figures that a view has no use for.
  const v1::Legend message = protocol::parse<v1::Legend>(legend).value();
  auto almanac = std::make_unique<Almanac>();
  almanac->legend = std::move(*checked);
  almanac->ticks_per_second = message.ticks_per_second();
  for (const v1::Legend::Seat& seat : message.seats()) almanac->starts.push_back(c_point(seat.start()));
  for (const v1::Legend::Point& spot : message.metal_spots()) almanac->metal_spots.push_back(c_point(spot));
  add_types(*almanac, message);
  return almanac;
}

Reading::Reading(const records::ViewState& view, const Almanac& almanac) {
  const records::Legend& legend = almanac.legend;
  const records::Match row = view.match.empty() ? records::Match{} : view.match.front();
  match = {.size = sizeof match,
           .tick = view.tick,
           .ticks_per_second = almanac.ticks_per_second,
           .decided = row.decided != 0 ? 1 : 0,
           .winner = static_cast<std::int32_t>(row.winner - 1),
           .map_size = c_point(legend.map_size)};
  for (records::Index seat = 0; seat < legend.teams.size(); ++seat)
    seats.push_back(c_seat(seat, view, almanac));
  units.reserve(view.units.size());
  for (const records::Unit& unit : view.units) units.push_back(c_unit(unit, view));
  for (const records::Contact& contact : view.contacts)
    contacts.push_back({sizeof(muster_frontline_contact), contact.id, c_point(contact.position)});
  for (const records::Wreck& wreck : view.wrecks) {
    wrecks.push_back(
        {sizeof(muster_frontline_wreck), wreck.id, wreck.type, c_point(wreck.position), wreck.metal});
  }
  for (const records::Round& round : view.rounds) {
    const records::Point3 place = records::position_at(round, view.tick, legend);
    rounds.push_back({sizeof(muster_frontline_round), legend.weapons[round.weapon].kind.c_str(),
                      c_owner(round.seat, legend), c_point(place.ground), place.y});
  }
  diplomacy.offers = view.offers;
}

bool Reading::allied(std::uint32_t seat, std::uint32_t other) const {
  if (seat >= seats.size() || other >= seats.size()) return false;
  return seats[seat].team == seats[other].team || diplomacy.allied(seats[seat].team, seats[other].team);
}

}  // namespace muster::frontline::c_api
