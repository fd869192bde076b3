#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/combat/armament.hpp"
#include "sim/event.hpp"
#include "sim/ground/navigator.hpp"
#include "sim/ground/rail.hpp"
#include "sim/ground/terrain.hpp"
#include "sim/mission/cast.hpp"
#include "sim/neighbour_grid.hpp"
#include "sim/scenario.hpp"
#include "sim/sight/fog_layout.hpp"
#include "sim/sight/radar.hpp"
#include "sim/sight/viewsheds.hpp"
#include "sim/state.hpp"
#include "sim/state/roster.hpp"
#include "sim/war_map/contacts.hpp"
#include "sim/war_map/territory.hpp"

namespace muster::sim {

// Who launched a round. The unit may be dead by now.
struct Shooter {
  SeatId seat{};
  UnitHandle unit;
};

struct Hit {
  Row victim = 0;
  Shooter shooter;
  std::int32_t damage = 0;
};

// The inside of a World, which the systems work on.
struct Battlefield {
  // Each mix of Trait::forbid_ground and Trait::forbid_air, which are the lowest bits.
  static constexpr std::size_t role_sets = 4;

  explicit Battlefield(Scenario given);

  // Rebuilds what follows from the state, after a new one has been put in.
  void adopt_state();
  void update_hostility();
  // Closes or reopens the cells under a structure. Nobody stands there if the handle is empty.
  void occupy(Footprint footprint, UnitHandle structure);
  const Territory& territory();
  // An event about a unit, for its seat.
  Event& announce(Event::Kind kind, Row row);

  const Rules& rules() const { return scenario.rules; }
  // Only if there is one.
  const Mission& mission() const { return *scenario.mission; }
  Tick tick() const { return state.globals.tick; }
  TeamSet enemies_of(TeamId team) const { return hostility[index_of(team)]; }
  Navigator& navigator(Mobility mobility) { return mobility == Mobility::ship ? sea : land; }

  std::optional<Row> find(UnitHandle handle) const { return roster.find(state, handle); }
  const UnitType& type_of(Row row) const { return scenario.rules[state.units.type[row]]; }
  const Armament& armament_of(Row row) const {
    const std::size_t forbidden = cast.size() == 0 ? 0 : cast.traits_of(state.units.handle[row]) % role_sets;
    return armaments[index_of(state.units.type[row]) * role_sets + forbidden];
  }
  bool is(Row row, Trait trait) const {
    return (cast.traits_of(state.units.handle[row]) & static_cast<std::uint8_t>(trait)) != 0;
  }
  TeamId team_of(Row row) const { return scenario.team_of(state.units.seat[row]); }
  bool hostile(Row a, Row b) const { return enemies_of(team_of(a)).has(team_of(b)); }
  Footprint footprint_of(Row row) const {
    return Footprint::nearest(state.units.position[row], type_of(row).footprint);
  }
  Vec3 centre_of_hull(Row row) const {
    return {state.units.position[row], state.units.altitude[row] + type_of(row).height / 2};
  }

  // Finished, and not a passenger.
  bool active(Row row) const {
    return state.units.work_left[row] == 0 && state.units.posture[row] != Posture::carried;
  }
  bool airborne(Row row) const {
    return state.units.posture[row] == Posture::flying || state.units.posture[row] == Posture::landing;
  }
  bool on_road(Row row) const { return terrain.is(cell_at(state.units.position[row]), Ground::road); }
  // Passengers, and aircraft on a deck or a pad, can be neither found nor hit.
  bool on_war_map(Row row) const { return state.units.host[row] == UnitHandle{} || airborne(row); }
  TaskKind task_of(Row row) const { return state.units.step[row].task; }
  // True on one tick in so many, staggered by slot.
  bool its_turn(Row row, Tick interval) const {
    return (tick() + state.units.handle[row].slot()) % interval == 0;
  }

  bool has(Row row, Flag flag) const {
    return (state.units.flags[row] & static_cast<std::uint8_t>(flag)) != 0;
  }
  void set(Row row, Flag flag, bool on = true) {
    const auto bit = static_cast<std::uint8_t>(flag);
    state.units.flags[row] =
        static_cast<std::uint8_t>(on ? state.units.flags[row] | bit : state.units.flags[row] & ~bit);
  }

  // Fills a grid with the units that pass the test.
  void index_units(NeighbourGrid& grid, auto wanted) {
    grid_members.clear();
    for (Row row = 0; row < state.units.size(); ++row) {
      if (wanted(row)) grid_members.push_back({state.units.position[row], row, team_of(row)});
    }
    grid.rebuild(grid_members);
  }

  Scenario scenario;
  State state;

  // These follow from the scenario.
  Terrain terrain;
  FogLayout fog;
  std::vector<Rail> rails;
  std::vector<Armament> armaments;  // For each type, one for each set of forbidden roles.

  // These follow from the state, and so are in no snapshot.
  Roster roster;
  Cast cast;
  Hostility hostility{};
  Raster<UnitHandle> structures;
  Navigator land;
  Navigator sea;
  Viewsheds viewsheds;
  ContactLists contacts;
  std::optional<Territory> surveyed;  // Reset by any change of structures or alliances.

  // These last no longer than a tick.
  RadarCoverage radar;
  NeighbourGrid crowd;
  NeighbourGrid surface_targets;
  NeighbourGrid air_targets;
  Length largest_target{};
  std::vector<NeighbourGrid::Member> grid_members;
  std::optional<std::vector<Row>> recon;  // The units that report to artillery, once any has asked.
  std::vector<Hit> hits;
  std::vector<Event> events;
};

}  // namespace muster::sim
