#include "sim/state/doctrine_invariants.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/war_map/contacts.hpp"

namespace muster::sim {
namespace {

bool has_sound_engagement(const Scenario& scenario, const Units& units, Row row) {
  const Engagement engagement = units.engagement[row];
  const TaskKind task = units.step[row].task;
  const bool directed = engagement == Engagement::interception || engagement == Engagement::last_known;
  return engagement <= Engagement::battle && (engagement == Engagement::none || task != TaskKind::none) &&
         (!directed || task == TaskKind::combat_air_patrol) && units.chosen_weapon[row] <= Slot::none &&
         units.health_checked[row] >= 0 && scenario.map.contains(units.leg_from[row]) &&
         scenario.map.contains(units.last_known[row]);
}

bool is_sound_soldier(const UnitType& type, const Units& units, Row row) {
  constexpr std::int32_t greatest_bonus = 2;
  const auto up_to = [](std::int8_t stat, std::int32_t most) {
    return stat >= 0 && stat <= most + greatest_bonus;
  };
  const SoldierStats& stats = units.stats[row];
  return up_to(stats.alertness, max_soldier_stat) && up_to(stats.initiative, max_soldier_stat) &&
         up_to(stats.mobility, max_soldier_mobility) && up_to(stats.skill, max_soldier_stat) &&
         units.grenades[row] <= (type.grenade == WeaponId::none ? 0 : 1) &&
         units.action[row] <= SoldierAction::attack && units.next_axis[row] <= Axis::z &&
         units.steps_left[row] <= stats.mobility;
}

// Each list's slots must be taken once each, from the first on.
bool has_sound_lists(const Scenario& scenario, const Units& units) {
  std::map<std::pair<TeamId, std::uint16_t>, std::uint32_t> slots_taken;
  for (Row row = 0; row < units.size(); ++row) {
    const TeamId team = scenario.team_of(units.seat[row]);
    const std::uint16_t list = units.listed_in[row];
    const std::uint8_t slot = units.list_slot[row];
    if (list > (team == TeamId::neutral ? 0 : ContactLists::lists_per_team(scenario.map))) return false;
    if (slot > (list == 0 ? 0 : ContactList::capacity)) return false;
    if (slot == 0) continue;
    std::uint32_t& taken = slots_taken[{team, list}];
    const std::uint32_t bit = 1U << (slot - 1U);
    if ((taken & bit) != 0) return false;
    taken |= bit;
  }
  return std::ranges::all_of(slots_taken,
                             [](const auto& list) { return (list.second & (list.second + 1)) == 0; });
}

}  // namespace

bool fits_task(const Step& step, const UnitType& type) {
  const bool drives = type.mobility == Mobility::ground;
  if (step.task == TaskKind::none) return step.verb < Verb::wait || (step.verb <= Verb::follow && drives);
  if (index_of(step.task) >= task_kind_count) return false;
  switch (step.verb) {
    case Verb::attack_move:
    case Verb::patrol:
    case Verb::hold_station: return step.detail <= static_cast<std::uint32_t>(max_cruise_height.raw);
    case Verb::guard:
    case Verb::wait:
    case Verb::bombard: return true;
    case Verb::march:
    case Verb::march_round:
    case Verb::stand_for_battle:
    case Verb::follow: return drives;
    default: return false;
  }
}

const char* broken_doctrine(const Scenario& scenario, const State& state) {
  const Units& units = state.units;
  for (Row row = 0; row < units.size(); ++row) {
    if (!has_sound_engagement(scenario, units, row))
      return "a unit's engagement is not one that it could have";
    if (!is_sound_soldier(scenario.rules[units.type[row]], units, row))
      return "a soldier's stats are out of range";
  }
  if (!has_sound_lists(scenario, units)) return "the contact lists are broken";
  const auto most_tracks = scenario.seats.size() * static_cast<std::size_t>(scenario.rules.doctrine.tracks);
  return state.tracks.size() > most_tracks ? "there are too many radar tracks" : nullptr;
}

}  // namespace muster::sim
