#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

// What a seat can ask for. docs/orders.md says what each does.
namespace muster::sim {

enum class MoveStance : std::uint8_t { hold, manoeuvre, roam };
enum class FireStance : std::uint8_t { hold, return_fire, at_will };

// What a unit is doing. Those that an order can name come first.
enum class Verb : std::uint32_t {
  idle,
  // Of a place.
  move,
  attack_move,
  patrol,
  attack_ground,
  unload,
  // Of a unit.
  attack,
  guard,
  assist,
  repair,
  capture,
  load,
  // Of other commands.
  build,
  produce,
  reclaim,
  self_destruct,
  set_stance,
  join_squad,
  // Of a formation's leader, then of its members.
  wait,
  march,
  march_round,
  stand_for_battle,
  follow,
  // Only on a task.
  hold_station,
  bombard,
};

struct Stop {
  bool operator==(const Stop&) const = default;
};

// Verb::move to Verb::unload. Moving a factory sets its rally point.
struct AtPlace {
  Verb verb{};
  Vec2 place;
  bool operator==(const AtPlace&) const = default;
};

// Verb::attack to Verb::load.
struct AtUnit {
  Verb verb{};
  UnitHandle target;
  bool operator==(const AtUnit&) const = default;
};

// Builders put up a structure at the place.
struct Build {
  UnitTypeId type{};
  Vec2 place;
  bool operator==(const Build&) const = default;
};

// Factories add to their queues.
struct Produce {
  UnitTypeId type{};
  std::uint32_t count = 1;
  bool operator==(const Produce&) const = default;
};

struct Reclaim {
  WreckId wreck{};
  bool operator==(const Reclaim&) const = default;
};

struct SelfDestruct {
  bool operator==(const SelfDestruct&) const = default;
};

struct Stance {
  std::optional<MoveStance> move{};
  std::optional<FireStance> fire{};
  // Server-only: written without an order, so never queued.
  bool direct = false;
  bool operator==(const Stance&) const = default;
};

struct JoinSquad {
  std::uint32_t squad = 0;
  bool operator==(const JoinSquad&) const = default;
};

struct Waypoint {
  Vec2 place;
  bool battle = false;
  Length height{};  // Above the ground, for an aircraft on a task. Zero for its type's cruising height.
  bool operator==(const Waypoint&) const = default;
};

// Ground units follow a route in formation, behind the first of them.
struct March {
  std::vector<Waypoint> route;
  Tick start_at = 0;
  bool loop = false;
  bool operator==(const March&) const = default;
};

// docs/doctrine.md says what each does. Orders and records carry these numbers.
enum class TaskKind : std::uint32_t {
  none,
  air_interdiction,
  strike,
  escort,
  sweep,
  combat_air_patrol,
  counter_air,
  strategic_bombing,
  tactical_bombing,
  laser_bombing,
  convoy,
  tank_formation,
  air_defence,
  artillery,
  boats,
  fortification,
};
inline constexpr std::size_t task_kind_count = 16;
inline constexpr std::array<std::string_view, task_kind_count> task_names{"none",
                                                                          "air_interdiction",
                                                                          "strike",
                                                                          "escort",
                                                                          "sweep",
                                                                          "combat_air_patrol",
                                                                          "counter_air",
                                                                          "strategic_bombing",
                                                                          "tactical_bombing",
                                                                          "laser_bombing",
                                                                          "convoy",
                                                                          "tank_formation",
                                                                          "air_defence",
                                                                          "artillery",
                                                                          "boats",
                                                                          "fortification"};

// The units follow a route, and fight by doctrine instead of by their stances.
struct Task {
  TaskKind kind = TaskKind::none;
  std::vector<Waypoint> route{};  // If it is empty: where the subject is, or else where the units are.
  std::vector<Vec2> targets{};    // What artillery shells in turn, from the end of its route.
  UnitHandle subject{};           // The friend to escort, or an enemy to strike or bomb before any other.
  Tick start_at = 0;
  bool loop = false;
  bool operator==(const Task&) const = default;
};

// The order's units, if any, and whole units of metal and energy.
struct Give {
  SeatId to{};
  std::uint32_t metal = 0;
  std::uint32_t energy = 0;
  bool operator==(const Give&) const = default;
};

// Offers an alliance to that seat's team, or takes the offer back.
struct Ally {
  SeatId with{};
  bool offered = true;
  bool operator==(const Ally&) const = default;
};

struct Resign {
  bool operator==(const Resign&) const = default;
};

// Server-only: the computer player has drawn this often from its copy of the shared stream.
struct AdvanceSharedStream {
  std::uint32_t draws = 0;
  bool operator==(const AdvanceSharedStream&) const = default;
};

using Command = std::variant<Stop, AtPlace, AtUnit, Build, Produce, Reclaim, SelfDestruct, Stance, JoinSquad,
                             March, Task, Give, Ally, Resign, AdvanceSharedStream>;

struct Order {
  SeatId seat{};
  std::vector<UnitHandle> units;
  Command command;
  // After what the units have to do already, rather than instead of it.
  bool queued = false;

  bool operator==(const Order&) const = default;
};

enum class Refusal {
  no_such_seat,
  seat_defeated,
  server_only,
  malformed,
  too_many_units,
  other_seats_unit,
  no_living_unit,
  none_able,
  queue_full,
  off_the_map,
  dead_target,
  unseen_target,
  friendly_target,
  unfit_target,
  site_blocked,
  not_an_ally,
};

std::string_view explain(Refusal refusal);

}  // namespace muster::sim
