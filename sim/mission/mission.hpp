#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/doctrine/figures.hpp"
#include "sim/map.hpp"

// A compiled mission: what it adds to its Map. docs/mission-rules.md says how it plays. Whoever fills it in
// keeps to the limits here, and every index names something that exists.
namespace muster::sim {

inline constexpr std::size_t counter_count = 100;
inline constexpr std::size_t max_mission_players = 4;
inline constexpr std::size_t max_members = 16;
inline constexpr std::size_t max_objectives = 32;
// Likewise destruction actions, zones, markers and messages.
inline constexpr std::size_t max_triggers = 256;
inline constexpr std::size_t max_actions = 32;  // In one list.
inline constexpr std::int32_t full_crew = 100;

// The players have the first seats, and these are all on this team. So are the sides that are their allies.
inline constexpr TeamId players_team{0};

// Arithmetic on them stops at the ends of their range.
using Counters = std::array<std::int16_t, counter_count>;

enum class Climate : std::uint8_t { temperate, ice, desert, urban };
enum class TimeOfDay : std::uint8_t { day, dusk, night, dawn };
inline constexpr std::array<std::string_view, 4> climate_names{"temperate", "ice", "desert", "urban"};
inline constexpr std::array<std::string_view, 4> time_of_day_names{"day", "dusk", "night", "dawn"};

// For the players' own seats.
struct Cheats {
  bool ammunition = false;       // Magazines never run dry.
  bool power = false;            // Stores stay full, and weapons reload in half the time.
  bool invulnerability = false;  // Nothing does damage.
};

// A seat after the players'.
struct Side {
  std::string name{};
  // The built-in player runs whatever has no task and does not wait. Otherwise the seat gives no orders.
  bool has_computer = false;
};

// One unit of the players' roster. A seat's commander is the member whose type is a commander.
struct Member {
  std::string name{};
  SeatId seat{};
  UnitTypeId type{};
  Start place{};
  std::int32_t health_percent = 100;  // From 1.
  std::int32_t crew = full_crew;      // From 1.
};

// What the mission adds to one of the map's groups or trains.
struct Role {
  bool waits = false;  // Placed, but idle until it is woken. Its task's start_at counts from then.
  // For each of its units, or empty if all are whole. One at 0 begins as a wreck; that fires no action.
  std::vector<std::int32_t> health_percent{};
  bool dug_in = false;    // It never moves, and takes less damage.
  bool shielded = false;  // A protected objective: nothing harms it or picks it as a target until exposed.
  bool forbid_ground = false;  // Weapon roles that it may not use.
  bool forbid_air = false;
};

// Some units.
struct Subject {
  enum class Kind : std::uint8_t {
    group,      // Of Mission::roles[index].
    unit,       // That group's nth.
    member,     // Mission::roster[index].
    commander,  // Any player's.
    players,    // All that the players' seats have.
    side,       // All that seat `index` has.
    anybody,
  };
  Kind kind = Kind::players;
  std::uint32_t index = 0;
  std::uint32_t nth = 0;
  std::vector<UnitTypeId> types{};  // A category: unless it is empty, only units of these types.
};

// A place on the ground, without its boundary.
struct Zone {
  enum class Shape : std::uint8_t { rectangle, radial };
  Shape shape = Shape::radial;
  Vec2 north_west{};  // A rectangle's.
  Vec2 south_east{};
  Vec2 centre{};  // A radial area's. Distance is max(|dx|, |dz|) + min(|dx|, |dz|) / 4.
  Length radius{};
  std::string label{};  // Players are shown the zones that have one.
};

struct Action {
  enum class Kind : std::uint8_t {
    wake,  // The group Mission::roles[index].
    expose,
    demolish,
    set_counter,  // Counter `index`, to `value`. Clearing is setting to 0.
    add_to_counter,
    say,     // Mission::messages[index].
    assign,  // Mission::objectives[index].
  };
  Kind kind = Kind::wake;
  std::uint32_t index = 0;
  std::int16_t value = 0;
};
using Actions = std::vector<Action>;

// It latches: its actions run once.
struct Trigger {
  enum class Kind : std::uint8_t {
    entry,    // One of the subject's units is in one of the zones.
    time,     // It is tick `at`, or later.
    counter,  // Counter `counter` is `at_least`, or more.
  };
  Kind kind = Kind::entry;
  Subject subject{};
  std::vector<std::uint32_t> zones{};
  Tick at = 0;
  std::uint32_t counter = 0;
  std::int16_t at_least = 0;
  Actions actions{};
};

// It runs when the last of the subject's units is destroyed, or with `each` at every one.
struct DestructionAction {
  Subject subject{};
  bool each = false;
  Actions actions{};
};

struct Objective {
  enum class Kind : std::uint8_t {
    // Goals, which are achieved.
    destroy,       // `count` of the subject's units are gone, or with 0 all.
    damage,        // The subject has lost `percent` of its full health.
    finish_route,  // The subject has been in each zone in turn, and `count` units, or with 0 all that live,
                   // are in the last. With no zones: near the last waypoint of the subject group's task.
    hold_out,      // `time` has passed since it was assigned.
    counter,       // Counter `counter` is `count`, or more.
    // Conditions, which hold until they are broken.
    keep_safe,     // `count` of the subject's units live, or with 0 all.
    keep_healthy,  // The subject has `percent` of its full health, or more.
    keep_waiting,  // The subject's group has not been woken.
    keep_out,      // None of the subject's units is in any of the zones.
  };
  Kind kind = Kind::destroy;
  std::string text{};
  bool required = true;
  bool assigned = true;  // Otherwise it is not shown, and does not count, until an action assigns it.
  Subject subject{};
  std::vector<std::uint32_t> zones{};
  std::int32_t count = 0;
  std::int32_t percent = 50;
  std::uint32_t counter = 0;
  Tick time = 0;                // For any other goal: it fails so long after it was assigned. Zero for never.
  std::optional<Vec2> place{};  // Where the players' map marks it.
  std::int32_t credits = 0;     // Paid if it is met.
  Actions on_met{};             // A condition is met when the mission succeeds.
  Actions on_failed{};

  bool is_goal() const { return kind < Kind::keep_safe; }
};

struct Marker {
  enum class Kind : std::uint8_t {
    recon,  // The seat's team sees what is within `range`, at most max_sight, and its artillery shells that.
    laser,  // It designates, for that team, the nearest unmarked enemy structure in its sector.
  };
  Kind kind = Kind::recon;
  SeatId seat{};
  Vec2 place{};
  Length range{};
};

struct Message {
  std::string speaker{};
  std::string text{};
};

// The percentages are from 1 to 100.
struct MissionFigures {
  Tick poll_interval = in_ticks(4);
  Tick outcome_stands = in_ticks(4);
  Length safe_distance = mile * 4;  // From a commander to an armed enemy that his team detects.
  Length arrival = mile * 2;        // From the end of a route.
  std::array<std::int32_t, 4> damage_percent{70, 100, 115, 130};  // To the players, by Difficulty. To 1,000.
  std::array<std::int32_t, 4> speed_percent{100, 85, 100, 100};   // Over the ground, by Climate.
  std::array<std::int32_t, 4> climate_sight_percent{100, 100, 115, 80};  // To 200.
  std::array<std::int32_t, 4> daylight_percent{100, 85, 70, 85};         // Of sight, by TimeOfDay.
  std::int32_t dug_in_damage_percent = 60;
  std::int32_t crew_wound_percent = 40;  // Of a whole crew, for the loss of a whole hull.
  Roll ejection_wound{30, 90};
  std::int32_t salvage_percent = 25;  // Of the value of the enemies destroyed.
  Odds weapon_salvage{1, 4};
};

struct Mission {
  std::string title{};
  std::uint32_t players = 1;
  std::vector<Side> sides{};  // For each seat after the players'.
  std::vector<Member> roster{};
  Counters counters{};
  Difficulty difficulty = Difficulty::normal;
  std::uint8_t enemy_forces = 4;  // A level of Rules::forces.
  Climate climate = Climate::temperate;
  TimeOfDay time_of_day = TimeOfDay::day;
  Cheats cheats{};
  Tick time_limit = 0;  // It fails then. Zero for none.

  std::vector<Role> roles{};  // For each of the map's groups, and then for each of its trains.
  std::vector<Zone> zones{};
  std::vector<Trigger> triggers{};
  std::vector<DestructionAction> destruction_actions{};
  std::vector<Objective> objectives{};  // At least one is a required goal.
  std::vector<Marker> markers{};
  std::vector<Message> messages{};
  MissionFigures figures{};
  std::vector<WeaponId> unmountable{};  // No machine of the players' takes these, so they are not salvaged.

  bool is_player(SeatId seat) const { return index_of(seat) < players; }
};

}  // namespace muster::sim
