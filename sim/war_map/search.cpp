#include "sim/war_map/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

bool flies_too_low(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  return units.altitude[row] - field.terrain.surface_at(units.position[row]) <
         field.rules().doctrine.lowest_air_target;
}

bool is_air_defence(const Battlefield& field, Row row) {
  return !field.type_of(row).is_aircraft() &&
         field.armament_of(row).weapons[index_of(Slot::anti_air_1)] != nullptr;
}

}  // namespace

std::vector<Row> first_ring(const Battlefield& field, const Search& search) {
  const TeamId own = field.team_of(search.seeker);
  const Cell centre = sector_at(field.state.units.position[search.seeker]);
  std::vector<Row> found;
  const auto gather = [&](Cell offset) {
    const bool corner = offset.x != 0 && std::abs(offset.x) == std::abs(offset.z);
    for (const TeamId team : field.fog.teams()) {
      if (!field.enemies_of(own).has(team)) continue;
      for (const UnitHandle contact : field.contacts.at(team, centre + offset, search.layer).contacts()) {
        const Row row = *field.find(contact);
        if (detects(field, own, row) && !field.is(row, Trait::shielded) && search.wanted(row))
          found.insert(found.end(), corner ? 2 : 1, row);
      }
    }
    return false;
  };
  const std::int32_t last = in_sectors(search.range.most);
  for (std::int32_t ring = in_sectors(search.range.least); ring <= last && found.empty(); ++ring)
    any_in_ring({}, ring, gather);
  return found;
}

std::optional<Row> pick_target(Battlefield& field, Search search, Pick pick) {
  const bool in_the_air = search.layer == Layer::air;
  if (in_the_air && pick == Pick::closest) {
    search.wanted = [&field, wanted = std::move(search.wanted)](Row row) {
      return !flies_too_low(field, row) && wanted(row);
    };
  }
  const std::vector<Row> found = first_ring(field, search);
  if (found.empty()) return std::nullopt;
  if (pick == Pick::closest) {
    const Column<Vec2>& position = field.state.units.position;
    return std::ranges::min(
        found, {}, [&](Row row) { return octagonal_length(position[row] - position[search.seeker]); });
  }
  const std::int32_t choice = field.state.globals.war_random.below(static_cast<std::int32_t>(found.size()));
  const Row chosen = found[static_cast<std::size_t>(choice)];
  return in_the_air && flies_too_low(field, chosen) ? std::nullopt : std::optional(chosen);
}

std::optional<Row> pick_air_defence(Battlefield& field, const Search& search, Pick pick) {
  for (const bool fixed : {pick == Pick::closest, pick != Pick::closest}) {
    Search narrowed = search;
    narrowed.wanted = [&](Row row) {
      return is_air_defence(field, row) && field.type_of(row).is_structure() == fixed && search.wanted(row);
    };
    if (const auto found = pick_target(field, std::move(narrowed), pick)) return found;
  }
  return std::nullopt;
}

}  // namespace muster::sim
