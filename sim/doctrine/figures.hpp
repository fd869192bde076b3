#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "sim/order.hpp"
#include "sim/scale.hpp"

// A ruleset's figures for tasks and soldiers. The values here stand in for keys that a ruleset leaves out, as
// those do that older replays carry.
namespace muster::sim {

constexpr Tick in_ticks(std::int32_t seconds) {
  return static_cast<Tick>(seconds * ticks_per_second);
}

struct Odds {
  std::int32_t times = 0;
  std::int32_t in = 1;

  constexpr bool come_up(Random& random) const { return random.below(in) < times; }
};

// From `least` to under `most`.
struct Spell {
  Tick least = 0;
  Tick most = 0;

  constexpr Tick draw(Random& random) const {
    return least + static_cast<Tick>(random.below(static_cast<std::int32_t>(most - least)));
  }
};

// Both ends can come up.
struct Roll {
  std::int32_t least = 0;
  std::int32_t most = 0;

  constexpr std::int32_t draw(Random& random) const { return least + random.below(most - least + 1); }
};

constexpr std::array<Length, task_kind_count> usual_attention() {
  std::array<Length, task_kind_count> attention{};
  attention.fill(mile * 4);
  attention[index_of(TaskKind::counter_air)] = attention[index_of(TaskKind::air_defence)] = mile * 7;
  attention[index_of(TaskKind::sweep)] = attention[index_of(TaskKind::combat_air_patrol)] = mile * 10;
  attention[index_of(TaskKind::artillery)] = attention[index_of(TaskKind::fortification)] = {};
  return attention;
}

struct WarningRules {
  Tick radar_lock_interval = in_ticks(30);
  Tick bandit_interval = in_ticks(10);
  Tick ship_interval = in_ticks(300);
  Odds ship{1, 5};
  Odds ground_fire{2, 50};
};

struct BattleRules {
  Length reach = mile * 8;  // Between the two waypoints.
  Length scatter = world_units(24);
  Spell opponent{in_ticks(10), in_ticks(20)};
  Tick weapon_wait = in_ticks(10);
  Odds retreat_below{5, 16};
};

struct DoctrineRules {
  std::array<Length, task_kind_count> attention = usual_attention();
  Length fixed_attention = mile * 4;
  Turn traverse = degrees(3);  // Of a fixed defence, in a tick.
  Tick acquisition_spread = in_ticks(5);
  std::uint8_t players_delay_level = 9;
  Length lowest_air_target = world_units(30);

  Spell air_attack{in_ticks(60), in_ticks(70)};
  Tick ground_attack = in_ticks(30);
  std::int32_t break_off_damage = 10;
  Length very_close = world_units(60);
  Tick evasion_time = in_ticks(1);
  Odds evasion{1, 5};
  Odds evasion_if_retaliating{1, 15};
  Tick retaliation_wait = in_ticks(2);
  Spell retaliation{in_ticks(2), in_ticks(12)};

  std::int32_t tracks = 40;
  Tick track_life = in_ticks(10);
  std::int32_t claim_sectors = 2;

  WarningRules warnings;
  BattleRules battle;
};

// Each adds its number, less one, to a soldier's stats.
enum class Difficulty : std::uint8_t { easy, normal, hard, mega };
inline constexpr std::array<std::string_view, 4> difficulty_names{"easy", "normal", "hard", "mega"};

struct InfantryRules {
  Roll alertness{3, 12};
  Roll initiative{1, 8};
  Roll mobility{2, 7};
  Roll skill{4, 8};  // Tenths of his shots that hit.
  std::int32_t grenade_range = 5;
  Odds grenade{2, 3};
  Odds fire{3, 4};
  Difficulty players = Difficulty::normal;
  std::array<Difficulty, 3> computer{Difficulty::easy, Difficulty::normal, Difficulty::hard};  // By Level.
};

}  // namespace muster::sim
