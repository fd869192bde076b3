#pragma once

#include <compare>
#include <cstdint>

#include "protocol/ids.hpp"

// The rows of a view's tables. Each member is 32 bits, and their order is the order of the columns in every
// replay ever written: docs/records.md lists them. Those that change most come first, for a one-byte mask.
namespace muster::frontline::records {

// Zero is nothing.
using Id = std::uint32_t;
// Into one of the legend's lists.
using Index = std::uint32_t;

// Every length is in these steps, but for a round's velocity.
inline constexpr std::int32_t steps_per_unit = 16;
inline constexpr std::int32_t round_velocity_steps_per_unit = 256;
inline constexpr std::int32_t headings_per_turn = 256;
// Of building something: thousandths.
inline constexpr std::int32_t fully_built = 1000;

constexpr double in_world_units(std::int32_t length) {
  return static_cast<double>(length) / steps_per_unit;
}

struct Point {
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const Point&) const = default;
};

struct Point3 {
  Point ground;
  std::int32_t y = 0;

  auto operator<=>(const Point3&) const = default;
};

// A later release may add values to any of these.
enum class Posture : std::uint32_t { surface, parked, rolling, flying, landing, carried };
enum class MoveStance : std::uint32_t { hold, manoeuvre, roam };
enum class FireStance : std::uint32_t { hold, return_fire, at_will };
enum class SeatStatus : std::uint32_t { playing, led_by_commander, defeated };
enum class DecoyKind : std::uint32_t { chaff, flare };
enum class Verb : std::uint32_t {
  idle,
  move,
  attack_move,
  patrol,
  attack_ground,
  unload,
  attack,
  guard,
  assist,
  repair,
  capture,
  load,
  build,
  produce,
  reclaim,
  self_destruct,
  set_stance,
  join_squad,
  wait,
  march,
  march_round,
  stand_for_battle,
  follow,
  hold_station,
  bombard,
};
enum class Engagement : std::uint32_t { none, attack, retaliation, interception, last_known, battle };
enum class MissionState : std::uint32_t {
  under_way,
  complete,
  success,
  objective_failed,
  commanders_lost,
  out_of_time,
  withdrawn
};
enum class ObjectiveState : std::uint32_t { unassigned, open, met, failed };
// Events of one tick come in this order.
enum class EventKind : std::uint32_t {
  launch,
  sighted,  // A round has flown into sight.
  steer,
  detonation,
  fizzle,
  lost,  // A round has flown out of sight.
  death,
  finished,
  decoy,
  laser_bomb,
  under_attack,
  radar_lock,
  bandit,
  ship_under_fire,
  ground_fire,
  retreat,
  advance,
};

// The only row of its table. A team's view has no tallies of rounds.
struct Match {
  Id id = 0;
  std::uint32_t launched = 0;
  std::uint32_t detonated = 0;
  std::uint32_t fizzled = 0;
  std::uint32_t missiles = 0;
  std::uint32_t decided = 0;
  std::uint32_t winner = 0;  // One more than the team.
};

struct Supply {
  std::int32_t stock = 0;
  std::int32_t income = 0;  // Both in tenths a second.
  std::int32_t demand = 0;
  std::int32_t storage = 0;
};

struct SeatRow {
  Id id = 0;  // One more than the seat.
  Supply metal{};
  Supply energy{};
  SeatStatus status{};
  std::uint32_t units_built = 0;
  std::uint32_t units_alive = 0;
  std::uint32_t kills = 0;
  std::int32_t value_destroyed = 0;

  Index seat() const { return id - 1; }
};

// Of an alliance. Two teams are allied while each offers it to the other.
struct Offer {
  Id id = 0;
  std::uint32_t from_team = 0;
  std::uint32_t to_team = 0;
};

struct Unit {
  Id id = 0;
  Point position{};
  Point velocity{};  // A tick. The position drifts by it from one update to the next.
  std::int32_t heading = 0;
  std::int32_t health = 0;
  std::int32_t altitude = 0;
  std::int32_t built = 0;
  Posture posture{};
  Index type = 0;
  Index seat = 0;
};

// Those members that the verb has no use for are zero.
struct Task {
  Verb verb{};
  Point goal{};
  Id subject = 0;  // A unit, or a wreck to reclaim. Zero if the view does not know it.
  Index type = 0;  // To build or produce.

  bool operator==(const Task&) const = default;
};

// What only a unit's own team knows of it.
struct Duty {
  Id id = 0;  // The unit's.
  Task task{};
  std::int32_t produced = 0;  // Of a factory's present product.
  std::uint32_t squad = 0;
  MoveStance move_stance{};
  FireStance fire_stance{};
  Point rally{};  // Of a factory; its own position if it has none.
  Id host = 0;
};

// A task that waits in a unit's queue, so many times over.
struct Plan {
  Id id = 0;
  Id unit = 0;
  std::uint32_t rank = 0;  // Among the unit's plans, from 0.
  std::uint32_t count = 0;
  Task task{};
};

// A row of the table of tasks: a unit that follows doctrine. Its route is its duty and its plans.
struct Tasking {
  Id id = 0;               // The unit's.
  std::uint32_t kind = 0;  // A TaskKind of orders.proto.
  Engagement engagement{};
  Id target = 0;       // Zero if the view does not know it.
  Point last_known{};  // Only for Engagement::last_known.
};

// One that has an owner.
struct Sector {
  Id id = 0;
  std::uint32_t team = 0;
  std::uint32_t to_front = 0;  // One more than the steps. Zero if there is no front.

  static constexpr std::uint32_t per_row = 32;
  static constexpr Id id_at(std::uint32_t x, std::uint32_t z) { return z * per_row + x + 1; }
};

// A unit that is on radar and out of sight.
struct Contact {
  Id id = 0;
  Point position{};
};

struct Wreck {
  Id id = 0;
  Point position{};
  Index type = 0;
  std::int32_t metal = 0;
};

// rounds.hpp says where it is at a later tick.
struct Round {
  Id id = 0;
  Tick since = 0;
  Point3 position{};
  Point3 velocity{};
  Index weapon = 0;
  Index seat = 0;
  Tick due = 0;  // When a shell lands. It has no path, and waits at its place.
};

struct Decoy {
  Id id = 0;
  Point3 position{};
  DecoyKind kind{};
  Tick gone_at = 0;
};

// A bit for each of 32 cells from west to east.
struct FogStrip {
  Id id = 0;
  std::uint32_t seen = 0;
  std::uint32_t explored = 0;

  static constexpr std::uint32_t cells = 32;
  static constexpr Id id_at(std::uint32_t x, std::uint32_t z) { return z * 256 + x / cells + 1; }
};

// The only row of its table.
struct MissionRow {
  Id id = 0;
  MissionState state{};
  Tick since = 0;
  Tick ends_at = 0;  // Zero until the state is final.
};

// One that has been assigned.
struct ObjectiveRow {
  Id id = 0;  // One more than its place in the legend.
  ObjectiveState state{};
  std::int32_t done = 0;
  std::int32_t of = 0;
  Tick since = 0;
  Tick deadline = 0;
  std::uint32_t marked = 0;
  Point place{};
  std::int32_t radius = 0;
};

// What a mission makes of a unit.
struct SubjectRow {
  Id id = 0;                     // The unit's.
  std::uint32_t objectives = 0;  // A bit for each open one that is about it.
  std::uint32_t shielded = 0;
  std::uint32_t scripted = 0;  // Only its own team knows.
};

struct MemberRow {
  Id id = 0;    // One more than its place in the legend.
  Id unit = 0;  // Zero once it is lost.
  std::int32_t crew = 0;
  std::uint32_t kills = 0;
};

struct RadioRow {
  Id id = 0;
  Tick tick = 0;
  Index transmission = 0;
};

// Those members that the kind has no use for are zero.
struct Event {
  EventKind kind{};
  Tick tick = 0;
  Id round = 0;
  Point3 place{};
  Index seat = 0;  // Of the round or the unit.
  Index type = 0;  // The round's weapon, or the type of the unit that it is about.
  Id unit = 0;     // For a round, a decoy or a laser bomb, the one that let it go, if the view knows.
  Point3 velocity{};
  Tick due = 0;
  std::uint32_t killer = 0;  // One more than the seat. Only in the view of everything.
  std::uint32_t clock = 0;   // Where a bandit is: from 1 to 12 o'clock,
  std::uint32_t above = 0;   // and 1 for above or 0 for below.

  bool is_of_round() const { return kind <= EventKind::lost; }
  bool has_unit_type() const {
    return kind == EventKind::death || kind == EventKind::finished ||
           (kind >= EventKind::under_attack && kind <= EventKind::advance);
  }
  auto operator<=>(const Event&) const = default;
};

}  // namespace muster::frontline::records
