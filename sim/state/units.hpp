#pragma once

#include <array>
#include <cstdint>

#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "sim/order.hpp"
#include "sim/rules.hpp"
#include "sim/state/table.hpp"

namespace muster::sim {

// One thing for a unit to do.
struct Step {
  Verb verb = Verb::idle;
  Vec2 goal{};  // For Verb::follow, its place in the formation: ahead and right of the leader.
  // Where its whole group is bound, so that one search serves them all. For Verb::stand_for_battle, where
  // to retreat to; its subject is the opposing leader.
  Vec2 anchor{};
  UnitHandle subject{};
  // By verb: a unit type, a wreck, a squad, stances, a tick, a pace, the unit ahead in single file, the
  // height to fly at, or the units that a formation set out with.
  std::uint32_t detail = 0;
  TaskKind task = TaskKind::none;  // A unit is on a task for as long as its steps are.

  bool operator==(const Step&) const = default;
};

// One more than a row of the Queues table; 0 is none.
using QueueLink = std::uint32_t;

enum class Posture : std::uint8_t {
  surface,  // Everything but an aircraft or a passenger.
  parked,   // On the ground, or on its host.
  rolling,
  flying,
  landing,
  carried,
};

// One bit each.
enum class Flag : std::uint8_t {
  needs_plan = 1,
  shot_blocked = 2,
  round_in_the_air = 4,
  called_off = 8,
  away_from_post = 16,
};

// Why a unit on a task holds its target.
enum class Engagement : std::uint8_t {
  none,
  attack,
  retaliation,
  interception,  // A radar directs it.
  last_known,    // It has lost the target, and flies to where that was.
  battle,
};

struct SoldierStats {
  std::int8_t alertness = 0;
  std::int8_t initiative = 0;
  std::int8_t mobility = 0;
  std::int8_t skill = 0;

  bool operator==(const SoldierStats&) const = default;
};

enum class SoldierAction : std::uint8_t { sentry, flee, join_ally, attack };
enum class Axis : std::uint8_t { x, z };

struct Units {
  Column<UnitHandle> handle;
  Column<UnitTypeId> type;
  Column<SeatId> seat;
  Column<std::int32_t> health;
  Column<std::int32_t> work_left;  // Until it is finished.
  Column<Random> random;
  Column<std::uint8_t> flags;

  Column<Vec2> position;
  Column<Length> altitude;  // Above the sea.
  Column<Vec3> velocity;
  Column<Angle> heading;
  Column<Length> speed;
  Column<Turn> bank;
  Column<Posture> posture;
  Column<UnitHandle> host;      // The transport, pad or carrier that it is on or bound for.
  Column<Vec2> waypoint;        // In a straight line from here. For an aircraft, its berth on the host.
  Column<std::uint16_t> stuck;  // Ticks without headway.

  Column<Step> step;
  Column<std::int32_t> progress;  // Of the step, or of rearming.
  Column<QueueLink> queue_first;
  Column<QueueLink> queue_last;
  Column<std::uint8_t> queue_length;
  Column<Vec2> post;  // Where it belongs when idle; a factory's rally point; a soldier's goal for the round.
  Column<MoveStance> move_stance;
  Column<FireStance> fire_stance;
  Column<std::uint8_t> squad;

  Column<UnitHandle> target;
  Column<std::array<std::uint16_t, slot_count>> ammunition;
  Column<std::array<Tick, slot_count>> deadline;
  Column<Tick> decoy_deadline;
  Column<TeamSet> on_radar_of;

  Column<std::uint32_t> serial;     // Counts up in the order of placing.
  Column<std::uint16_t> listed_in;  // Which of its team's contact lists counts it, from 1.
  Column<std::uint8_t> list_slot;   // Its place in that list, from 1. Zero if there was no room.

  Column<Engagement> engagement;
  Column<Tick> engaged_until;
  Column<Tick> hold_fire_until;
  Column<Slot> chosen_weapon;  // In a battle.
  Column<std::int32_t> health_checked;
  Column<Tick> evade_until;
  Column<Angle> evade_towards;
  Column<Vec2> leg_from;  // Where its step began.
  Column<Vec2> last_known;
  Column<UnitHandle> directed_by;

  Column<SoldierStats> stats;
  Column<std::uint8_t> grenades;
  Column<SoldierAction> action;
  Column<std::uint8_t> steps_left;
  Column<Axis> next_axis;

  Row size() const { return static_cast<Row>(handle.size()); }
};

void columns(MaybeConst<Units> auto& table, auto&& visit) {
  auto& [handle, type, seat, health, work_left, random, flags, position, altitude, velocity, heading, speed,
         bank, posture, host, waypoint, stuck, step, progress, queue_first, queue_last, queue_length, post,
         move_stance, fire_stance, squad, target, ammunition, deadline, decoy_deadline, on_radar_of, serial,
         listed_in, list_slot, engagement, engaged_until, hold_fire_until, chosen_weapon, health_checked,
         evade_until, evade_towards, leg_from, last_known, directed_by, stats, grenades, action, steps_left,
         next_axis] = table;
  visit("handle", handle);
  visit("type", type);
  visit("seat", seat);
  visit("health", health);
  visit("work_left", work_left);
  visit("random", random);
  visit("flags", flags);
  visit("position", position);
  visit("altitude", altitude);
  visit("velocity", velocity);
  visit("heading", heading);
  visit("speed", speed);
  visit("bank", bank);
  visit("posture", posture);
  visit("host", host);
  visit("waypoint", waypoint);
  visit("stuck", stuck);
  visit("step", step);
  visit("progress", progress);
  visit("queue_first", queue_first);
  visit("queue_last", queue_last);
  visit("queue_length", queue_length);
  visit("post", post);
  visit("move_stance", move_stance);
  visit("fire_stance", fire_stance);
  visit("squad", squad);
  visit("target", target);
  visit("ammunition", ammunition);
  visit("deadline", deadline);
  visit("decoy_deadline", decoy_deadline);
  visit("on_radar_of", on_radar_of);
  visit("serial", serial);
  visit("listed_in", listed_in);
  visit("list_slot", list_slot);
  visit("engagement", engagement);
  visit("engaged_until", engaged_until);
  visit("hold_fire_until", hold_fire_until);
  visit("chosen_weapon", chosen_weapon);
  visit("health_checked", health_checked);
  visit("evade_until", evade_until);
  visit("evade_towards", evade_towards);
  visit("leg_from", leg_from);
  visit("last_known", last_known);
  visit("directed_by", directed_by);
  visit("stats", stats);
  visit("grenades", grenades);
  visit("action", action);
  visit("steps_left", steps_left);
  visit("next_axis", next_axis);
}

// The handles that the next units will get, last first.
struct SpareHandles {
  Column<UnitHandle> handle;
};

void columns(MaybeConst<SpareHandles> auto& table, auto&& visit) {
  auto& [handle] = table;
  visit("handle", handle);
}

// Steps that wait, in a linked list for each unit. Unused rows form one more list.
struct Queues {
  Column<Step> step;
  Column<QueueLink> next;

  Row size() const { return static_cast<Row>(step.size()); }
};

void columns(MaybeConst<Queues> auto& table, auto&& visit) {
  auto& [step, next] = table;
  visit("step", step);
  visit("next", next);
}

// The cars of every train, each train from its locomotive backwards. A destroyed car keeps its row.
struct Cars {
  Column<UnitHandle> unit;
  Column<std::uint32_t> rail;
  Column<Length> along;
  Column<Length> behind;  // The car ahead. Zero for a locomotive.

  Row size() const { return static_cast<Row>(unit.size()); }
};

void columns(MaybeConst<Cars> auto& table, auto&& visit) {
  auto& [unit, rail, along, behind] = table;
  visit("unit", unit);
  visit("rail", rail);
  visit("along", along);
  visit("behind", behind);
}

}  // namespace muster::sim
