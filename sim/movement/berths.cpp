#include <algorithm>
#include <vector>

#include "sim/doctrine/tasks.hpp"
#include "sim/movement/movement.hpp"

namespace muster::sim {
namespace {

constexpr Tick booking_interval = 16;

// Ahead and right of the host's centre: two abreast, down its length.
Vec2 berth_offset(const UnitType& host, std::int32_t berth) {
  const std::int32_t pairs = (host.berths + 1) / 2;
  return {host.radius / (pairs + 1) * (2 * (berth / 2) - (pairs - 1)),
          host.radius / 3 * (berth % 2 == 0 ? -1 : 1)};
}

std::optional<Vec2> free_berth(const Battlefield& field, Row host) {
  const Units& units = field.state.units;
  std::vector<Vec2> taken;
  for (Row row = 0; row < units.size(); ++row) {
    if (units.host[row] == units.handle[host] && units.posture[row] != Posture::carried)
      taken.push_back(units.waypoint[row]);
  }
  for (std::int32_t berth = 0; berth < field.type_of(host).berths; ++berth) {
    const Vec2 offset = berth_offset(field.type_of(host), berth);
    if (std::ranges::find(taken, offset) == taken.end()) return offset;
  }
  return std::nullopt;
}

void book(Battlefield& field, Row aircraft, Row host) {
  Units& units = field.state.units;
  const auto berth = free_berth(field, host);
  if (!berth) return;
  units.host[aircraft] = units.handle[host];
  units.waypoint[aircraft] = *berth;
  units.progress[aircraft] = 0;
}

void book_nearest(Battlefield& field, Row aircraft) {
  const Units& units = field.state.units;
  std::vector<Row> hosts;
  for (Row row = 0; row < units.size(); ++row) {
    const UnitType& type = field.type_of(row);
    if (type.berths > 0 && !type.is_aircraft() && units.seat[row] == units.seat[aircraft] &&
        field.active(row))
      hosts.push_back(row);
  }
  std::ranges::stable_sort(hosts, {},
                           [&](Row row) { return squared(units.position[row] - units.position[aircraft]); });
  for (const Row host : hosts) {
    book(field, aircraft, host);
    if (units.host[aircraft] != UnitHandle{}) return;
  }
}

// True once it is ready again.
bool rearm(Battlefield& field, Row row) {
  Units& units = field.state.units;
  if (static_cast<Tick>(units.progress[row]) < field.rules().flight.rearm_time) {
    ++units.progress[row];
    return false;
  }
  units.ammunition[row] = field.armament_of(row).magazines;
  field.set(row, Flag::called_off, false);
  return true;
}

}  // namespace

bool is_spent(const Battlefield& field, Row row) {
  const Armament& armament = field.armament_of(row);
  const Magazines& rounds = field.state.units.ammunition[row];
  if (field.has(row, Flag::called_off)) return true;
  const TaskKind task = field.task_of(row);
  if (is_bombing(task)) return !armament.has_bombs(rounds);
  if (is_raid(task)) return !armament.can_engage(rounds, false);
  if (task == TaskKind::sweep || task == TaskKind::combat_air_patrol)
    return !armament.can_engage(rounds, true);
  return armament.armed() && !armament.can_engage(rounds, false) && !armament.can_engage(rounds, true);
}

Vec3 berth_of(const Battlefield& field, Row aircraft, Row host) {
  const Units& units = field.state.units;
  return {units.position[host] + rotated(units.waypoint[aircraft], units.heading[host]),
          units.altitude[host] + field.type_of(host).height};
}

void attend_to_rearming(Battlefield& field, Row row, bool busy, bool homeless) {
  Units& units = field.state.units;
  const bool low = !field.armament_of(row).full(units.ammunition[row]) || field.has(row, Flag::called_off);
  const auto host = field.find(units.host[row]);
  if (!host || units.seat[*host] != units.seat[row]) {
    units.host[row] = {};
    if (busy || (!low && !homeless) || !field.its_turn(row, booking_interval)) return;
    book_nearest(field, row);
    if (units.host[row] != UnitHandle{} && !field.airborne(row)) units.posture[row] = Posture::flying;
    return;
  }

  const bool aboard = !field.airborne(row);
  if (aboard && low && !rearm(field, row) && units.step[row].verb != Verb::move) return;
  // A pad is cleared for the next. On a ship there is nowhere else to wait.
  const bool makes_room = aboard && field.type_of(*host).is_structure() && !homeless;
  if (busy || makes_room) units.host[row] = {};
  if (aboard && units.host[row] == UnitHandle{}) units.posture[row] = Posture::flying;
}

}  // namespace muster::sim
