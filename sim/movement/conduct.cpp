#include "sim/movement/conduct.hpp"

#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/economy/economy.hpp"
#include "sim/movement/formation.hpp"
#include "sim/movement/movement.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"

// What each step means for where a unit goes, and when the step is done.
namespace muster::sim {
namespace {

// A unit that has been jostled for this long, this near its goal, is as near as the crowd will let it be.
constexpr std::uint16_t jostled_ticks = 2 * ticks_per_second;
constexpr Length crowd_radius = world_units(128);
constexpr Length guard_distance = world_units(72);

Decision finish(Battlefield& field, Row row) {
  finish_step(field, row);
  return std::nullopt;
}

// The target, if a unit on its way somewhere should turn aside for it. One that is out of range is worth it
// only in the unit's own element.
std::optional<Mark> quarry(const Battlefield& field, Row row) {
  auto mark = current_mark(field, row);
  if (!mark || field.type_of(row).is_aircraft()) return mark;
  if (in_firing_position(field, row, *mark)) return mark;
  const Ground element = element_of(field.type_of(row).mobility);
  return !mark->airborne && field.terrain.is(cell_at(mark->place.ground), element) ? mark : std::nullopt;
}

Decision travel(Battlefield& field, Row row) {
  const Step step = field.state.units.step[row];
  if (step.verb != Verb::move) {
    if (const auto mark = quarry(field, row); mark && field.state.units.stuck[row] < given_up)
      return engage(field, row, *mark);
  }
  if (!has_arrived(field, row, step.goal, arrival_radius(field.type_of(row))))
    return head_for_goal(field, row);
  if (step.verb == Verb::patrol) {
    repeat_step(field, row);
  } else {
    finish_step(field, row);
    // A plane overshoots, and comes back to land where it was sent.
    if (field.type_of(row).is_aircraft()) field.state.units.post[row] = step.goal;
  }
  return std::nullopt;
}

// It goes after what its stance allows, but no further than the leash from its home.
std::optional<Mark> quarry_near(const Battlefield& field, Row row, Vec2 home) {
  const MoveStance stance = field.state.units.move_stance[row];
  const auto mark = stance == MoveStance::hold ? std::nullopt : quarry(field, row);
  if (!mark || stance == MoveStance::roam) return mark;
  const Length reach = field.rules().leash + field.armament_of(row).against(mark->airborne).most;
  return within(mark->place.ground - home, reach) ? mark : std::nullopt;
}

Decision stand_by(Battlefield& field, Row row) {
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  Vec2& post = units.post[row];
  if (const auto mark = quarry_near(field, row, post)) {
    if (units.move_stance[row] == MoveStance::roam)
      post = field.scenario.map.nearest_inside(units.position[row]);
    field.set(row, Flag::away_from_post);
    return engage(field, row, *mark);
  }
  if (type.is_aircraft()) return std::nullopt;
  // One that was only shoved aside stays where it is put.
  if (field.has(row, Flag::away_from_post) && !has_arrived(field, row, post, arrival_radius(type) * 2))
    return Intent{post};
  field.set(row, Flag::away_from_post, false);
  units.stuck[row] = 0;
  post = units.position[row];
  return std::nullopt;
}

Decision attack(Battlefield& field, Row row) {
  const Units& units = field.state.units;
  if (units.step[row].verb == Verb::attack_ground) return engage(field, row, *current_mark(field, row));
  const auto target = field.find(units.step[row].subject);
  const bool possible = target && field.hostile(row, *target) && field.on_war_map(*target) &&
                        field.armament_of(row).against(field.airborne(*target)).any();
  if (!possible || units.stuck[row] >= given_up || !detects(field, field.team_of(row), *target))
    return finish(field, row);
  return engage(field, row, mark_of(field, *target));
}

Decision escort(Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const auto ward = field.find(units.step[row].subject);
  if (!ward || field.hostile(row, *ward)) return finish(field, row);
  const Vec2 place = units.position[*ward];
  if (const auto mark = quarry_near(field, row, place)) return engage(field, row, *mark);
  return stay_near(field, row, *ward);
}

Decision go_to_work(Battlefield& field, Row row) {
  const Units& units = field.state.units;
  const Step& step = units.step[row];
  if (const auto workplace = workplace_of(field, row)) {
    if (within(workplace->place - units.position[row], workplace->reach)) {
      return field.type_of(row).is_aircraft() ? Decision(Intent{units.position[row]}) : std::nullopt;
    }
    if (units.stuck[row] >= given_up) return finish(field, row);
    return Intent{.place = workplace->place, .reach = workplace->reach - workplace->reach / 8};
  }
  // Helping a factory or a builder lasts through its idle spells. Helping with anything else ends.
  const auto helped = field.find(step.subject);
  const bool stays = step.verb == Verb::guard ||
                     (step.verb == Verb::assist && helped && field.type_of(*helped).build_power > 0);
  return stays ? escort(field, row) : finish(field, row);
}

Decision follow_step(Battlefield& field, Row row) {
  if (field.task_of(row) != TaskKind::none) return carry_on_task(field, row);
  switch (field.state.units.step[row].verb) {
    case Verb::idle: return stand_by(field, row);
    case Verb::move:
    case Verb::attack_move:
    case Verb::patrol: return travel(field, row);
    case Verb::attack:
    case Verb::attack_ground: return attack(field, row);
    case Verb::guard:
    case Verb::assist:
    case Verb::repair:
    case Verb::capture:
    case Verb::build:
    case Verb::reclaim: return go_to_work(field, row);
    case Verb::load: return load_passenger(field, row);
    case Verb::unload: return unload_passengers(field, row);
    case Verb::wait:
    case Verb::march:
    case Verb::march_round:
    case Verb::stand_for_battle: return lead(field, row);
    case Verb::follow: return keep_station(field, row);
    case Verb::self_destruct: return std::nullopt;
    case Verb::hold_station:
    case Verb::bombard:
    case Verb::produce:
    case Verb::set_stance:
    case Verb::join_squad: break;
  }
  return finish(field, row);
}

}  // namespace

Length arrival_radius(const UnitType& type) {
  if (type.mobility == Mobility::plane) return std::max(turning_radius(type) / 2, type.speed * 2);
  if (type.mobility == Mobility::ship) return type.radius * 2;
  // Nothing jostles a train, so it can stop where it was sent.
  if (type.mobility == Mobility::train) return type.radius / 4;
  return std::max(type.radius, type.speed * 2);
}

bool has_arrived(const Battlefield& field, Row row, Vec2 goal, Length radius) {
  const Units& units = field.state.units;
  const Vec2 offset = goal - units.position[row];
  return within(offset, radius) || units.stuck[row] >= given_up ||
         (units.stuck[row] >= jostled_ticks && within(offset, crowd_radius));
}

Intent head_for_goal(Battlefield& field, Row row) {
  Step& step = field.state.units.step[row];
  // Once among its group's stations it finds its own way, and keeps to that.
  const Vec2 position = field.state.units.position[row];
  if (step.anchor != step.goal && field.its_turn(row, 8) &&
      within(step.anchor - position, length(step.goal - step.anchor) + crowd_radius * 2)) {
    step.anchor = step.goal;
  }
  return Intent{step.goal, step.anchor};
}

Decision engage(const Battlefield& field, Row row, const Mark& mark) {
  const UnitType& type = field.type_of(row);
  const Envelope envelope = field.armament_of(row).against(mark.airborne);
  const Vec2 position = field.state.units.position[row];
  const bool too_near = squared(mark.place.ground - position) < squared(envelope.least);
  const bool can_shoot = in_firing_position(field, row, mark) && !field.has(row, Flag::shot_blocked);
  if (type.mobility == Mobility::plane || (!can_shoot && !too_near)) {
    return Intent{.place = mark.place.ground,
                  .reach = mark.unit ? type.radius + field.type_of(*mark.unit).radius : Length{}};
  }
  // With no intent at all, a helicopter would land.
  return type.is_aircraft() ? Decision(Intent{position}) : std::nullopt;
}

Decision lead(Battlefield& field, Row row) {
  const Step step = field.state.units.step[row];
  if (step.verb == Verb::stand_for_battle) return std::nullopt;
  if (step.verb == Verb::wait) return field.tick() >= step.detail ? finish(field, row) : std::nullopt;
  // drive() takes it through the waypoint exactly, unless something is in the way.
  if (has_arrived(field, row, step.goal, {})) {
    pass_waypoint(field, row);
    return std::nullopt;
  }
  return Intent{.place = step.goal, .pace = Length{static_cast<std::int32_t>(step.detail)}};
}

Intent stay_near(Battlefield& field, Row row, Row ward) {
  field.state.units.stuck[row] = 0;
  return {.place = field.state.units.position[ward], .reach = guard_distance + field.type_of(ward).radius};
}

std::optional<Intent> decide(Battlefield& field, Row row) {
  const Step before = field.state.units.step[row];
  const Decision decision = follow_step(field, row);
  // The next step begins in the tick in which the last one ends, so no unit pauses between them.
  return decision || field.state.units.step[row] == before ? decision : follow_step(field, row);
}

void count_down(Battlefield& field, Row row) {
  Units& units = field.state.units;
  if (static_cast<Tick>(++units.progress[row]) < field.rules().self_destruct_time) return;
  field.hits.push_back({row, {units.seat[row], {}}, max_points});
}

}  // namespace muster::sim
