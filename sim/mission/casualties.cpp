#include "sim/mission/casualties.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/mission/script.hpp"
#include "sim/mission/subjects.hpp"

namespace muster::sim {
namespace {

std::optional<std::size_t> member_in(const Battlefield& field, UnitHandle unit) {
  const auto part = field.cast.part_of(unit);
  if (!part || !field.cast.roster().has(*part)) return std::nullopt;
  return *part - field.cast.roster().first;
}

void wound_crew(Battlefield& field, std::size_t member, Row row, std::int32_t damage) {
  Crews& crews = field.state.mission.crews;
  const UnitType& type = field.type_of(row);
  const std::int64_t wound =
      std::int64_t{damage} * field.mission().figures.crew_wound_percent * crew_steps / type.health;
  crews.health[member] = static_cast<std::int32_t>(std::max<std::int64_t>(crews.health[member] - wound, 0));
  if (crews.health[member] > 0 || field.state.units.health[row] == 0) return;
  crews.hull_left[member] = percent_rounded_up(field.state.units.health[row], type.health);
  destroy(field, row);
}

void note_hits(Battlefield& field) {
  std::vector<UnitHandle> killed;
  // Backwards, since the last hit on the dead is the one that killed.
  for (std::size_t index = field.events.size(); index-- > 0;) {
    const Event& hit = field.events[index];
    if (hit.kind != Event::Kind::hit) continue;
    const Row row = *field.find(hit.unit);
    if (field.state.units.health[row] == 0 && std::ranges::count(killed, hit.unit) == 0) {
      killed.push_back(hit.unit);
      if (const auto killer = member_in(field, hit.by)) ++field.state.mission.crews.kills[*killer];
    }
    if (const auto member = member_in(field, hit.unit)) {
      wound_crew(field, *member, row, hit.amount);
    } else if (const auto part = field.cast.part_of(hit.unit)) {
      call_group(field, field.cast.group_of(*part));
    }
  }
}

void demolish_doomed_groups(Battlefield& field) {
  Column<std::uint8_t>& doomed = field.state.mission.groups.doomed;
  for (std::size_t group = 0; group < doomed.size(); ++group) {
    if (std::exchange(doomed[group], 0) == 0) continue;
    for (const Row row : living_in_group(field, group)) destroy(field, row);
  }
}

// The dead, and those of the mission's own units that have been captured.
std::vector<Row> fallen_units(const Battlefield& field) {
  const Units& units = field.state.units;
  std::vector<Row> rows;
  for (Row row = 0; row < units.size(); ++row) {
    const auto part = field.cast.part_of(units.handle[row]);
    if (units.health[row] == 0 || (part && field.cast.team_of(*part) != field.team_of(row)))
      rows.push_back(row);
  }
  return rows;
}

void count_towards_objectives(Battlefield& field, Row row, bool goals_only) {
  const std::vector<Objective>& objectives = field.mission().objectives;
  ObjectiveStates& states = field.state.mission.objectives;
  for (std::size_t index = 0; index < objectives.size(); ++index) {
    if ((goals_only && !objectives[index].is_goal()) || !is_one_of(field, objectives[index].subject, row))
      continue;
    ++states.lost[index];
    states.lost_health[index] += static_cast<std::uint64_t>(field.type_of(row).health);
  }
}

void count_death(Battlefield& field, Row row) {
  Units& units = field.state.units;
  MissionProgress& progress = field.state.mission;
  if (field.team_of(row) != TeamId::neutral && units.work_left[row] == 0) {
    Column<std::uint32_t>& tally =
        field.team_of(row) == players_team ? progress.losses.own : progress.losses.enemy;
    ++tally[index_of(units.type[row])];
  }
  if (const auto member = member_in(field, units.handle[row])) {
    const std::int32_t wound = field.mission().figures.ejection_wound.draw(units.random[row]) * crew_steps;
    progress.crews.health[*member] = std::max(progress.crews.health[*member] - wound, 0);
  }
}

void run_destruction_actions(Battlefield& field, const std::vector<Row>& fallen) {
  const auto has_fallen = [&](Row row) { return std::ranges::binary_search(fallen, row); };
  for (const DestructionAction& action : field.mission().destruction_actions) {
    auto times =
        std::ranges::count_if(fallen, [&](Row row) { return is_one_of(field, action.subject, row); });
    if (times > 0 && !action.each)
      times = std::ranges::all_of(living(field, action.subject), has_fallen) ? 1 : 0;
    for (; times > 0; --times) perform(field, action.actions);
  }
}

void strike_from_cast(Battlefield& field, const std::vector<Row>& fallen) {
  for (const Row row : fallen) {
    if (const auto part = field.cast.part_of(field.state.units.handle[row]))
      field.state.mission.parts.unit[*part] = {};
  }
  field.cast.recall(field.scenario, field.state.mission);
}

}  // namespace

void clear_away_starting_wrecks(Battlefield& field) {
  const std::vector<Row> wrecked = fallen_units(field);
  for (const Row row : wrecked) count_towards_objectives(field, row, true);
  strike_from_cast(field, wrecked);
  remove_dead(field);
  std::ranges::fill(field.state.wrecks.gone_at, std::numeric_limits<Tick>::max());
}

void count_casualties(Battlefield& field) {
  note_hits(field);
  demolish_doomed_groups(field);
  const std::vector<Row> fallen = fallen_units(field);
  if (fallen.empty()) return;
  for (const Row row : fallen) {
    count_towards_objectives(field, row, false);
    if (field.state.units.health[row] == 0) count_death(field, row);
  }
  run_destruction_actions(field, fallen);
  strike_from_cast(field, fallen);
}

}  // namespace muster::sim
