#pragma once

#include <optional>
#include <vector>

#include "sim/battlefield.hpp"

// Units come, change hands and go.
namespace muster::sim {

// Work is counted in steps so fine that a shortage slows it smoothly.
inline constexpr std::int32_t work_per_power_tick = 256;
constexpr std::int32_t total_work(const UnitType& type) {
  return type.build_time * ticks_per_second * work_per_power_tick;
}

// What a unit adds to a score: its metal, and a tenth of its energy.
constexpr std::int64_t value_of(const UnitType& type) {
  return (type.cost.metal + type.cost.energy / 10) / Resources::per_unit;
}

// The centre of a structure asked for at that place, if it can stand there. An extractor snaps to its spot.
// As a team sees it, a structure out of its sight is not in the way.
std::optional<Vec2> site_for(const Battlefield& field, const UnitType& type, Vec2 place,
                             std::optional<TeamId> as_seen_by = {});
// The place, or the nearest within a few cells, where such a unit can be put down.
std::optional<Vec2> room_for(Battlefield& field, const UnitType& type, Vec2 place);

// A frame with all its work to do, at a place that room_for() gave.
std::optional<Row> add_frame(Battlefield& field, SeatId seat, UnitTypeId type, Vec2 place, Angle heading);
void finish_frame(Battlefield& field, Row row);
std::optional<Row> add_unit(Battlefield& field, SeatId seat, UnitTypeId type, Vec2 near, Angle heading);
// For each of a map's groups or trains, its units. One that found no room is nobody.
using Placings = std::vector<std::vector<UnitHandle>>;
// Returns the trains. Those of a mission are left without their tasks.
Placings place_starting_units(Battlefield& field);

// By gift or capture. A commander does not, nor a car of a train, nor a unit that is aboard another.
bool can_change_hands(const Battlefield& field, Row row);
// With its passengers.
void change_hands(Battlefield& field, Row row, SeatId seat);
// It stays in its row, dead, until the end of the tick.
void destroy(Battlefield& field, Row row);
void remove_dead(Battlefield& field);

std::optional<Row> find_wreck(const State& state, WreckId id);

}  // namespace muster::sim
