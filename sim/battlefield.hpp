#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/neighbour_grid.hpp"
#include "sim/order.hpp"
#include "sim/scenario.hpp"
#include "sim/state.hpp"
#include "sim/state/roster.hpp"

// The inside of a World, and the systems that work on it.
namespace muster::sim {

struct Hit {
  Row victim = 0;
  SeatId attacker{};
  std::int32_t damage = 0;
};

struct Battlefield {
  Scenario scenario;
  State state;

  // The rest follows from those two, or lasts less than a tick, and so is in no snapshot.
  Roster roster{state};
  Length largest_radius{};
  // Cells of 32 u for hulls that touch, and of 128 u for weapons' reach.
  NeighbourGrid fine_grid{5};
  NeighbourGrid coarse_grid{7};
  std::vector<NeighbourGrid::Member> grid_members{};
  std::vector<Vec2> pushes{};
  std::vector<Hit> hits{};

  std::optional<Row> find(UnitHandle handle) const { return roster.find(state, handle); }
  const UnitType& type_of(Row row) const { return scenario.rules[state.units.type[row]]; }
  TeamId team_of(Row row) const { return scenario.team_of(state.units.seat[row]); }

  void index_units(NeighbourGrid& grid) {
    grid_members.resize(state.units.size());
    for (Row row = 0; row < state.units.size(); ++row) {
      grid_members[row] = {state.units.position[row], row, team_of(row)};
    }
    grid.rebuild(grid_members);
  }
};

// In the order of a tick.
std::optional<Refusal> obey(Battlefield& field, const Order& order);
void drive_units(Battlefield& field);
void separate_units(Battlefield& field);
void fight(Battlefield& field);
void fly_rounds(Battlefield& field);
void apply_hits(Battlefield& field);
void judge_victory(Battlefield& field);
void remove_dead(Battlefield& field);

// Aims a ballistic round so that it lands on the place after that many ticks.
void launch_round(Battlefield& field, Row shooter, Vec2 place, std::int32_t flight_ticks);

}  // namespace muster::sim
