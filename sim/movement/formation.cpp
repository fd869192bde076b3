#include "sim/movement/formation.hpp"

#include <algorithm>

#include "sim/orders/steps.hpp"

namespace muster::sim {
namespace {

// The leader holds back, so that the others have speed to spare for keeping up.
constexpr std::int32_t pace_percent = 80;
// A member aims at where its station will be after so many ticks, at the speed that gets it there by then.
constexpr std::int32_t look_ahead = 8;
constexpr Length widest_formation = world_units(2048);

bool leads(Verb verb) {
  return verb >= Verb::wait && verb <= Verb::stand_for_battle;
}

// Whether it is on a route, or has one to come.
bool has_route(const Battlefield& field, Row leader) {
  const Units& units = field.state.units;
  if (leads(units.step[leader].verb)) return true;
  for (QueueLink link = units.queue_first[leader]; link != 0; link = field.state.queues.next[link - 1]) {
    if (leads(field.state.queues.step[link - 1].verb)) return true;
  }
  return false;
}

// It stops following, and stays on its task if it has one.
void fall_out(Step& step, Vec2 place) {
  step = {step.task == TaskKind::none ? Verb::move : Verb::hold_station, place, place, {}, 0, step.task};
}

Intent close_up(const Battlefield& field, Row member, Vec2 place, Length gap) {
  const Length distance = length(place - field.state.units.position[member]);
  return {.place = place,
          .reach = gap + world_units(1),
          .pace = std::max((distance - gap) / look_ahead, Length{1})};
}

}  // namespace

std::uint32_t pace_of(const Battlefield& field, std::span<const Row> group) {
  Length slowest = max_surface_speed;
  for (const Row row : group) slowest = std::min(slowest, field.type_of(row).speed);
  return static_cast<std::uint32_t>(percent_of(slowest, group.size() > 1 ? pace_percent : 100).raw);
}

void begin_march(Battlefield& field, std::span<const Row> group, const March& march) {
  const Row leader = group.front();
  const std::uint32_t pace = pace_of(field, group);
  if (march.start_at > field.tick())
    append_step(field, leader, {.verb = Verb::wait, .detail = march.start_at});
  for (const Waypoint& waypoint : march.route) {
    append_step(field, leader,
                {march.loop ? Verb::march_round : Verb::march, waypoint.place, waypoint.place, {}, pace});
    if (!waypoint.battle) continue;
    append_step(field, leader, {Verb::stand_for_battle, waypoint.place});
    break;
  }
  form_ranks(field, group, TaskKind::none);
}

void form_ranks(Battlefield& field, std::span<const Row> group, TaskKind task) {
  const Units& units = field.state.units;
  const Row leader = group.front();
  Length radius{};
  for (const Row row : group) radius = std::max(radius, field.type_of(row).radius);
  const auto members = static_cast<std::int32_t>(group.size() - 1);
  std::int32_t width = 1;
  while (width * width < members) ++width;
  const Length spacing = std::min(radius * 4, widest_formation / width);
  for (std::size_t place = 1; place < group.size(); ++place) {
    const auto n = static_cast<std::int32_t>(place - 1);
    const Vec2 offset{-spacing * (n / width + 1), spacing / 2 * (2 * (n % width) - (width - 1))};
    append_step(field, group[place],
                {Verb::follow, offset, {}, units.handle[leader], units.handle[group[place - 1]].raw, task});
  }
}

void pass_waypoint(Battlefield& field, Row leader) {
  if (field.state.units.step[leader].verb == Verb::march_round) {
    repeat_step(field, leader);
  } else {
    finish_step(field, leader);
  }
}

std::optional<Intent> keep_station(Battlefield& field, Row member) {
  Units& units = field.state.units;
  Step& step = units.step[member];
  const auto leader = field.find(step.subject);
  if (!leader) {
    if (step.task == TaskKind::none) {
      finish_step(field, member);
    } else {
      fall_out(step, units.position[member]);
    }
    return std::nullopt;
  }
  const Vec2 station =
      field.scenario.map.nearest_inside(units.position[*leader] + rotated(step.goal, units.heading[*leader]));
  if (!has_route(field, *leader)) {
    // The route has ended, or the leader has other orders.
    fall_out(step, station);
    return Intent{station};
  }

  // Its goal moves on every tick.
  field.set(member, Flag::needs_plan);
  units.stuck[member] = 0;
  if (field.on_road(*leader) || field.on_road(member) || !field.land.cells().open(cell_at(station))) {
    const Row ahead = field.find({step.detail}).value_or(*leader);
    return close_up(field, member, units.position[ahead],
                    field.type_of(member).radius + field.type_of(ahead).radius);
  }
  return close_up(field, member, station + units.velocity[*leader].ground * look_ahead, {});
}

void pass_on_the_lead(Battlefield& field, Row dead) {
  Units& units = field.state.units;
  const Step last = units.step[dead];
  if (!leads(last.verb)) return;
  // The members of a tasked formation halt, unless the next in single file can see the way.
  if (last.task != TaskKind::none && is_marching(last.verb) && !field.on_road(dead)) return;
  std::vector<Row> members;
  for (Row row = 0; row < units.size(); ++row) {
    const bool follows =
        units.step[row].verb == Verb::follow && units.step[row].subject == units.handle[dead];
    if (follows && units.health[row] > 0 && units.seat[row] == units.seat[dead]) members.push_back(row);
  }
  if (members.empty()) return;
  const Row heir = std::ranges::max(
      members, {}, [&](Row row) { return std::pair(units.step[row].goal.x, -units.step[row].goal.z); });
  const Vec2 heirs_offset = units.step[heir].goal;
  hand_on_route(field, dead, heir);
  if (const auto opponent = field.find(last.subject); opponent &&
                                                      units.step[*opponent].verb == Verb::stand_for_battle &&
                                                      units.step[*opponent].subject == units.handle[dead]) {
    units.step[*opponent].subject = units.handle[heir];
  }
  for (const Row row : members) {
    if (row == heir) continue;
    units.step[row].subject = units.handle[heir];
    units.step[row].goal = limited(units.step[row].goal - heirs_offset, max_stray);
  }
}

}  // namespace muster::sim
