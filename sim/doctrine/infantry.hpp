#pragma once

#include <cstdint>

#include "sim/battlefield.hpp"

// Soldiers with no orders, who think once a round and step from cell to cell.
namespace muster::sim {

inline constexpr Tick soldiers_round = ticks_per_second;

// A neighbour is at 0.
constexpr std::int32_t range_in_cells(Cell from, Cell to) {
  const auto apart = [](std::int32_t a, std::int32_t b) { return a > b ? a - b : b - a; };
  return apart(from.x, to.x) + apart(from.z, to.z) - 1;
}

// Half the sum, rounded down, in two bits. So 8 wraps round to sentry, and -1 to attack.
constexpr SoldierAction action_for(std::int32_t initiative, std::int32_t roll) {
  return static_cast<SoldierAction>(static_cast<std::uint32_t>(initiative + roll) >> 1U & 3U);
}

inline bool thinks_for_himself(const Battlefield& field, Row row) {
  return field.state.units.step[row].verb == Verb::idle && field.type_of(row).soldier;
}

// Rolls a new soldier's stats, and hands him his grenade.
void enlist_soldier(Battlefield& field, Row row);
void think_as_soldiers(Battlefield& field);
// Sets his velocity for this tick of the round.
void take_steps(Battlefield& field, Row row);

}  // namespace muster::sim
