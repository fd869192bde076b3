#include "sim/movement/conduct.hpp"
#include "sim/movement/formation.hpp"
#include "sim/orders/steps.hpp"

namespace muster::sim {
namespace {

// Far enough that a plane has room to turn towards it.
constexpr Length evasion_run = world_units(1024);

// Only aircraft leave their routes to fight.
Decision pursue(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  if (field.tick() < units.evade_until[row])
    return Intent{units.position[row] + from_polar(units.evade_towards[row], evasion_run)};
  if (units.engagement[row] == Engagement::last_known) return Intent{units.last_known[row]};
  const auto mark = current_mark(field, row);
  return mark ? engage(field, row, *mark) : std::nullopt;
}

Intent keep_to_route(Battlefield& field, Row row) {
  Intent intent = head_for_goal(field, row);
  intent.height = {static_cast<std::int32_t>(field.state.units.step[row].detail)};
  return intent;
}

Decision follow_leg(Battlefield& field, Row row) {
  const Step step = field.state.units.step[row];
  if (!has_arrived(field, row, step.goal, arrival_radius(field.type_of(row))))
    return keep_to_route(field, row);
  if (step.verb == Verb::patrol) {
    repeat_step(field, row);
  } else {
    finish_step(field, row);
  }
  return std::nullopt;
}

// It stays until it has something else to do.
Decision hold_station(Battlefield& field, Row row) {
  const UnitType& type = field.type_of(row);
  if (next_step(field, row) != nullptr) {
    finish_step(field, row);
    return std::nullopt;
  }
  // With no intent at all, an aircraft would land.
  const bool rests = !type.is_aircraft() &&
                     has_arrived(field, row, field.state.units.step[row].goal, arrival_radius(type) * 2);
  return rests || type.speed == Length{} ? std::nullopt : Decision(keep_to_route(field, row));
}

// It closes in on a point that is out of range, and passes over one that it cannot get at.
Decision bombard(Battlefield& field, Row row) {
  const auto mark = current_mark(field, row);
  if (!mark || mark->unit || in_firing_position(field, row, *mark)) return std::nullopt;
  const bool can_close = field.type_of(row).speed > Length{} && field.state.units.stuck[row] < given_up;
  const Decision approach = can_close ? engage(field, row, *mark) : std::nullopt;
  if (!approach && next_step(field, row) != nullptr) repeat_step(field, row);
  return approach;
}

}  // namespace

Decision carry_on_task(Battlefield& field, Row row) {
  const Step& step = field.state.units.step[row];
  if (field.type_of(row).is_aircraft()) {
    if (const Decision pursuit = pursue(field, row)) return pursuit;
  }
  switch (step.verb) {
    case Verb::attack_move:
    case Verb::patrol: return follow_leg(field, row);
    case Verb::hold_station: return hold_station(field, row);
    case Verb::bombard: return bombard(field, row);
    case Verb::follow: return keep_station(field, row);
    case Verb::guard: break;
    default: return lead(field, row);
  }
  if (const auto ward = field.find(step.subject); ward && !field.hostile(row, *ward))
    return stay_near(field, row, *ward);
  finish_step(field, row);
  return std::nullopt;
}

}  // namespace muster::sim
