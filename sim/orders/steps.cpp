#include "sim/orders/steps.hpp"

#include <utility>

#include "sim/doctrine/engagement.hpp"

namespace muster::sim {
namespace {

// Two bits for each stance, in which 3 means unchanged.
constexpr std::uint32_t unchanged = 3;
// Step::detail of the point from which a patrol began.
constexpr std::uint32_t patrol_origin = 1;

std::uint32_t& queued_by_seat(Battlefield& field, Row row) {
  return field.state.seats.queued_steps[index_of(field.state.units.seat[row])];
}

void enqueue(Battlefield& field, Row row, const Step& step) {
  Units& units = field.state.units;
  Queues& queues = field.state.queues;
  QueueLink& spare = field.state.globals.spare_queue_rows;
  const QueueLink link = spare != 0 ? spare : add_row(queues) + 1;
  spare = std::exchange(queues.next[link - 1], 0);
  queues.step[link - 1] = step;
  (units.queue_last[row] == 0 ? units.queue_first[row] : queues.next[units.queue_last[row] - 1]) = link;
  units.queue_last[row] = link;
  ++units.queue_length[row];
  ++queued_by_seat(field, row);
}

// An idle step if there is none.
Step dequeue(Battlefield& field, Row row) {
  Units& units = field.state.units;
  Queues& queues = field.state.queues;
  const QueueLink link = units.queue_first[row];
  if (link == 0) return {};
  units.queue_first[row] =
      std::exchange(queues.next[link - 1], std::exchange(field.state.globals.spare_queue_rows, link));
  if (units.queue_first[row] == 0) units.queue_last[row] = 0;
  --units.queue_length[row];
  --queued_by_seat(field, row);
  return std::exchange(queues.step[link - 1], {});
}

const Step& last_step(const Battlefield& field, Row row) {
  const QueueLink last = field.state.units.queue_last[row];
  return last == 0 ? field.state.units.step[row] : field.state.queues.step[last - 1];
}

// True if it took no time, and is done.
bool do_at_once(Battlefield& field, Row row, const Step& step) {
  if (step.verb == Verb::set_stance) take_stance(field, row, step.detail);
  if (step.verb == Verb::join_squad) field.state.units.squad[row] = static_cast<std::uint8_t>(step.detail);
  return step.verb == Verb::set_stance || step.verb == Verb::join_squad;
}

void begin(Battlefield& field, Row row, Step step) {
  while (do_at_once(field, row, step)) step = dequeue(field, row);
  Units& units = field.state.units;
  const UnitType& type = field.type_of(row);
  const bool was_busy = units.step[row].verb != Verb::idle;
  // An aircraft comes home from a task.
  const bool keeps_post = type.is_structure() || (type.is_aircraft() && field.task_of(row) != TaskKind::none);
  units.leg_from[row] = field.scenario.map.nearest_inside(units.position[row]);
  if (step.verb == Verb::idle && was_busy && !keeps_post) units.post[row] = units.leg_from[row];
  if (step.task != field.task_of(row)) disengage(field, row);
  units.steps_left[row] = 0;
  // An aircraft's progress is that of its rearming, unless a step needs it.
  const auto counts = [](Verb verb) { return verb == Verb::self_destruct || verb == Verb::capture; };
  if (!type.is_aircraft() || counts(step.verb) || counts(units.step[row].verb)) units.progress[row] = 0;
  units.step[row] = step;
  units.stuck[row] = 0;
  field.set(row, Flag::needs_plan);
  field.set(row, Flag::away_from_post, false);
}

}  // namespace

void clear_steps(Battlefield& field, Row row) {
  while (field.state.units.queue_first[row] != 0) dequeue(field, row);
  begin(field, row, {});
}

void append_step(Battlefield& field, Row row, const Step& step) {
  if (field.state.units.step[row].verb == Verb::idle) {
    begin(field, row, step);
  } else {
    enqueue(field, row, step);
  }
}

void finish_step(Battlefield& field, Row row) {
  begin(field, row, dequeue(field, row));
}

void repeat_step(Battlefield& field, Row row) {
  const Step step = field.state.units.step[row];
  // Taking the next first keeps a full queue within its limit.
  const Step next = dequeue(field, row);
  if (next.verb != Verb::idle) enqueue(field, row, step);
  begin(field, row, next);
}

void append_patrol(Battlefield& field, Row row, Vec2 goal, Vec2 anchor) {
  const Step before = last_step(field, row);
  append_step(field, row, {Verb::patrol, goal, anchor});
  if (before.verb != Verb::patrol) {
    const bool goes_somewhere = before.verb == Verb::move || before.verb == Verb::attack_move;
    const Vec2 origin =
        goes_somewhere ? before.goal : field.scenario.map.nearest_inside(field.state.units.position[row]);
    append_step(field, row, {Verb::patrol, origin, origin, {}, patrol_origin});
    return;
  }
  // The new point moves up to just before the origin, so that the round keeps the order that was given.
  Queues& queues = field.state.queues;
  Step& last = queues.step[field.state.units.queue_last[row] - 1];
  bool past_origin = false;
  for (QueueLink link = field.state.units.queue_first[row]; link != 0; link = queues.next[link - 1]) {
    Step& step = queues.step[link - 1];
    past_origin = past_origin || (step.verb == Verb::patrol && step.detail == patrol_origin);
    if (past_origin) std::swap(step, last);
  }
}

void hand_on_route(Battlefield& field, Row from, Row to) {
  clear_steps(field, to);
  for (Step step = field.state.units.step[from]; step.verb != Verb::idle; step = dequeue(field, from)) {
    if (step.verb >= Verb::wait && step.verb <= Verb::hold_station && step.verb != Verb::follow)
      append_step(field, to, step);
  }
}

const Step* next_step(const Battlefield& field, Row row) {
  const QueueLink first = field.state.units.queue_first[row];
  return first == 0 ? nullptr : &field.state.queues.step[first - 1];
}

bool can_queue(const Battlefield& field, Row row, std::size_t steps) {
  return field.state.units.queue_length[row] + steps <= max_queued_per_unit;
}

std::uint32_t pack(const Stance& stance) {
  return (stance.move ? static_cast<std::uint32_t>(*stance.move) : unchanged) << 2U |
         (stance.fire ? static_cast<std::uint32_t>(*stance.fire) : unchanged);
}

void take_stance(Battlefield& field, Row row, std::uint32_t packed) {
  Units& units = field.state.units;
  if (const std::uint32_t move = packed >> 2U & 3U; move != unchanged)
    units.move_stance[row] = static_cast<MoveStance>(move);
  if (const std::uint32_t fire = packed & 3U; fire != unchanged) {
    units.fire_stance[row] = static_cast<FireStance>(fire);
    if (units.fire_stance[row] != FireStance::at_will && field.task_of(row) == TaskKind::none)
      units.target[row] = {};
  }
}

}  // namespace muster::sim
