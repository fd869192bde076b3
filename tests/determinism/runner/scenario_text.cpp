#include "tests/determinism/runner/scenario_text.hpp"

#include <istream>
#include <ostream>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

namespace muster::test {
namespace {

// A structured binding must name every member, so a list that misses a new one does not compile.
#define MUSTER_MEMBERS(Type, ...)   \
  auto members(sim::Type& object) { \
    auto& [__VA_ARGS__] = object;   \
    return std::tie(__VA_ARGS__);   \
  }

MUSTER_MEMBERS(Length, raw)
MUSTER_MEMBERS(Angle, raw)
MUSTER_MEMBERS(Turn, raw)
MUSTER_MEMBERS(Vec2, x, z)
MUSTER_MEMBERS(Vec3, ground, y)

MUSTER_MEMBERS(Resources, metal, energy)
MUSTER_MEMBERS(Motor, thrust, burn_time, flight_time)
MUSTER_MEMBERS(Weapon, name, kind, guidance, hits_ground, hits_air, min_range, range, damage, splash, scatter,
               round_speed, ammunition, restock, fire_interval, burst, burst_pause, one_in_the_air,
               shell_delay, salvo, motor, aimed_straight)
MUSTER_MEMBERS(Radar, patches, floor)
MUSTER_MEMBERS(UnitType, name, title, categories, added_by_mod, commander, mobility, health, radius, height,
               cost, build_time, footprint, floats, on_metal_spot, speed, acceleration, turn_rate,
               cruise_height, climb_rate, one_pass, decoy_interval, sight, radar, designator_range, weapons,
               muzzle, production, energy_use, storage, build_power, build_range, builds, captures,
               passengers, berths, recon_range, soldier, grenade)
MUSTER_MEMBERS(Forces, burst_percent, interval_percent, attention_percent, acquisition_delay)
MUSTER_MEMBERS(MissileRules, seeker_gain, dead_band, loft_beyond, loft_gone_at, loft_percent, max_loft,
               fuse_radius, decoy_warning, decoy_life, decoy_percent, hit_at_once)
MUSTER_MEMBERS(FlightRules, max_bank, descent, final_descent, final_descent_height, rearm_time)
MUSTER_MEMBERS(Odds, times, in)
MUSTER_MEMBERS(Spell, least, most)
MUSTER_MEMBERS(Roll, least, most)
MUSTER_MEMBERS(WarningRules, radar_lock_interval, bandit_interval, ship_interval, ship, ground_fire)
MUSTER_MEMBERS(BattleRules, reach, scatter, opponent, weapon_wait, retreat_below)
MUSTER_MEMBERS(DoctrineRules, attention, fixed_attention, traverse, acquisition_spread, players_delay_level,
               lowest_air_target, air_attack, ground_attack, break_off_damage, very_close, evasion_time,
               evasion, evasion_if_retaliating, retaliation_wait, retaliation, tracks, track_life,
               claim_sectors, warnings, battle)
MUSTER_MEMBERS(InfantryRules, alertness, initiative, mobility, skill, grenade_range, grenade, fire, players,
               computer)
MUSTER_MEMBERS(ProfileLine, levels, kind, types, value)
MUSTER_MEMBERS(ComputerRules, income_percent, forces, wave_size, large_wing, hold_tick, withhold_builders,
               run_squad_five, baseless_wing_to_edge, profile)
MUSTER_MEMBERS(Rules, victory, time_limit, unit_limit, starting_resources, base_storage, gravity, max_slope,
               ship_depth, road_speed_percent, leash, wreck_percent, wreck_life, self_destruct_time, forces,
               players_forces, missiles, flight, doctrine, infantry, computer, weapons, unit_types)

MUSTER_MEMBERS(Landform, mode, from, to, radius, slope, height)
MUSTER_MEMBERS(Block, type, count, columns, spacing, ahead, right)
MUSTER_MEMBERS(Start, position, facing)
MUSTER_MEMBERS(UnitHandle, raw)
MUSTER_MEMBERS(Waypoint, place, battle, height)
MUSTER_MEMBERS(Task, kind, route, targets, subject, start_at, loop)
MUSTER_MEMBERS(Group, start, front, units, columns, spacing, squad, task, subject)
MUSTER_MEMBERS(Holding, start, north_west, south_east)
MUSTER_MEMBERS(Train, start, rail, cars, task)
MUSTER_MEMBERS(NeutralUnit, type, position)
MUSTER_MEMBERS(Map, size, base_height, weather, landforms, roads, rails, metal_spots, starts, army, trains,
               neutrals, groups, holdings)

MUSTER_MEMBERS(Cheats, ammunition, power, invulnerability)
MUSTER_MEMBERS(Side, name, has_computer)
MUSTER_MEMBERS(Member, name, seat, type, place, health_percent, crew)
MUSTER_MEMBERS(Role, waits, health_percent, dug_in, shielded, forbid_ground, forbid_air)
MUSTER_MEMBERS(Subject, kind, index, nth, types)
MUSTER_MEMBERS(Zone, shape, north_west, south_east, centre, radius, label)
MUSTER_MEMBERS(Action, kind, index, value)
MUSTER_MEMBERS(Trigger, kind, subject, zones, at, counter, at_least, actions)
MUSTER_MEMBERS(DestructionAction, subject, each, actions)
MUSTER_MEMBERS(Objective, kind, text, required, assigned, subject, zones, count, percent, counter, time,
               place, credits, on_met, on_failed)
MUSTER_MEMBERS(Marker, kind, seat, place, range)
MUSTER_MEMBERS(Message, speaker, text)
MUSTER_MEMBERS(MissionFigures, poll_interval, outcome_stands, safe_distance, arrival, damage_percent,
               speed_percent, climate_sight_percent, daylight_percent, dug_in_damage_percent,
               crew_wound_percent, ejection_wound, salvage_percent, weapon_salvage)
MUSTER_MEMBERS(Mission, title, players, sides, roster, counters, difficulty, enemy_forces, climate,
               time_of_day, cheats, time_limit, roles, zones, triggers, destruction_actions, objectives,
               markers, messages, figures, unmountable)

MUSTER_MEMBERS(SeatSetup, team, start, computer)
MUSTER_MEMBERS(Scenario, rules, map, seats, seed, mission)

#undef MUSTER_MEMBERS

// Shows `exchange` every number in the value, and stores what it leaves there. So it both writes and reads.
template <class T>
void walk(T& value, const auto& exchange) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    auto number = static_cast<std::int64_t>(value);  // NOLINT(bugprone-signed-char-misuse): cast back below.
    exchange(number);
    value = static_cast<T>(number);
  } else if constexpr (std::ranges::range<T>) {
    if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      walk(size, exchange);
      value.resize(size);
    }
    for (auto& element : value) walk(element, exchange);
  } else if constexpr (requires { value.has_value(); }) {
    bool present = value.has_value();
    walk(present, exchange);
    if (present) walk(value ? *value : value.emplace(), exchange);
  } else {
    std::apply([&](auto&... member) { (walk(member, exchange), ...); }, members(value));
  }
}

}  // namespace

void write_scenario(std::ostream& out, sim::Scenario scenario) {
  walk(scenario, [&](std::int64_t number) { out << number << '\n'; });
}

std::optional<sim::Scenario> read_scenario(std::istream& in) {
  sim::Scenario scenario;
  walk(scenario, [&](std::int64_t& number) { in >> number; });
  if (!in || !(in >> std::ws).eof()) return std::nullopt;
  return scenario;
}

}  // namespace muster::test
