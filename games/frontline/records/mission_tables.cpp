#include "games/frontline/records/mission_tables.hpp"

#include <algorithm>

#include "games/frontline/records/measures.hpp"
#include "sim/mission/zones.hpp"

namespace muster::frontline::records {
namespace {

static_assert(number_of(sim::MissionOutcome::withdrawn) == number_of(MissionState::withdrawn) &&
              number_of(sim::MissionOutcome::success) == number_of(MissionState::success));
static_assert(number_of(sim::ObjectiveStatus::failed) == number_of(ObjectiveState::failed));

// A marker stands where the mission's author put it, and so tells nothing of what is in the fog.
ObjectiveRow objective_row(const sim::World& world, Index index) {
  const sim::Objective& objective = world.scenario().mission->objectives[index];
  const sim::ObjectiveStates& states = world.state().mission.objectives;
  const sim::Gauge gauge = world.gauge(index);
  ObjectiveRow row{index + 1, static_cast<ObjectiveState>(states.status[index]), gauge.done, gauge.of,
                   states.since[index]};
  if (row.state != ObjectiveState::open) return row;
  if (objective.is_goal() && objective.time > 0) row.deadline = states.since[index] + objective.time;
  if (objective.kind == sim::Objective::Kind::finish_route) {
    const sim::Zone zone = route_zone(world.scenario(), objective, states.zones_reached[index]);
    const sim::Vec2 reach = reach_of(zone);
    row.marked = 1;
    row.place = point_of(centre_of(zone));
    row.radius = steps_of(std::min(reach.x, reach.z));
  } else if (objective.place) {
    row.marked = 1;
    row.place = point_of(*objective.place);
  }
  return row;
}

std::vector<SubjectRow> subject_rows(const Perspective& perspective) {
  const sim::World& world = perspective.world();
  const sim::Units& units = world.state().units;
  std::vector<SubjectRow> rows;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (perspective.awareness(row) != sim::Awareness::seen) continue;
    const bool scripted = perspective.confided_in_by(units.seat[row]) && world.is_scripted(row);
    const SubjectRow subject{perspective.id_of(units.handle[row]), world.objectives_about(row),
                             world.is(row, sim::Trait::shielded) ? 1U : 0U, scripted ? 1U : 0U};
    if ((subject.objectives | subject.shielded | subject.scripted) != 0) rows.push_back(subject);
  }
  std::ranges::sort(rows, {}, &SubjectRow::id);
  return rows;
}

}  // namespace

void capture_mission(const Perspective& perspective, Tables& tables) {
  const sim::World& world = perspective.world();
  const std::optional<sim::Mission>& mission = world.scenario().mission;
  if (!mission || perspective.rounds_only() || !perspective.confided_in_by(sim::SeatId{})) return;
  const sim::MissionProgress& progress = world.state().mission;
  const Tick since = progress.verdict.since.front();
  tables.mission.push_back({1, static_cast<MissionState>(progress.outcome()), since,
                            is_final(progress.outcome()) ? since + mission->figures.outcome_stands : 0});
  for (Index index = 0; index < mission->objectives.size(); ++index) {
    if (progress.objectives.status[index] != sim::ObjectiveStatus::unassigned)
      tables.objectives.push_back(objective_row(world, index));
  }
  tables.subjects = subject_rows(perspective);
  for (Index index = 0; index < mission->roster.size(); ++index) {
    tables.members.push_back({index + 1, perspective.id_if_seen(world.member(index)),
                              progress.crews.whole(index), progress.crews.kills[index]});
  }
  for (Index index = 0; index < progress.radio.size(); ++index)
    tables.radio.push_back({index + 1, progress.radio.tick[index], progress.radio.message[index]});
}

}  // namespace muster::frontline::records
