#include "sim/battlefield.hpp"

#include <algorithm>
#include <utility>

namespace muster::sim {
namespace {

// Cells of 32 u for hulls that touch, of 128 u for weapons' reach, and of 512 u for the few aircraft.
constexpr unsigned crowd_cell_bits = 5;
constexpr unsigned surface_cell_bits = 7;
constexpr unsigned air_cell_bits = 9;

Raster<std::uint8_t> cells_that_are(const Terrain& terrain, Ground kind) {
  Raster<std::uint8_t> open(terrain.size());
  open.for_each_cell([&](Cell cell) { open[cell] = terrain.is(cell, kind) ? 1 : 0; });
  return open;
}

Length longer_side(const Map& map) {
  return std::max(map.size.x, map.size.z);
}

}  // namespace

Battlefield::Battlefield(Scenario given)
    : scenario(std::move(given)),
      terrain(scenario.map, scenario.rules),
      fog(scenario),
      rails(scenario.map.rails.begin(), scenario.map.rails.end()),
      roster(state),
      cast(scenario),
      structures(terrain.size()),
      land(cells_that_are(terrain, Ground::drivable)),
      sea(cells_that_are(terrain, Ground::sailable)),
      viewsheds(terrain),
      contacts(scenario),
      radar(terrain),
      crowd(crowd_cell_bits, longer_side(scenario.map)),
      surface_targets(surface_cell_bits, longer_side(scenario.map)),
      air_targets(air_cell_bits, longer_side(scenario.map)) {
  for (const UnitType& type : rules().unit_types) {
    for (std::size_t set = 0; set < role_sets; ++set) {
      armaments.emplace_back(rules(), type,
                             ForbiddenRoles{(set & index_of(Trait::forbid_ground)) != 0,
                                            (set & index_of(Trait::forbid_air)) != 0});
    }
  }
}

void Battlefield::adopt_state() {
  roster = Roster(state);
  cast.recall(scenario, state.mission);
  events.clear();
  contacts.rebuild(*this);
  update_hostility();
  structures.for_each_cell([this](Cell cell) {
    if (structures[cell] != UnitHandle{}) occupy({cell, 1}, {});
  });
  for (Row row = 0; row < state.units.size(); ++row) {
    if (type_of(row).is_structure()) occupy(footprint_of(row), state.units.handle[row]);
  }
}

void Battlefield::update_hostility() {
  const Column<TeamSet>& offered = state.teams.alliances_offered;
  hostility = {};
  surveyed.reset();
  for (const TeamId team : fog.teams()) {
    for (const TeamId other : fog.teams()) {
      const bool allied = offered[index_of(team)].has(other) && offered[index_of(other)].has(team);
      if (other != team && !allied) hostility[index_of(team)].add(other);
    }
  }
}

const Territory& Battlefield::territory() {
  if (surveyed) return *surveyed;
  std::vector<Claim> claims;
  for (Row row = 0; row < state.units.size(); ++row) {
    if (type_of(row).is_structure() && active(row) && team_of(row) != TeamId::neutral)
      claims.push_back({sector_at(state.units.position[row]), team_of(row)});
  }
  return surveyed.emplace(scenario, claims, hostility);
}

Event& Battlefield::announce(Event::Kind kind, Row row) {
  const Units& units = state.units;
  return events.emplace_back(Event{.kind = kind,
                                   .seat = units.seat[row],
                                   .unit = units.handle[row],
                                   .place = centre_of_hull(row),
                                   .type = units.type[row]});
}

void Battlefield::occupy(Footprint footprint, UnitHandle structure) {
  const bool vacant = structure == UnitHandle{};
  footprint.for_each([&](Cell cell) {
    structures[cell] = structure;
    land.set_open(cell, vacant && terrain.is(cell, Ground::drivable));
    sea.set_open(cell, vacant && terrain.is(cell, Ground::sailable));
  });
}

}  // namespace muster::sim
