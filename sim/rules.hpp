#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/doctrine/figures.hpp"
#include "sim/ids.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/length.hpp"
#include "sim/scale.hpp"

// A ruleset. Speeds, turn rates and accelerations are for one tick. Whoever fills it in keeps to scale.hpp.
namespace muster::sim {

// Metal and energy, in steps so fine that a whole rate a second is a whole rate a tick.
struct Resources {
  static constexpr std::int64_t per_unit = std::int64_t{1000} * ticks_per_second;
  std::int64_t metal = 0;
  std::int64_t energy = 0;

  static constexpr Resources whole(std::int64_t metal, std::int64_t energy) {
    return {metal * per_unit, energy * per_unit};
  }
  constexpr Resources scaled(std::int64_t numerator, std::int64_t denominator) const {
    return {metal * numerator / denominator, energy * numerator / denominator};
  }
  constexpr Resources operator+(Resources other) const {
    return {metal + other.metal, energy + other.energy};
  }
  constexpr Resources operator-(Resources other) const {
    return {metal - other.metal, energy - other.energy};
  }
  constexpr Resources& operator+=(Resources other) { return *this = *this + other; }
  constexpr bool operator==(const Resources&) const = default;
};

enum class RoundKind : std::uint8_t { ballistic, shell, bomb, missile };
enum class Guidance : std::uint8_t { none, radar, infrared, laser };
inline constexpr std::array<std::string_view, 4> round_kind_names{"ballistic", "shell", "bomb", "missile"};
inline constexpr std::array<std::string_view, 4> guidance_names{"none", "radar", "infrared", "laser"};

struct Motor {
  Length thrust;
  Tick burn_time = 0;
  Tick flight_time = 0;
};

struct Weapon {
  std::string name;
  RoundKind kind = RoundKind::ballistic;
  // A missile has one. A bomb may have laser guidance. The other kinds have none.
  Guidance guidance = Guidance::none;
  bool hits_ground = true;
  bool hits_air = false;
  Length min_range{};
  Length range{};
  std::int32_t damage = 0;
  Length splash{};   // Beyond a hull.
  Length scatter{};  // At full range.
  // Ballistic rounds and shells: over the ground. A bomb: its top speed. A missile: at launch. Never zero.
  Length round_speed{};

  std::int32_t ammunition = 0;  // Zero for an endless supply.
  Tick restock = 0;             // An empty magazine refills after this long. Zero for only on a pad.
  Tick fire_interval = 1;
  std::int32_t burst = 1;
  Tick burst_pause = 1;
  bool one_in_the_air = false;

  Tick shell_delay = 0;    // A shell lands up to this much after its travel time.
  std::int32_t salvo = 1;  // Missiles in one cluster.
  Motor motor{};
  bool aimed_straight = false;  // At where the target is: with no lead, and whatever a soldier's skill.
};

enum class Slot : std::uint8_t { gun, secondary, anti_air_1, anti_air_2, anti_air_3, none };
inline constexpr std::size_t slot_count = 5;

enum class Mobility : std::uint8_t { structure, ground, ship, train, plane, helicopter };
inline constexpr std::array<std::string_view, 6> mobility_names{"structure", "ground", "ship",
                                                                "train",     "plane",  "helicopter"};

struct Radar {
  std::int32_t patches = 0;  // Its range. Zero for no radar.
  Length floor;
};

struct UnitType {
  std::string name;
  std::string title{};
  std::vector<std::string> categories{};
  bool added_by_mod = false;
  bool commander = false;
  Mobility mobility = Mobility::ground;

  std::int32_t health = 1;
  Length radius{};  // A structure's is half its footprint.
  Length height{};
  Resources cost{};
  std::int32_t build_time = 1;  // Seconds of one unit of build power.

  // Structures.
  std::int32_t footprint = 0;  // Cells on a side.
  bool floats = false;         // Stands in water instead of on land.
  bool on_metal_spot = false;

  // Everything else. All but a wagon have a speed and a turn rate.
  Length speed{};
  Length acceleration{};  // Ships, trains and planes.
  Turn turn_rate{};
  Length cruise_height{};
  Length climb_rate{};
  bool one_pass = false;    // A bomber that breaks off after one attempt.
  Tick decoy_interval = 0;  // Zero for no chaff or flares.

  Length sight{};
  Radar radar{};
  Length designator_range{};
  std::array<WeaponId, slot_count> weapons{WeaponId::none, WeaponId::none, WeaponId::none, WeaponId::none,
                                           WeaponId::none};
  Vec3 muzzle{};  // Ahead, right and up.

  Resources production{};       // A tick.
  std::int64_t energy_use = 0;  // A tick, in Resources' steps. Production falls with what is not met.
  Resources storage{};
  std::int32_t build_power = 0;
  Length build_range{};
  // A structure builds mobile units, trains aside. A mobile unit builds structures.
  std::vector<UnitTypeId> builds{};
  bool captures = false;
  std::int32_t passengers = 0;  // Ground units that it can carry.
  std::int32_t berths = 0;      // Aircraft that can rearm on it at once.

  Length recon_range{};               // It reports enemies this near to its team's artillery.
  bool soldier = false;               // A ground unit that thinks for itself while it has no orders.
  WeaponId grenade = WeaponId::none;  // A soldier has one of them.

  bool is_structure() const { return mobility == Mobility::structure; }
  bool is_aircraft() const { return mobility == Mobility::plane || mobility == Mobility::helicopter; }
  bool is_armed() const { return std::ranges::count(weapons, WeaponId::none) < std::ssize(weapons); }
  bool is_factory() const { return is_structure() && !builds.empty(); }
  bool is_builder() const { return !is_structure() && build_power > 0; }
};

// One level of the difficulty table. The percentages are from 1 to 1,000.
struct Forces {
  std::int32_t burst_percent = 100;
  std::int32_t interval_percent = 100;
  std::int32_t attention_percent = 100;
  Tick acquisition_delay = 0;
};
inline constexpr std::size_t forces_levels = 10;

struct MissileRules {
  Length seeker_gain;  // A second: 4.0 is world_units(4). At most 30.
  Length dead_band;    // Between unit vectors, likewise.
  Length loft_beyond;  // Greater than loft_gone_at.
  Length loft_gone_at;
  std::int32_t loft_percent = 0;  // Of the range; at most 100.
  Length max_loft;
  Length fuse_radius;
  Tick decoy_warning = 0;
  Tick decoy_life = 0;
  std::int32_t decoy_percent = 0;  // The chance that a decoy pulls a seeker away.
  bool hit_at_once = false;
};

struct FlightRules {
  Turn max_bank;   // From 1 to 89 degrees.
  Length descent;  // A helicopter's, when landing. Neither is zero.
  Length final_descent;
  Length final_descent_height;
  Tick rearm_time = 0;
};

enum class Level : std::uint8_t { easy, medium, hard };
inline constexpr std::size_t level_count = 3;
inline constexpr std::array<std::string_view, level_count> level_names{"easy", "medium", "hard"};

// A `weight` or `limit` line of the computer player's profile, with the `plan` that it stands under.
struct ProfileLine {
  enum class Kind : std::uint8_t { weight, limit };
  std::array<bool, level_count> levels{};
  Kind kind = Kind::weight;
  std::vector<UnitTypeId> types;  // The one named, or all of the category named.
  std::int32_t value = 0;         // A weight multiplies, and is in hundredths. At most 100,000.
};

struct ComputerRules {
  std::array<std::int32_t, level_count> income_percent{};  // At most 1,000.
  std::array<std::uint8_t, level_count> forces{};
  std::int32_t wave_size = 0;
  std::int32_t large_wing = 0;
  Tick hold_tick = 0;
  std::int32_t withhold_builders = 0;
  bool run_squad_five = false;
  bool baseless_wing_to_edge = false;
  std::vector<ProfileLine> profile;
};

enum class Victory : std::uint8_t { last_commander, last_unit };

struct Rules {
  Victory victory = Victory::last_commander;
  Tick time_limit = 0;           // Zero for none.
  std::uint32_t unit_limit = 0;  // A seat builds no more than this many at a time.
  Resources starting_resources;
  Resources base_storage;

  Length gravity;
  Length max_slope;  // The rise within a cell that makes it a cliff.
  Length ship_depth;
  std::int32_t road_speed_percent = 100;  // From 100 to 200.
  Length leash;                           // How far a unit that may manoeuvre follows an enemy.
  std::int32_t wreck_percent = 0;         // Of the metal cost; at most 100.
  Tick wreck_life = 0;
  Tick self_destruct_time = 0;

  std::array<Forces, forces_levels> forces{};
  std::uint8_t players_forces = 0;
  MissileRules missiles;
  FlightRules flight;
  DoctrineRules doctrine{};
  InfantryRules infantry{};
  ComputerRules computer;

  std::vector<Weapon> weapons;
  std::vector<UnitType> unit_types;

  const Weapon& operator[](WeaponId id) const { return weapons[index_of(id)]; }
  const UnitType& operator[](UnitTypeId id) const { return unit_types[index_of(id)]; }

  std::optional<UnitTypeId> find_type(std::string_view name) const {
    for (std::size_t id = 0; id < unit_types.size(); ++id) {
      if (unit_types[id].name == name) return static_cast<UnitTypeId>(id);
    }
    return std::nullopt;
  }
};

}  // namespace muster::sim
