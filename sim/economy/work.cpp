#include <algorithm>

#include "sim/economy/economy.hpp"
#include "sim/lifecycle.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

// A new unit drives this far clear of a factory without a rally point.
constexpr Length forecourt = world_units(48);
// A unit of build power reclaims this much metal a second.
constexpr std::int64_t reclaim_per_power_tick = Resources::per_unit / ticks_per_second;

const UnitType& product_of(const Battlefield& field, Row factory) {
  return field.rules()[static_cast<UnitTypeId>(field.state.units.step[factory].detail)];
}

bool is_producing(const Battlefield& field, Row row) {
  return field.active(row) && field.state.units.step[row].verb == Verb::produce;
}

bool has_room_for_more(const Battlefield& field, SeatId seat) {
  return field.state.seats.units_alive[index_of(seat)] < field.rules().unit_limit;
}

bool needs_work(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  return field.on_war_map(row) && (units.work_left[row] > 0 || units.health[row] < field.type_of(row).health);
}

// What one who assists or guards that unit should lend a hand to.
std::optional<Row> work_of(const Battlefield& field, Row helped) {
  if (needs_work(field, helped) || is_producing(field, helped)) return helped;
  const Step& step = field.state.units.step[helped];
  const auto its_subject = step.verb == Verb::repair ? field.find(step.subject) : std::nullopt;
  return its_subject && needs_work(field, *its_subject) ? its_subject : std::nullopt;
}

std::optional<Row> subject_of(const Battlefield& field, Row builder) {
  const Step& step = field.state.units.step[builder];
  const auto subject = field.find(step.subject);
  if (!subject) return std::nullopt;
  const bool foreign = field.hostile(builder, *subject) || field.team_of(*subject) == TeamId::neutral;
  if (step.verb == Verb::capture) {
    const bool possible = foreign && can_change_hands(field, *subject) && !field.airborne(*subject);
    return possible && detects(field, field.team_of(builder), *subject) ? subject : std::nullopt;
  }
  if (foreign) return std::nullopt;
  if (step.verb == Verb::repair) return needs_work(field, *subject) ? subject : std::nullopt;
  return work_of(field, *subject);
}

// The step becomes one of finishing the frame, which may be there already.
void break_ground(Battlefield& field, Row builder) {
  Units& units = field.state.units;
  const Step step = units.step[builder];
  const auto type = static_cast<UnitTypeId>(step.detail);
  auto frame = field.find(field.structures[cell_at(step.goal)]);
  if (const auto site = frame ? std::nullopt : site_for(field, field.rules()[type], step.goal)) {
    if (!has_room_for_more(field, units.seat[builder])) return;
    frame = add_frame(field, units.seat[builder], type, *site, {});
  }
  if (frame && units.type[*frame] == type && units.seat[*frame] == units.seat[builder]) {
    units.step[builder] = {.verb = Verb::repair, .subject = units.handle[*frame]};
  } else {
    finish_step(field, builder);
  }
}

void reclaim(Battlefield& field, Row builder) {
  const Row wreck = *find_wreck(field.state, WreckId{field.state.units.step[builder].detail});
  std::int64_t& left = field.state.wrecks.metal[wreck];
  const std::int64_t taken = std::min(left, field.type_of(builder).build_power * reclaim_per_power_tick);
  left -= taken;
  field.state.seats.stock[index_of(field.state.units.seat[builder])].metal += taken;
}

// It takes as long as building the thing would, and costs nothing.
void capture(Battlefield& field, Row builder, Row prize) {
  std::int32_t& progress = field.state.units.progress[builder];
  progress += field.type_of(builder).build_power * work_per_power_tick;
  if (progress < total_work(field.type_of(prize))) return;
  change_hands(field, prize, field.state.units.seat[builder]);
  finish_step(field, builder);
}

// A finished unit mends at the pace at which it was built, for nothing.
void mend(Battlefield& field, Row row, std::int32_t power) {
  const UnitType& type = field.type_of(row);
  const std::int64_t per_build = std::int64_t{type.health} * power;
  const std::int64_t ticks = std::int64_t{type.build_time} * ticks_per_second;
  // Whole points only, so the fractions are spread over the ticks.
  const std::int64_t phase = field.tick() % ticks;
  const std::int64_t points = per_build * (phase + 1) / ticks - per_build * phase / ticks;
  std::int32_t& health = field.state.units.health[row];
  health = static_cast<std::int32_t>(std::min<std::int64_t>(health + points, type.health));
}

// It waits if the seat is at its limit, or the door is blocked.
void roll_out(Battlefield& field, Row factory) {
  Units& units = field.state.units;
  if (!has_room_for_more(field, units.seat[factory])) return;
  const Vec2 centre = units.position[factory];
  const Vec2 door = centre + Vec2{{}, field.type_of(factory).radius + product_of(field, factory).radius};
  const auto unit = add_unit(field, units.seat[factory], static_cast<UnitTypeId>(units.step[factory].detail),
                             door, Angle{} + degrees(90));
  if (!unit) return;
  const bool has_rally_point = units.post[factory] != centre;
  const Vec2 goal =
      has_rally_point ? units.post[factory] : field.scenario.map.nearest_inside(door + Vec2{{}, forecourt});
  if (has_rally_point || !field.type_of(*unit).is_aircraft())
    append_step(field, *unit, {Verb::move, goal, goal});
  finish_step(field, factory);
}

struct Progress {
  const UnitType* type;
  std::int64_t done;
};

// Of a frame, or of a factory's product.
Progress progress_of(const Battlefield& field, Row subject) {
  const Units& units = field.state.units;
  if (is_producing(field, subject)) return {&product_of(field, subject), units.progress[subject]};
  return {&field.type_of(subject), total_work(field.type_of(subject)) - units.work_left[subject]};
}

Job job_on(const Battlefield& field, Row subject, Row worker) {
  const auto [type, done] = progress_of(field, subject);
  const std::int32_t most = field.type_of(worker).build_power * work_per_power_tick;
  return {subject, field.state.units.seat[worker],
          static_cast<std::int32_t>(std::clamp<std::int64_t>(total_work(*type) - done, 0, most))};
}

}  // namespace

std::optional<Workplace> workplace_of(const Battlefield& field, Row builder) {
  const UnitType& type = field.type_of(builder);
  const Step& step = field.state.units.step[builder];
  if (!type.is_builder()) return std::nullopt;
  switch (step.verb) {
    case Verb::build:
      return Workplace{step.goal,
                       type.build_range + field.rules()[static_cast<UnitTypeId>(step.detail)].radius};
    case Verb::reclaim:
      if (!find_wreck(field.state, WreckId{step.detail})) return std::nullopt;
      return Workplace{step.goal, type.build_range};
    case Verb::guard:
    case Verb::assist:
    case Verb::repair:
    case Verb::capture:
      if (const auto subject = subject_of(field, builder)) {
        return Workplace{field.state.units.position[*subject],
                         type.build_range + field.type_of(*subject).radius, subject};
      }
      return std::nullopt;
    default: return std::nullopt;
  }
}

std::optional<Job> work(Battlefield& field, Row builder) {
  const Units& units = field.state.units;
  const Verb verb = units.step[builder].verb;
  if (verb == Verb::produce) {
    if (units.progress[builder] < total_work(product_of(field, builder)))
      return job_on(field, builder, builder);
    roll_out(field, builder);
    return std::nullopt;
  }

  const auto workplace = workplace_of(field, builder);
  if (!workplace || !within(workplace->place - units.position[builder], workplace->reach))
    return std::nullopt;
  if (verb == Verb::build) {
    break_ground(field, builder);
  } else if (verb == Verb::reclaim) {
    reclaim(field, builder);
  } else if (verb == Verb::capture) {
    capture(field, builder, *workplace->subject);
  } else if (units.work_left[*workplace->subject] == 0 && needs_work(field, *workplace->subject)) {
    mend(field, *workplace->subject, field.type_of(builder).build_power);
  } else {
    return job_on(field, *workplace->subject, builder);
  }
  return std::nullopt;
}

// Costs are differences of running totals, so that they add up to the price exactly.
Resources cost_of(const Battlefield& field, Row subject, std::int32_t work) {
  const auto [type, done] = progress_of(field, subject);
  const std::int64_t total = total_work(*type);
  return type->cost.scaled(std::min(done + work, total), total) -
         type->cost.scaled(std::min(done, total), total);
}

void advance(Battlefield& field, Row subject, std::int32_t work) {
  Units& units = field.state.units;
  const auto [type, done] = progress_of(field, subject);
  const std::int64_t total = total_work(*type);
  const std::int64_t now_done = std::min(done + work, total);
  if (is_producing(field, subject)) {
    units.progress[subject] = static_cast<std::int32_t>(now_done);
  } else if (done < total) {
    // A frame gains health as it grows, from the one point that it began with.
    const std::int64_t gained = (type->health - 1) * now_done / total - (type->health - 1) * done / total;
    units.health[subject] =
        static_cast<std::int32_t>(std::min<std::int64_t>(units.health[subject] + gained, type->health));
    units.work_left[subject] = static_cast<std::int32_t>(total - now_done);
    if (now_done == total) finish_frame(field, subject);
  }
}

}  // namespace muster::sim
