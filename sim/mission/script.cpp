#include "sim/mission/script.hpp"

#include <algorithm>
#include <limits>

#include "sim/doctrine/routes.hpp"
#include "sim/mission/casualties.hpp"
#include "sim/mission/markers.hpp"
#include "sim/mission/objectives.hpp"
#include "sim/mission/subjects.hpp"

namespace muster::sim {
namespace {

void lay_out_progress(Battlefield& field) {
  const Mission& mission = field.mission();
  MissionProgress& progress = field.state.mission;
  set_rows(progress.verdict, 1);
  set_rows(progress.groups, mission.roles.size());
  set_rows(progress.triggers, mission.triggers.size());
  set_rows(progress.objectives, mission.objectives.size());
  set_rows(progress.crews, mission.roster.size());
  set_rows(progress.tags, mission.markers.size());
  set_rows(progress.losses, field.rules().unit_types.size());
  progress.counters.value.assign(mission.counters.begin(), mission.counters.end());
  for (std::size_t group = 0; group < mission.roles.size(); ++group)
    progress.groups.stage[group] = mission.roles[group].waits ? Stage::waiting : Stage::called;
  for (std::size_t index = 0; index < mission.objectives.size(); ++index) {
    if (mission.objectives[index].assigned) progress.objectives.status[index] = ObjectiveStatus::open;
  }
}

void cast_as_next_part(Battlefield& field, UnitHandle unit, std::int32_t health_percent) {
  field.state.mission.parts.unit.push_back(unit);
  const auto row = field.find(unit);
  if (!row) return;
  if (health_percent == 0) {
    destroy(field, *row);
  } else {
    std::int32_t& health = field.state.units.health[*row];
    health = std::max(health * health_percent / 100, 1);
  }
}

void cast_parts(Battlefield& field, const Placings& placed) {
  const Mission& mission = field.mission();
  for (std::size_t group = 0; group < placed.size(); ++group) {
    const std::vector<std::int32_t>& health = mission.roles[group].health_percent;
    for (std::size_t n = 0; n < placed[group].size(); ++n)
      cast_as_next_part(field, placed[group][n], health.empty() ? 100 : health[n]);
  }
  for (std::size_t index = 0; index < mission.roster.size(); ++index) {
    const Member& member = mission.roster[index];
    const auto row = add_unit(field, member.seat, member.type, member.place.position, member.place.facing);
    cast_as_next_part(field, row ? field.state.units.handle[*row] : UnitHandle{}, member.health_percent);
    field.state.mission.crews.health[index] = member.crew * crew_steps;
  }
  field.cast.recall(field.scenario, field.state.mission);
}

void set_group_off(Battlefield& field, std::size_t group) {
  const Map& map = field.scenario.map;
  Task task = task_of_role(map, group);
  if (task.start_at > 0) task.start_at += field.tick();
  if (group < map.groups.size() && map.groups[group].subject) {
    const std::vector<Row> subjects = living_in_group(field, *map.groups[group].subject);
    if (!subjects.empty()) task.subject = field.state.units.handle[subjects.front()];
  }
  brief(field, living_in_group(field, group), task);
}

// Movement and combat are over for this tick, so a group that wakes here acts in the next.
void wake_called_groups(Battlefield& field) {
  Column<Stage>& stages = field.state.mission.groups.stage;
  if (std::ranges::count(stages, Stage::called) == 0) return;
  for (std::size_t group = 0; group < stages.size(); ++group) {
    if (stages[group] != Stage::called) continue;
    stages[group] = Stage::awake;
    set_group_off(field, group);
  }
  field.cast.recall(field.scenario, field.state.mission);
}

bool is_sprung(const Battlefield& field, const Trigger& trigger) {
  switch (trigger.kind) {
    case Trigger::Kind::entry: return is_inside(field, trigger.subject, trigger.zones);
    case Trigger::Kind::time: return field.tick() >= trigger.at;
    case Trigger::Kind::counter: break;
  }
  return field.state.mission.counters.value[trigger.counter] >= trigger.at_least;
}

void scan_triggers(Battlefield& field) {
  const std::vector<Trigger>& triggers = field.mission().triggers;
  Column<std::uint8_t>& fired = field.state.mission.triggers.fired;
  for (std::size_t index = 0; index < triggers.size(); ++index) {
    if (fired[index] != 0 || !is_sprung(field, triggers[index])) continue;
    fired[index] = 1;
    perform(field, triggers[index].actions);
  }
}

// A friend who leaves costs the others nothing: the first who plays on has his units.
void hand_on_resigned_units(Battlefield& field) {
  const std::span statuses = std::span(field.state.seats.status).first(field.mission().players);
  const auto heir =
      std::ranges::find_if(statuses, [](SeatStatus each) { return each != SeatStatus::defeated; });
  if (heir == statuses.end() || std::ranges::count(statuses, SeatStatus::defeated) == 0) return;
  const Units& units = field.state.units;
  for (Row row = 0; row < units.size(); ++row) {
    const std::size_t seat = index_of(units.seat[row]);
    if (seat < statuses.size() && statuses[seat] == SeatStatus::defeated && field.on_war_map(row) &&
        units.health[row] > 0) {
      change_hands(field, row, static_cast<SeatId>(heir - statuses.begin()));
    }
  }
}

std::int16_t saturating_sum(std::int16_t a, std::int16_t b) {
  using Limits = std::numeric_limits<std::int16_t>;
  return static_cast<std::int16_t>(std::clamp<std::int32_t>(a + b, Limits::min(), Limits::max()));
}

void perform_action(Battlefield& field, const Action& action) {
  MissionProgress& progress = field.state.mission;
  switch (action.kind) {
    case Action::Kind::wake: call_group(field, action.index); break;
    case Action::Kind::expose:
      progress.groups.exposed[action.index] = 1;
      field.cast.recall(field.scenario, progress);
      break;
    case Action::Kind::demolish: progress.groups.doomed[action.index] = 1; break;
    case Action::Kind::set_counter: progress.counters.value[action.index] = action.value; break;
    case Action::Kind::add_to_counter:
      progress.counters.value[action.index] =
          saturating_sum(progress.counters.value[action.index], action.value);
      break;
    case Action::Kind::say:
      if (progress.radio.size() == max_radio_log) break;
      progress.radio.tick.push_back(field.tick());
      progress.radio.message.push_back(action.index);
      break;
    case Action::Kind::assign:
      if (progress.objectives.status[action.index] != ObjectiveStatus::unassigned ||
          is_final(progress.outcome()))
        break;
      progress.objectives.status[action.index] = ObjectiveStatus::open;
      progress.objectives.since[action.index] = field.tick();
      break;
  }
}

}  // namespace

void perform(Battlefield& field, const Actions& actions) {
  for (const Action& action : actions) perform_action(field, action);
}

void call_group(Battlefield& field, std::size_t group) {
  Stage& stage = field.state.mission.groups.stage[group];
  if (stage == Stage::waiting) stage = Stage::called;
}

void begin_mission(Battlefield& field, const Placings& placed) {
  lay_out_progress(field);
  cast_parts(field, placed);
  clear_away_starting_wrecks(field);
  wake_called_groups(field);
  aim_laser_markers(field);
}

void run_mission(Battlefield& field) {
  // A match's last frame comes after its decision, and the result has to account for that tick too.
  if (field.state.globals.phase == Phase::decided) {
    count_casualties(field);
    return;
  }
  Seats& seats = field.state.seats;
  if (field.mission().cheats.power)
    std::copy_n(seats.storage.begin(), field.mission().players, seats.stock.begin());
  count_casualties(field);
  hand_on_resigned_units(field);
  wake_called_groups(field);
  scan_triggers(field);
  if (field.tick() % ticks_per_second == 0) aim_laser_markers(field);
  judge_mission(field);
}

}  // namespace muster::sim
