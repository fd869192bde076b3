#include <algorithm>

#include "sim/doctrine/routes.hpp"
#include "sim/doctrine/tasks.hpp"
#include "sim/lifecycle.hpp"
#include "sim/movement/formation.hpp"
#include "sim/orders/obey.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

bool can_move(const UnitType& type) {
  return type.speed > Length{};
}

bool builds(const UnitType& maker, UnitTypeId type) {
  return std::ranges::find(maker.builds, type) != maker.builds.end();
}

// Drops the units that cannot do it, then makes room for that many steps on each. Call it last, as after it
// the order has taken effect.
Outcome enlist(Assignment& job, std::size_t steps, auto able) {
  Battlefield& field = job.field;
  std::erase_if(job.group, [&](Row row) { return !able(row) || field.is(row, Trait::waiting); });
  if (job.group.empty()) return Refusal::none_able;
  const bool needs_queue = job.queued || steps > 1;
  const std::size_t seat_total =
      field.state.seats.queued_steps[index_of(job.seat)] + steps * job.group.size();
  if (needs_queue && seat_total > max_queued_per_seat) return Refusal::queue_full;
  if (job.queued && !std::ranges::all_of(job.group, [&](Row row) { return can_queue(field, row, steps); })) {
    return Refusal::queue_full;
  }
  if (job.queued) return std::nullopt;
  for (const Row row : job.group) {
    clear_steps(field, row);
    field.state.units.target[row] = {};
  }
  return std::nullopt;
}

// The same step for every unit that is at large and whose type passes the test.
Outcome assign(Assignment& job, const Step& step, auto able) {
  const Battlefield& field = job.field;
  const auto fit = [&](Row row) {
    return field.active(row) && field.state.units.handle[row] != step.subject && able(row);
  };
  if (const Outcome refused = enlist(job, 1, fit)) return refused;
  for (const Row row : job.group) append_step(job.field, row, step);
  return std::nullopt;
}

// Unless it is queued, it takes effect without disturbing what the units are doing.
Outcome adjust(Assignment& job, const Step& step, auto apply) {
  if (job.queued) return assign(job, step, [](Row) { return true; });
  if (job.group.empty()) return Refusal::none_able;
  for (const Row row : job.group) apply(row);
  return std::nullopt;
}

Outcome send(Assignment& job, Verb verb, Vec2 place) {
  Battlefield& field = job.field;
  Units& units = field.state.units;
  std::vector<Row> factories;
  for (const Row row : job.group) {
    if (verb == Verb::move && field.type_of(row).is_factory()) factories.push_back(row);
  }
  const auto mobile = [&](Row row) { return field.active(row) && can_move(field.type_of(row)); };
  const Outcome refused = enlist(job, verb == Verb::patrol ? 2 : 1, mobile);
  if (refused && (refused != Refusal::none_able || factories.empty())) return refused;
  for (const Row row : factories) units.post[row] = place;

  for (const Station& station : take_stations(field, job.group, place)) {
    if (verb == Verb::patrol) {
      append_patrol(field, station.row, station.goal, station.anchor);
    } else {
      append_step(field, station.row, {verb, station.goal, station.anchor});
    }
  }
  return std::nullopt;
}

// Why the target will not do for that verb, whoever is asked.
Outcome check_target(const Assignment& job, Verb verb, Row target) {
  const Battlefield& field = job.field;
  const TeamId team = field.scenario.team_of(job.seat);
  const bool enemy = field.enemies_of(team).has(field.team_of(target));
  const bool foreign = enemy || field.team_of(target) == TeamId::neutral;
  if (foreign && !detects(field, team, target)) return Refusal::unseen_target;
  if (verb == Verb::attack && !enemy) return Refusal::friendly_target;
  if (verb == Verb::capture && !foreign) return Refusal::friendly_target;

  bool fit = !foreign;
  if (verb == Verb::attack) fit = field.on_war_map(target) && !field.is(target, Trait::shielded);
  if (verb == Verb::capture) fit = can_change_hands(field, target) && !field.airborne(target);
  if (verb == Verb::load) fit = can_carry(field, job.seat, target);
  return fit ? Outcome{} : Refusal::unfit_target;
}

Outcome check_places(const Map& map, const Task& task) {
  const std::size_t most_targets = task.kind == TaskKind::artillery ? max_waypoints : 0;
  if (task.route.size() > max_waypoints || task.targets.size() > most_targets) return Refusal::malformed;
  for (const Waypoint& waypoint : task.route) {
    if (waypoint.height < Length{} || waypoint.height > max_cruise_height) return Refusal::malformed;
    if (!map.contains(waypoint.place)) return Refusal::off_the_map;
  }
  const bool on_the_map = std::ranges::all_of(task.targets, [&](Vec2 place) { return map.contains(place); });
  return on_the_map ? Outcome{} : Refusal::off_the_map;
}

Outcome check_subject(const Assignment& job, const Task& task) {
  const bool escort = task.kind == TaskKind::escort;
  if (!escort && task.subject == UnitHandle{}) return std::nullopt;
  if (!escort && !is_raid(task.kind)) return Refusal::malformed;
  const auto subject = job.field.find(task.subject);
  if (!subject) return Refusal::dead_target;
  if (const Outcome refused = check_target(job, escort ? Verb::guard : Verb::attack, *subject))
    return refused;
  return !escort && job.field.airborne(*subject) ? Refusal::unfit_target : Outcome{};
}

}  // namespace

Outcome carry_out(Assignment& job, const Stop& /*stop*/) {
  // Queued, it has nothing to add: a unit stops at the end of its queue anyway.
  return enlist(job, 0, [](Row) { return true; });
}

Outcome carry_out(Assignment& job, const AtPlace& command) {
  const Battlefield& field = job.field;
  if (command.verb < Verb::move || command.verb > Verb::unload) return Refusal::malformed;
  if (!field.scenario.map.contains(command.place)) return Refusal::off_the_map;
  const Step step{command.verb, command.place, command.place};
  switch (command.verb) {
    case Verb::attack_ground:
      return assign(job, step, [&](Row row) { return field.armament_of(row).ground.any(); });
    case Verb::unload: return assign(job, step, [&](Row row) { return field.type_of(row).passengers > 0; });
    default: return send(job, command.verb, command.place);
  }
}

Outcome carry_out(Assignment& job, const AtUnit& command) {
  const Battlefield& field = job.field;
  if (command.verb < Verb::attack || command.verb > Verb::load) return Refusal::malformed;
  const auto target = field.find(command.target);
  if (!target) return Refusal::dead_target;
  if (const Outcome refused = check_target(job, command.verb, *target)) return refused;
  return assign(job, {.verb = command.verb, .subject = command.target}, [&](Row row) {
    const UnitType& type = field.type_of(row);
    switch (command.verb) {
      case Verb::attack: return field.armament_of(row).against(field.airborne(*target)).any();
      case Verb::guard: return can_move(type);
      case Verb::capture: return type.is_builder() && type.captures;
      case Verb::load: return type.passengers > 0;
      default: return type.is_builder();
    }
  });
}

Outcome carry_out(Assignment& job, const Build& build) {
  const Battlefield& field = job.field;
  if (index_of(build.type) >= field.rules().unit_types.size()) return Refusal::malformed;
  if (!field.scenario.map.contains(build.place)) return Refusal::off_the_map;
  // A refusal must not betray a structure in the fog. The builder finds out when it gets there.
  const auto site = site_for(field, field.rules()[build.type], build.place, field.scenario.team_of(job.seat));
  if (!site) return Refusal::site_blocked;
  return assign(job, {Verb::build, *site, *site, {}, static_cast<std::uint32_t>(build.type)}, [&](Row row) {
    return field.type_of(row).is_builder() && builds(field.type_of(row), build.type);
  });
}

Outcome carry_out(Assignment& job, const Produce& produce) {
  Battlefield& field = job.field;
  if (produce.count == 0 || produce.count > max_queued_per_unit) return Refusal::malformed;
  job.queued = true;
  const auto makes_it = [&](Row row) {
    return field.type_of(row).is_factory() && builds(field.type_of(row), produce.type);
  };
  if (const Outcome refused = enlist(job, produce.count, makes_it)) return refused;
  for (const Row row : job.group) {
    for (std::uint32_t n = 0; n < produce.count; ++n) {
      append_step(field, row, {.verb = Verb::produce, .detail = static_cast<std::uint32_t>(produce.type)});
    }
  }
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const Reclaim& reclaim) {
  const Battlefield& field = job.field;
  const auto wreck = find_wreck(field.state, reclaim.wreck);
  if (!wreck) return Refusal::dead_target;
  const Vec2 place = field.state.wrecks.position[*wreck];
  if (!field.fog.test(field.state.fog.explored, field.scenario.team_of(job.seat), place))
    return Refusal::unseen_target;
  return assign(job, {Verb::reclaim, place, place, {}, static_cast<std::uint32_t>(reclaim.wreck)},
                [&](Row row) { return field.type_of(row).is_builder(); });
}

Outcome carry_out(Assignment& job, const SelfDestruct& /*command*/) {
  if (const Outcome refused = enlist(job, 1, [](Row) { return true; })) return refused;
  for (const Row row : job.group) append_step(job.field, row, {Verb::self_destruct});
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const Stance& stance) {
  if (stance.direct && !on_the_server(job)) return Refusal::server_only;
  if (stance.move > MoveStance::roam || stance.fire > FireStance::at_will) return Refusal::malformed;
  job.queued = job.queued && !stance.direct;
  return adjust(job, {.verb = Verb::set_stance, .detail = pack(stance)},
                [&](Row row) { take_stance(job.field, row, pack(stance)); });
}

Outcome carry_out(Assignment& job, const JoinSquad& join) {
  if (join.squad >= squad_count) return Refusal::malformed;
  return adjust(job, {.verb = Verb::join_squad, .detail = join.squad},
                [&](Row row) { job.field.state.units.squad[row] = static_cast<std::uint8_t>(join.squad); });
}

Outcome carry_out(Assignment& job, const March& march) {
  Battlefield& field = job.field;
  if (march.route.empty() || march.route.size() > max_waypoints) return Refusal::malformed;
  for (const Waypoint& waypoint : march.route) {
    if (!field.scenario.map.contains(waypoint.place)) return Refusal::off_the_map;
  }
  const auto drives = [&](Row row) {
    return field.active(row) && field.type_of(row).mobility == Mobility::ground;
  };
  // A wait, the waypoints, and a stand for battle.
  if (const Outcome refused = enlist(job, march.route.size() + 2, drives)) return refused;
  begin_march(field, job.group, march);
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const Task& task) {
  Battlefield& field = job.field;
  if (task.kind == TaskKind::none || index_of(task.kind) >= task_kind_count) return Refusal::malformed;
  if (const Outcome refused = check_places(field.scenario.map, task)) return refused;
  if (const Outcome refused = check_subject(job, task)) return refused;
  const auto able = [&](Row row) {
    return field.active(row) && field.state.units.handle[row] != task.subject &&
           can_take(field.rules(), field.type_of(row), task.kind);
  };
  if (const Outcome refused = enlist(job, steps_needed(task), able)) return refused;
  begin_task(field, job.group, task);
  return std::nullopt;
}

}  // namespace muster::sim
