#include "sim/mission/objectives.hpp"

#include <algorithm>

#include "sim/doctrine/tasks.hpp"
#include "sim/mission/script.hpp"
#include "sim/mission/subjects.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

// One objective, as things stand.
class Assessment {
 public:
  Assessment(const Battlefield& field, std::size_t index)
      : field_(field),
        objective_(field.mission().objectives[index]),
        states_(field.state.mission.objectives),
        index_(index),
        alive_(living(field, objective_.subject)) {}

  ObjectiveStatus status() const {
    if (!objective_.is_goal()) return holds() ? ObjectiveStatus::open : ObjectiveStatus::failed;
    if (is_achieved()) return ObjectiveStatus::met;
    const bool hopeless = objective_.kind == Kind::finish_route && cannot_arrive();
    return hopeless || (objective_.time > 0 && is_time_up()) ? ObjectiveStatus::failed
                                                             : ObjectiveStatus::open;
  }

  // Whether it adds one to zones_reached.
  bool reaches_a_zone() const {
    const std::uint32_t reached = states_.zones_reached[index_];
    if (objective_.kind == Kind::keep_out)
      return reached == 0 && is_inside(field_, objective_.subject, objective_.zones);
    if (reached == route_length(objective_)) return false;
    const Zone zone = route_zone(field_.scenario, objective_, reached);
    const auto inside = std::ranges::count_if(
        alive_, [&](Row row) { return contains(zone, field_.state.units.position[row]); });
    return inside >= (reached + 1 < route_length(objective_) ? 1 : arrivals_needed());
  }

  Gauge gauge() const {
    // How much a whole side has is for the players to find out.
    const Subject::Kind subject = objective_.subject.kind;
    const bool secret = subject == Subject::Kind::side || subject == Subject::Kind::anybody;
    const auto count_or_all = [&] {
      return objective_.count > 0 || secret ? objective_.count : lost() + alive();
    };
    switch (objective_.kind) {
      case Kind::destroy: return {lost(), count_or_all()};
      case Kind::damage: return secret ? Gauge{} : Gauge{100 - health_percent(), objective_.percent};
      case Kind::finish_route:
        return {static_cast<std::int32_t>(states_.zones_reached[index_]),
                static_cast<std::int32_t>(route_length(objective_))};
      case Kind::counter: return {counter(), objective_.count};
      case Kind::keep_safe: return secret ? Gauge{} : Gauge{alive(), count_or_all()};
      case Kind::keep_healthy: return secret ? Gauge{} : Gauge{health_percent(), objective_.percent};
      default: return {};
    }
  }

 private:
  using Kind = Objective::Kind;

  std::int32_t alive() const { return static_cast<std::int32_t>(alive_.size()); }
  std::int32_t lost() const { return static_cast<std::int32_t>(states_.lost[index_]); }
  std::int32_t counter() const { return field_.state.mission.counters.value[objective_.counter]; }
  bool is_time_up() const { return field_.tick() - states_.since[index_] >= objective_.time; }

  std::int64_t health() const {
    std::int64_t sum = 0;
    for (const Row row : alive_) sum += field_.state.units.health[row];
    return sum;
  }
  std::int64_t full_health() const {
    auto sum = static_cast<std::int64_t>(states_.lost_health[index_]);
    for (const Row row : alive_) sum += field_.type_of(row).health;
    return sum;
  }
  std::int32_t health_percent() const {
    return percent_rounded_up(health(), std::max<std::int64_t>(full_health(), 1));
  }

  // A train's last wagon may be far behind its locomotive.
  std::int32_t arrivals_needed() const {
    if (objective_.count > 0) return objective_.count;
    return alive_.empty() || field_.type_of(alive_.front()).mobility == Mobility::train ? 1 : alive();
  }

  // Too few are left, or they are a side's formation that has halted for good.
  bool cannot_arrive() const {
    const Units& units = field_.state.units;
    const auto halted = [&](Row row) {
      return !field_.mission().is_player(units.seat[row]) && keeps_formation(field_.task_of(row)) &&
             units.step[row].verb == Verb::hold_station && units.queue_length[row] == 0 &&
             within(units.step[row].goal - units.position[row], field_.type_of(row).radius * 4);
    };
    return alive() < arrivals_needed() ||
           (field_.cast.span_of(objective_.subject) && std::ranges::all_of(alive_, halted));
  }

  bool is_achieved() const {
    switch (objective_.kind) {
      case Kind::destroy: return alive_.empty() || (objective_.count > 0 && lost() >= objective_.count);
      case Kind::damage: return health() * 100 <= full_health() * (100 - objective_.percent);
      case Kind::finish_route: return states_.zones_reached[index_] == route_length(objective_);
      case Kind::hold_out: return is_time_up();
      default: return counter() >= objective_.count;
    }
  }

  bool holds() const {
    switch (objective_.kind) {
      case Kind::keep_safe: return objective_.count > 0 ? alive() >= objective_.count : lost() == 0;
      case Kind::keep_healthy: return health() * 100 >= full_health() * objective_.percent;
      case Kind::keep_waiting:
        return field_.state.mission.groups.stage[objective_.subject.index] == Stage::waiting;
      default: return states_.zones_reached[index_] == 0;
    }
  }

  const Battlefield& field_;
  const Objective& objective_;
  const ObjectiveStates& states_;
  std::size_t index_;
  std::vector<Row> alive_;
};

void settle_objective(Battlefield& field, std::size_t index, ObjectiveStatus status) {
  ObjectiveStates& states = field.state.mission.objectives;
  const Objective& objective = field.mission().objectives[index];
  states.status[index] = status;
  states.since[index] = field.tick();
  perform(field, status == ObjectiveStatus::met ? objective.on_met : objective.on_failed);
}

void for_each_open_objective(const Battlefield& field, auto visit) {
  const std::vector<Objective>& objectives = field.mission().objectives;
  for (std::size_t index = 0; index < objectives.size(); ++index) {
    if (field.state.mission.objectives.status[index] == ObjectiveStatus::open)
      visit(index, objectives[index]);
  }
}

// On every tick, or a quick unit could cross a zone between two polls.
void watch_zones(Battlefield& field) {
  for_each_open_objective(field, [&](std::size_t index, const Objective& objective) {
    const bool spatial =
        objective.kind == Objective::Kind::finish_route || objective.kind == Objective::Kind::keep_out;
    if (spatial && Assessment(field, index).reaches_a_zone())
      ++field.state.mission.objectives.zones_reached[index];
  });
}

bool is_safe_to_leave(const Battlefield& field, const std::vector<Row>& commanders) {
  const Units& units = field.state.units;
  for (Row row = 0; row < units.size(); ++row) {
    const bool threat = units.health[row] > 0 && field.enemies_of(players_team).has(field.team_of(row)) &&
                        field.type_of(row).is_armed() && field.active(row) &&
                        detects(field, players_team, row);
    const auto is_near = [&](Row commander) {
      return within(units.position[row] - units.position[commander], field.mission().figures.safe_distance);
    };
    if (threat && std::ranges::any_of(commanders, is_near)) return false;
  }
  return true;
}

MissionOutcome present_outcome(const Battlefield& field) {
  const Mission& mission = field.mission();
  const auto required = [&](ObjectiveStatus status, bool goals_only) {
    for (std::size_t index = 0; index < mission.objectives.size(); ++index) {
      const Objective& objective = mission.objectives[index];
      if (objective.required && (objective.is_goal() || !goals_only) &&
          field.state.mission.objectives.status[index] == status) {
        return true;
      }
    }
    return false;
  };
  const std::span players = std::span(field.state.seats.status).first(mission.players);
  if (std::ranges::count(players, SeatStatus::defeated) == std::ssize(players))
    return MissionOutcome::withdrawn;
  const std::vector<Row> commanders = living(field, {Subject::Kind::commander});
  if (commanders.empty()) return MissionOutcome::commanders_lost;
  if (required(ObjectiveStatus::failed, false)) return MissionOutcome::objective_failed;
  const bool late = mission.time_limit > 0 && field.tick() >= mission.time_limit;
  if (required(ObjectiveStatus::open, true) || !required(ObjectiveStatus::met, true))
    return late ? MissionOutcome::out_of_time : MissionOutcome::under_way;
  return late || is_safe_to_leave(field, commanders) ? MissionOutcome::success : MissionOutcome::complete;
}

void poll_objectives(Battlefield& field) {
  for_each_open_objective(field, [&](std::size_t index, const Objective&) {
    const ObjectiveStatus status = Assessment(field, index).status();
    if (status != ObjectiveStatus::open) settle_objective(field, index, status);
  });
  const MissionOutcome outcome = present_outcome(field);
  Verdicts& verdict = field.state.mission.verdict;
  if (outcome == verdict.outcome.front()) return;
  verdict.outcome.front() = outcome;
  verdict.since.front() = field.tick();
  if (outcome != MissionOutcome::success) return;
  for_each_open_objective(field, [&](std::size_t index, const Objective& objective) {
    if (!objective.is_goal()) settle_objective(field, index, ObjectiveStatus::met);
  });
}

TeamId first_enemy_team(const Scenario& scenario) {
  const auto enemy =
      std::ranges::find_if(scenario.seats, [](const SeatSetup& seat) { return seat.team != players_team; });
  return enemy == scenario.seats.end() ? TeamId::none : enemy->team;
}

}  // namespace

void judge_mission(Battlefield& field) {
  const MissionProgress& progress = field.state.mission;
  const MissionFigures& figures = field.mission().figures;
  if (!is_final(progress.outcome())) {
    watch_zones(field);
    if (field.tick() % figures.poll_interval == 0) poll_objectives(field);
  }
  if (!is_final(progress.outcome()) || field.tick() - progress.verdict.since.front() < figures.outcome_stands)
    return;
  field.state.globals.phase = Phase::decided;
  field.state.globals.winner =
      progress.outcome() == MissionOutcome::success ? players_team : first_enemy_team(field.scenario);
}

Gauge gauge_of(const Battlefield& field, std::size_t objective) {
  return Assessment(field, objective).gauge();
}

}  // namespace muster::sim
