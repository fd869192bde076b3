#pragma once

#include <cstdint>
#include <optional>

#include "sim/battlefield.hpp"

namespace muster::sim {

void move_units(Battlefield& field);

// Where a unit wants to go this tick.
struct Intent {
  Vec2 place;
  Vec2 anchor = place;  // What to search for a way to.
  Length reach{};       // It need come no nearer.
  Length pace{};        // Zero for its top speed.
  Length height{};      // For an aircraft, above the ground. Zero for its cruising height.
};

// Units::stuck, once a unit can get no nearer.
inline constexpr std::uint16_t given_up = 60 * ticks_per_second;

// Works through the unit's steps, finishing those that are done. Nothing means staying put.
std::optional<Intent> decide(Battlefield& field, Row row);
// Whether a transport of that seat may take the unit aboard.
bool can_carry(const Battlefield& field, SeatId seat, Row passenger);
std::optional<Intent> load_passenger(Battlefield& field, Row transport);
std::optional<Intent> unload_passengers(Battlefield& field, Row transport);
void count_down(Battlefield& field, Row row);

// Each sets the unit's velocity, and leaves moving it to move_units().
// `plans_left` counts down the searches that may be made out of turn in this tick.
void drive(Battlefield& field, Row row, const std::optional<Intent>& intent, std::int32_t& plans_left);
void fly(Battlefield& field, Row row, const std::optional<Intent>& intent);
void run_trains(Battlefield& field);

// Moves a ground unit or a ship, sliding along what is in its way.
void shift(Battlefield& field, Row row, Vec2 offset);
void separate(Battlefield& field, Mobility mobility);

Length turning_radius(const UnitType& type);

// Aircraft and their pads.
// Nothing left to fire that serves its task, or called off.
bool is_spent(const Battlefield& field, Row row);
// Books, uses and gives up a berth. An aircraft is `homeless` if it has no ground to land on.
void attend_to_rearming(Battlefield& field, Row row, bool busy, bool homeless);
Vec3 berth_of(const Battlefield& field, Row aircraft, Row host);

}  // namespace muster::sim
