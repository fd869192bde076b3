#include "sim/state/mission_invariants.hpp"

#include <algorithm>

#include "sim/mission/cast.hpp"
#include "sim/mission/zones.hpp"

namespace muster::sim {
namespace {

// Beyond what any match reaches, and far from overflow.
constexpr std::uint32_t max_casualties = 1U << 24U;

bool none_above(const auto& column, auto most) {
  return std::ranges::all_of(column, [most](auto value) { return value <= most; });
}

bool has_mission_tables(const MissionProgress& progress) {
  bool any = false;
  tables(progress, [&](std::string_view, const auto& table) {
    columns(table, [&](std::string_view, const auto& column) { any = any || !column.empty(); });
  });
  return any;
}

bool fits_mission(const Scenario& scenario, const MissionProgress& progress) {
  const Mission& mission = *scenario.mission;
  return progress.verdict.since.size() == 1 && progress.counters.value.size() == counter_count &&
         progress.parts.unit.size() == Cast(scenario).size() &&
         progress.groups.stage.size() == mission.roles.size() &&
         progress.triggers.fired.size() == mission.triggers.size() &&
         progress.objectives.status.size() == mission.objectives.size() &&
         progress.crews.health.size() == mission.roster.size() &&
         progress.tags.structure.size() == mission.markers.size() &&
         progress.losses.own.size() == scenario.rules.unit_types.size() &&
         progress.radio.size() <= max_radio_log;
}

bool are_parts_played(const State& state, const Roster& roster) {
  std::vector<bool> playing(state.units.size());
  for (const UnitHandle unit : state.mission.parts.unit) {
    if (unit == UnitHandle{}) continue;
    const auto row = roster.find(state, unit);
    if (!row || playing[*row]) return false;
    playing[*row] = true;
  }
  return true;
}

bool are_objectives_sound(const Mission& mission, const ObjectiveStates& states, Tick now) {
  for (std::size_t index = 0; index < mission.objectives.size(); ++index) {
    if (states.zones_reached[index] > route_length(mission.objectives[index])) return false;
  }
  return none_above(states.status, ObjectiveStatus::failed) && none_above(states.since, now) &&
         none_above(states.lost, max_casualties) &&
         none_above(states.lost_health, std::uint64_t{max_casualties} * max_points);
}

bool are_crews_sound(const Crews& crews) {
  const auto from_zero_to = [](const Column<std::int32_t>& column, std::int32_t most) {
    return std::ranges::all_of(column, [most](std::int32_t value) { return value >= 0 && value <= most; });
  };
  return from_zero_to(crews.health, full_crew * crew_steps) && from_zero_to(crews.hull_left, 100);
}

}  // namespace

const char* broken_mission(const Scenario& scenario, const State& state, const Roster& roster) {
  const MissionProgress& progress = state.mission;
  if (!scenario.mission) return has_mission_tables(progress) ? "the match has no mission" : nullptr;
  if (!fits_mission(scenario, progress)) return "the mission's tables do not fit the mission";
  const Tick now = state.globals.tick;
  if (progress.outcome() > MissionOutcome::withdrawn || progress.verdict.since.front() > now ||
      (state.globals.phase == Phase::decided && !is_final(progress.outcome()))) {
    return "the mission's outcome is not one that it could have";
  }
  if (!are_parts_played(state, roster)) return "a part in the mission is not one unit's";
  if (!none_above(progress.groups.stage, Stage::awake)) return "a group's stage is unknown";
  if (!are_objectives_sound(*scenario.mission, progress.objectives, now))
    return "an objective is out of range";
  if (!are_crews_sound(progress.crews)) return "a crew's health is out of range";
  const auto is_message = [&](std::uint32_t message) { return message < scenario.mission->messages.size(); };
  if (!std::ranges::all_of(progress.radio.message, is_message) || !none_above(progress.radio.tick, now))
    return "a radio message is unknown, or yet to be sent";
  const bool countable =
      none_above(progress.losses.own, max_casualties) && none_above(progress.losses.enemy, max_casualties);
  return countable ? nullptr : "the mission's losses are out of range";
}

}  // namespace muster::sim
