#include "games/frontline/records/legend.hpp"

#include <algorithm>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/measures.hpp"
#include "games/frontline/records/mission_legend.hpp"
#include "games/frontline/v1/records.pb.h"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline::records {
namespace {

using Kind = protocol::Viewpoint::Kind;

static_assert(static_cast<int>(Kind::team) == v1::Legend::VIEWPOINT_TEAM &&
              static_cast<int>(Kind::rounds) == v1::Legend::VIEWPOINT_ROUNDS);

std::string text(std::string_view given) {
  return printable(given, max_text_bytes);
}

void write(v1::Legend::Point& out, sim::Vec2 place) {
  out.set_x(steps_of(place.x));
  out.set_z(steps_of(place.z));
}

void write(v1::Legend::UnitType& out, const sim::UnitType& type) {
  constexpr sim::Length patch = sim::sector_size / sim::radar_patches_per_sector;
  out.set_name(text(type.name));
  out.set_title(text(type.title));
  out.set_mobility(text(sim::mobility_names[index_of(type.mobility)]));
  for (const std::string& category : type.categories) out.add_categories(text(category));
  out.set_health(type.health);
  out.set_radius(steps_of(type.radius));
  out.set_height(steps_of(type.height));
  out.set_metal(whole(type.cost.metal));
  out.set_energy(whole(type.cost.energy));
  out.set_build_time(type.build_time);
  out.set_build_power(type.build_power);
  out.set_sight(steps_of(type.sight));
  if (type.radar.patches > 0) out.set_radar_reach(steps_of(patch * type.radar.patches + patch / 2));
  out.set_radar_floor(steps_of(type.radar.floor));
  for (const sim::WeaponId weapon : type.weapons) {
    if (weapon != sim::WeaponId::none) out.add_weapons(number_of(weapon));
  }
  for (const sim::UnitTypeId product : type.builds) out.add_builds(number_of(product));
  out.set_passengers(type.passengers);
  out.set_commander(type.commander);
  out.set_captures(type.captures);
  out.set_floats(type.floats);
  out.set_on_metal_spot(type.on_metal_spot);
}

void write(v1::Legend::Weapon& out, const sim::Weapon& weapon, sim::Length gravity) {
  out.set_name(text(weapon.name));
  out.set_kind(text(sim::round_kind_names[index_of(weapon.kind)]));
  out.set_guidance(text(sim::guidance_names[index_of(weapon.guidance)]));
  out.set_range(steps_of(weapon.range));
  out.set_splash(steps_of(weapon.splash));
  out.set_damage(weapon.damage);
  out.set_salvo(weapon.salvo);
  if (weapon.kind == sim::RoundKind::ballistic) out.set_gravity(gravity.raw);
}

v1::Legend message_of(const sim::Scenario& scenario, protocol::Viewpoint viewpoint) {
  v1::Legend out;
  out.set_viewpoint(static_cast<v1::Legend::Viewpoint>(viewpoint.kind));
  if (viewpoint.kind == Kind::team) out.set_team(viewpoint.team);
  out.set_ticks_per_second(sim::ticks_per_second);
  write(*out.mutable_map_size(), scenario.map.size);
  out.set_fog_cell(steps_of(sim::sight_cell_size));
  for (const sim::SeatSetup& seat : scenario.seats) {
    v1::Legend::Seat& written = *out.add_seats();
    written.set_team(number_of(seat.team));
    write(*written.mutable_start(), scenario.map.starts[seat.start].position);
  }
  for (const sim::UnitType& type : scenario.rules.unit_types) write(*out.add_unit_types(), type);
  for (const sim::Weapon& weapon : scenario.rules.weapons)
    write(*out.add_weapons(), weapon, scenario.rules.gravity);
  for (const sim::Vec2 spot : scenario.map.metal_spots) write(*out.add_metal_spots(), spot);
  if (scenario.mission) write_mission(out, scenario, viewpoint);
  return out;
}

Legend legend_from(const v1::Legend& message) {
  Legend legend;
  legend.viewpoint = {static_cast<Kind>(message.viewpoint()), message.team()};
  legend.map_size = {message.map_size().x(), message.map_size().z()};
  legend.fog_cell = message.fog_cell();
  for (const auto& seat : message.seats()) legend.teams.push_back(seat.team());
  for (const auto& type : message.unit_types()) {
    legend.unit_types.push_back({text(type.name()), text(type.title()), text(type.mobility()), type.health(),
                                 type.metal(), type.energy()});
  }
  for (const auto& weapon : message.weapons())
    legend.weapons.push_back({text(weapon.name()), text(weapon.kind()), weapon.gravity()});
  legend.objectives = static_cast<std::uint32_t>(message.mission().objectives_size());
  legend.members = static_cast<std::uint32_t>(message.mission().members_size());
  legend.transmissions = static_cast<std::uint32_t>(message.mission().transmissions_size());
  return legend;
}

bool is_extent(std::int32_t length) {
  return length > 0 && length <= max_coordinate;
}

}  // namespace

Bytes write_legend(const sim::Scenario& scenario, protocol::Viewpoint viewpoint) {
  return message_of(scenario, viewpoint).SerializeAsString();
}

Legend legend_of(const sim::Scenario& scenario, protocol::Viewpoint viewpoint) {
  return legend_from(message_of(scenario, viewpoint));
}

bool is_legend_for(const Legend& legend, const sim::Scenario& scenario) {
  return legend.unit_types.size() == scenario.rules.unit_types.size() &&
         legend.teams.size() == scenario.seats.size() && legend.map_size == point_of(scenario.map.size);
}

Result<Legend> read_legend(BytesView bytes) {
  if (bytes.size() > max_legend_bytes) return fail("the legend is over {} bytes", max_legend_bytes);
  const auto message = protocol::parse<v1::Legend>(bytes);
  if (!message) return fail("the legend cannot be read");
  if (static_cast<std::size_t>(message->seats_size()) > max_legend_seats ||
      static_cast<std::size_t>(std::max(message->unit_types_size(), message->weapons_size())) >
          max_legend_entries) {
    return fail("the legend has too many seats, unit types or weapons");
  }
  if (!is_extent(message->map_size().x()) || !is_extent(message->map_size().z()) ||
      !is_extent(message->fog_cell()))
    return fail("the legend's map has no possible size");
  return legend_from(*message);
}

}  // namespace muster::frontline::records
