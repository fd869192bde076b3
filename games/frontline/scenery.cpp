#include "games/frontline/scenery.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "games/frontline/records/measures.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/v1/scenery.pb.h"
#include "sim/ground/terrain.hpp"

namespace muster::frontline {
namespace {

float scenery_length(sim::Length length) {
  return static_cast<float>(length.raw) / sim::Length::per_unit;
}

float scenery_rate(std::int64_t amount_a_tick) {
  return static_cast<float>(amount_a_tick * sim::ticks_per_second) / sim::Resources::per_unit;
}

void describe(v1::Scenery::Point& out, sim::Vec2 place) {
  out.set_x(scenery_length(place.x));
  out.set_z(scenery_length(place.z));
}

void describe(v1::Scenery::Line& out, const sim::Line& line) {
  for (const sim::Vec2 place : line) describe(*out.add_points(), place);
}

void describe(v1::Scenery::Weapon& out, const sim::Weapon& weapon) {
  out.set_name(weapon.name);
  out.set_kind(std::string(sim::round_kind_names[index_of(weapon.kind)]));
  out.set_range(scenery_length(weapon.range));
  out.set_splash(scenery_length(weapon.splash));
  out.set_damage(static_cast<std::uint32_t>(weapon.damage));
  out.set_hits_ground(weapon.hits_ground);
  out.set_hits_air(weapon.hits_air);
}

void describe(v1::Scenery::UnitType& out, const sim::UnitType& type) {
  out.set_name(type.name);
  out.set_mobility(std::string(sim::mobility_names[index_of(type.mobility)]));
  for (const std::string& category : type.categories) out.add_categories(category);
  out.set_radius(scenery_length(type.radius));
  out.set_footprint(static_cast<std::uint32_t>(type.footprint));
  out.set_health(static_cast<std::uint32_t>(type.health));
  out.set_metal(static_cast<std::uint32_t>(records::whole(type.cost.metal)));
  out.set_energy(static_cast<std::uint32_t>(records::whole(type.cost.energy)));
  out.set_speed(scenery_length(type.speed) * sim::ticks_per_second);
  out.set_sight(scenery_length(type.sight));
  for (const sim::UnitTypeId product : type.builds) out.add_builds(records::number_of(product));
  for (const sim::WeaponId weapon : type.weapons) {
    if (weapon != sim::WeaponId::none) out.add_weapons(records::number_of(weapon));
  }
  if (type.grenade != sim::WeaponId::none) out.add_weapons(records::number_of(type.grenade));
  out.set_commander(type.commander);
  out.set_floats(type.floats);
  out.set_on_metal_spot(type.on_metal_spot);
  out.set_captures(type.captures);
  out.set_passengers(static_cast<std::uint32_t>(type.passengers));
  out.set_radar_patches(static_cast<std::uint32_t>(type.radar.patches));
  out.set_radar_floor(scenery_length(type.radar.floor));
  out.set_metal_income(scenery_rate(type.production.metal));
  out.set_energy_income(scenery_rate(type.production.energy - type.energy_use));
}

void describe(v1::Scenery& out, const sim::Terrain& terrain) {
  // In the order of their bits.
  constexpr std::array kinds{sim::Ground::drivable, sim::Ground::sailable, sim::Ground::road,
                             sim::Ground::rail};
  const sim::Cell size = terrain.size();
  out.set_cells_x(static_cast<std::uint32_t>(size.x));
  out.set_cells_z(static_cast<std::uint32_t>(size.z));
  for (sim::Cell cell; cell.z <= size.z; ++cell.z) {
    for (cell.x = 0; cell.x <= size.x; ++cell.x) {
      // Downwards, so that a corner is under water here exactly if it is in the simulation.
      const float height = std::floor(scenery_length(terrain.height_at(sim::corner_of(cell))));
      append_little_endian(*out.mutable_heights(), static_cast<std::uint16_t>(static_cast<int>(height)));
      if (cell.x == size.x || cell.z == size.z) continue;
      unsigned bits = 0;
      for (std::size_t bit = 0; bit < kinds.size(); ++bit)
        bits |= terrain.is(cell, kinds[bit]) ? 1U << bit : 0;
      out.mutable_ground()->push_back(static_cast<char>(bits));
    }
  }
}

}  // namespace

Result<Bytes> scenery_of(const muster::v1::Launch& launch) {
  const auto scenario = scenario_of(launch);
  if (!scenario) return pass_on(scenario);
  const sim::Map& map = scenario->map;
  const sim::Rules& rules = scenario->rules;
  v1::Scenery out;
  describe(out, sim::Terrain(map, rules));
  out.set_weather(std::string(sim::weather_names[index_of(map.weather)]));
  if (const std::optional<sim::Mission>& mission = scenario->mission) {
    out.set_terrain(std::string(sim::climate_names[index_of(mission->climate)]));
    out.set_time_of_day(std::string(sim::time_of_day_names[index_of(mission->time_of_day)]));
  }
  for (const sim::Line& road : map.roads) describe(*out.add_roads(), road);
  for (const sim::Line& rail : map.rails) describe(*out.add_rails(), rail);
  for (const sim::Vec2 spot : map.metal_spots) describe(*out.add_metal_spots(), spot);
  for (const sim::SeatSetup& seat : scenario->seats)
    describe(*out.add_starts(), map.starts[seat.start].position);

  for (const sim::UnitType& type : rules.unit_types) describe(*out.add_unit_types(), type);
  for (const sim::Weapon& weapon : rules.weapons) describe(*out.add_weapons(), weapon);
  return out.SerializeAsString();
}

}  // namespace muster::frontline
