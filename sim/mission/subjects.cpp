#include "sim/mission/subjects.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

SeatId first_owner(const Battlefield& field, std::uint32_t part) {
  const Cast::Span roster = field.cast.roster();
  if (roster.has(part)) return field.mission().roster[part - roster.first].seat;
  const Map& map = field.scenario.map;
  const std::size_t role = field.cast.group_of(part);
  const std::uint32_t start =
      role < map.groups.size() ? map.groups[role].start : map.trains[role - map.groups.size()].start;
  return field.scenario.seat_at(start).value_or(field.scenario.neutral_seat());
}

bool is_named_by(const Battlefield& field, const Subject& subject, Row row) {
  const Units& units = field.state.units;
  const auto part = field.cast.part_of(units.handle[row]);
  // One that has just been captured keeps its part until its loss is counted, and that is not the captor's.
  const bool captured = part && field.cast.team_of(*part) != field.team_of(row);
  const SeatId seat = captured ? first_owner(field, *part) : units.seat[row];
  const bool players = field.mission().is_player(seat);
  switch (subject.kind) {
    case Subject::Kind::commander: return players && field.type_of(row).commander;
    case Subject::Kind::players: return players;
    case Subject::Kind::side: return index_of(seat) == subject.index;
    case Subject::Kind::anybody: return true;
    default: break;
  }
  return part && field.cast.span_of(subject)->has(*part);
}

}  // namespace

bool is_one_of(const Battlefield& field, const Subject& subject, Row row) {
  return is_named_by(field, subject, row) &&
         (subject.types.empty() || std::ranges::count(subject.types, field.state.units.type[row]) > 0);
}

std::vector<Row> living(const Battlefield& field, const Subject& subject) {
  std::vector<Row> rows;
  const auto consider = [&](Row row) {
    if (field.state.units.health[row] > 0 && is_one_of(field, subject, row)) rows.push_back(row);
  };
  if (const auto span = field.cast.span_of(subject)) {
    for (std::uint32_t part = span->first; part < span->end; ++part) {
      if (const auto row = field.find(field.state.mission.parts.unit[part])) consider(*row);
    }
  } else {
    for (Row row = 0; row < field.state.units.size(); ++row) consider(row);
  }
  return rows;
}

std::vector<Row> living_in_group(const Battlefield& field, std::size_t group) {
  return living(field, {Subject::Kind::group, static_cast<std::uint32_t>(group)});
}

bool is_inside(const Battlefield& field, const Subject& subject, std::span<const std::uint32_t> zones) {
  return std::ranges::any_of(living(field, subject), [&](Row row) {
    return std::ranges::any_of(zones, [&](std::uint32_t zone) {
      return contains(field.mission().zones[zone], field.state.units.position[row]);
    });
  });
}

}  // namespace muster::sim
