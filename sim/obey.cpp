#include <algorithm>
#include <span>
#include <tuple>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

using Group = std::span<Row>;
using Outcome = std::optional<Refusal>;

// Gives each unit its own spot in a square round the place, keeping north in the north and west in the
// west so that few paths cross.
void form_up(Battlefield& field, Group group, Vec2 place) {
  Units& units = field.state.units;
  const auto count = static_cast<std::int32_t>(group.size());
  std::int32_t side = 1;
  while (side * side < count) ++side;
  const std::int32_t ranks = (count + side - 1) / side;

  Length radius{};
  for (const Row row : group) radius = std::max(radius, field.type_of(row).radius);
  const Length half_spacing = std::min(radius * 3 / 2, max_stray / side);

  std::ranges::sort(group, {}, [&](Row row) { return std::tuple(units.position[row].z, row); });
  for (std::int32_t rank = 0; rank < ranks; ++rank) {
    const std::int32_t first = rank * side;
    const std::int32_t width = std::min(side, count - first);
    const Group members = group.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(width));
    std::ranges::sort(members, {}, [&](Row row) { return std::tuple(units.position[row].x, row); });
    std::int32_t file = 0;
    for (const Row row : members) {
      const Vec2 offset{half_spacing * (2 * file++ - (width - 1)), half_spacing * (2 * rank - (ranks - 1))};
      units.goal[row] = field.scenario.map.nearest_inside(place + offset);
    }
  }
}

Outcome send(Battlefield& field, Group group, Vec2 place, Activity activity) {
  if (!field.scenario.map.contains(place)) return Refusal::off_the_map;
  for (const Row row : group) field.state.units.activity[row] = activity;
  form_up(field, group, place);
  return std::nullopt;
}

Outcome carry_out(Battlefield& field, Group group, const Move& move) {
  return send(field, group, move.place, Activity::move);
}

Outcome carry_out(Battlefield& field, Group group, const AttackMove& move) {
  return send(field, group, move.place, Activity::attack_move);
}

Outcome carry_out(Battlefield& field, Group group, const Attack& attack) {
  const auto target = field.find(attack.target);
  if (!target) return Refusal::dead_target;
  if (field.team_of(*target) == field.team_of(group.front())) return Refusal::friendly_target;
  for (const Row row : group) {
    field.state.units.activity[row] = Activity::attack;
    field.state.units.target[row] = attack.target;
  }
  return std::nullopt;
}

Outcome carry_out(Battlefield& field, Group group, const Stop& /*stop*/) {
  for (const Row row : group) field.state.units.activity[row] = Activity::idle;
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> obey(Battlefield& field, const Order& order) {
  if (index_of(order.seat) >= field.scenario.seats.size()) return Refusal::no_such_seat;
  if (order.units.size() > max_units_per_order) return Refusal::too_many_units;

  std::vector<Row> group;
  for (const UnitHandle handle : order.units) {
    // Units die while orders travel, so the rest still obey.
    const auto row = field.find(handle);
    if (!row) continue;
    if (field.state.units.seat[*row] != order.seat) return Refusal::other_seats_unit;
    group.push_back(*row);
  }
  if (group.empty()) return Refusal::no_living_unit;
  std::ranges::sort(group);
  group.erase(std::ranges::unique(group).begin(), group.end());

  return std::visit([&](const auto& command) { return carry_out(field, group, command); }, order.command);
}

std::string_view explain(Refusal refusal) {
  switch (refusal) {
    case Refusal::no_such_seat: return "the seat is not in this match";
    case Refusal::too_many_units: return "the order names more than 10,000 units";
    case Refusal::other_seats_unit: return "the order names a unit of another seat";
    case Refusal::no_living_unit: return "the order names no living unit";
    case Refusal::off_the_map: return "the place is off the map";
    case Refusal::dead_target: return "the target is dead";
    case Refusal::friendly_target: return "the target is on your team";
  }
  return "";
}

}  // namespace muster::sim
