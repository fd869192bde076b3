#pragma once

#include <cstdint>
#include <optional>

#include "sim/battlefield.hpp"

namespace muster::sim {

// Mobile units, then armed structures, then battle cells: each keeps or finds a target, and fires if the gate
// is open.
void fight(Battlefield& field);
void fly_rounds(Battlefield& field);
void apply_hits(Battlefield& field);

// What a unit shoots at: a unit, or the ground.
struct Mark {
  Vec3 place;
  Vec3 velocity{};
  std::optional<Row> unit{};
  bool airborne = false;
  bool exact = false;  // The shooter has settled where the round goes, so the weapon adds no scatter.
};

Mark mark_of(const Battlefield& field, Row unit);
// Its target, or the place that it was told to shell.
std::optional<Mark> current_mark(const Battlefield& field, Row row);
// Whether it has a loaded weapon for the mark from where it stands.
bool in_firing_position(const Battlefield& field, Row row, const Mark& mark);

// An enemy on the war map, for which it has rounds.
bool is_fair_game(const Battlefield& field, Row row, Row target);
void review_target(Battlefield& field, Row row);
void turn_on_attacker(Battlefield& field, Row victim, UnitHandle attacker);

Forces forces_of(const Battlefield& field, Row row);
void fire_if_able(Battlefield& field, Row row, const Mark& mark);
// Without the fire gate. Land may still block the shot.
void fire_weapon(Battlefield& field, Row row, Slot slot, const Mark& mark);
Vec3 muzzle_of(const Battlefield& field, Row row);
// False if there are too many such rounds in flight already.
bool launch(Battlefield& field, Row shooter, WeaponId weapon, const Mark& mark);
bool launch_missile(Battlefield& field, Row shooter, WeaponId weapon, const Mark& mark);
void fly_missiles(Battlefield& field);
// Whether some unit of the team has a laser on the target.
bool is_designated(const Battlefield& field, TeamId team, Row target);

// The ground, or a structure of the shooter's enemies.
struct Obstacle {
  Vec3 place;
  std::optional<Row> structure{};
};
// Looked for once a cell along the run, so that a fast round cannot pass through a wall.
std::optional<Obstacle> first_obstacle(const Battlefield& field, SeatId shooter, Vec3 from, Vec3 run);

struct Round {
  RoundId id{};
  WeaponId weapon{};
  Shooter shooter;
};
// Of a row of the projectiles, the shells or the missiles.
Round round_at(const auto& table, Row row) {
  return {table.id[row], table.weapon[row], {table.seat[row], table.launcher[row]}};
}
// Counts a launch, and gives the round its id.
Round begin_flight(Battlefield& field, Row shooter, WeaponId weapon, Vec3 velocity);

struct Detonation {
  Round round;
  Vec3 place;
  std::optional<Row> struck{};  // Takes the whole damage, wherever its hull is.
  std::int32_t count = 1;
};
void detonate(Battlefield& field, const Detonation& detonation);
void fizzle(Battlefield& field, const Round& round, Vec3 place);

}  // namespace muster::sim
