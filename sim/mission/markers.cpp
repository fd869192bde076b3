#include "sim/mission/markers.hpp"

#include <algorithm>

#include "sim/sight/sight.hpp"
#include "sim/war_map/sectors.hpp"

namespace muster::sim {
namespace {

bool can_tag(const Battlefield& field, const Marker& marker, Row row) {
  const Units& units = field.state.units;
  return field.type_of(row).is_structure() && units.health[row] > 0 && !field.is(row, Trait::shielded) &&
         field.enemies_of(field.scenario.team_of(marker.seat)).has(field.team_of(row)) &&
         sector_at(units.position[row]) == sector_at(marker.place);
}

UnitHandle nearest_untagged(const Battlefield& field, const Marker& marker) {
  const Units& units = field.state.units;
  const auto rank = [&](Row row) {
    return std::pair(squared(units.position[row] - marker.place), units.serial[row]);
  };
  std::optional<Row> nearest;
  for (Row row = 0; row < units.size(); ++row) {
    if (can_tag(field, marker, row) &&
        std::ranges::count(field.state.mission.tags.structure, units.handle[row]) == 0 &&
        (!nearest || rank(row) < rank(*nearest))) {
      nearest = row;
    }
  }
  return nearest ? units.handle[*nearest] : UnitHandle{};
}

}  // namespace

void aim_laser_markers(Battlefield& field) {
  const std::vector<Marker>& markers = field.mission().markers;
  Column<UnitHandle>& tagged = field.state.mission.tags.structure;
  for (std::size_t index = 0; index < markers.size(); ++index) {
    if (markers[index].kind != Marker::Kind::laser) continue;
    const auto held = field.find(tagged[index]);
    if (!held || !can_tag(field, markers[index], *held))
      tagged[index] = nearest_untagged(field, markers[index]);
  }
}

bool is_tagged_for(const Battlefield& field, TeamId team, Row structure) {
  const Column<UnitHandle>& tagged = field.state.mission.tags.structure;
  for (std::size_t index = 0; index < tagged.size(); ++index) {
    if (tagged[index] == field.state.units.handle[structure] &&
        field.scenario.team_of(field.mission().markers[index].seat) == team) {
      return true;
    }
  }
  return false;
}

void reveal_around_markers(Battlefield& field) {
  const Column<UnitHandle>& tagged = field.state.mission.tags.structure;
  for (std::size_t index = 0; index < tagged.size(); ++index) {
    const Marker& marker = field.mission().markers[index];
    const TeamId team = field.scenario.team_of(marker.seat);
    if (marker.kind == Marker::Kind::recon) {
      reveal(field, team, marker.place, marker.range, true);
    } else if (const auto row = field.find(tagged[index])) {
      reveal(field, team, field.state.units.position[*row], sight_cell_size, true);
    }
  }
}

}  // namespace muster::sim
