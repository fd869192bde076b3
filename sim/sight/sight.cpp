#include "sim/sight/sight.hpp"

#include <algorithm>

#include "sim/mission/conditions.hpp"
#include "sim/mission/markers.hpp"

namespace muster::sim {
namespace {

// An aircraft this far above the ground looks over every hill.
constexpr Length overlook_height = world_units(100);

bool is_lookout(const Battlefield& field, Row row) {
  return field.active(row) && field.team_of(row) != TeamId::neutral;
}

// ORs in a row of bits whose lowest is at column x, which may be off the map.
void stamp(std::span<std::uint64_t> words, std::int32_t x, std::uint64_t bits) {
  if (x < 0) bits >>= static_cast<unsigned>(-x);
  const auto column = static_cast<std::size_t>(std::max(x, 0));
  words[column / 64] |= bits << column % 64;
  if (column % 64 != 0 && column / 64 + 1 < words.size())
    words[column / 64 + 1] |= bits >> (64 - column % 64);
}

void share_with_allies(Battlefield& field) {
  const FogLayout& fog = field.fog;
  Column<std::uint64_t>& seen = field.state.fog.seen;
  Column<std::uint64_t> own;
  for (const TeamId team : fog.teams()) {
    for (const TeamId ally : fog.teams()) {
      if (ally == team || field.enemies_of(team).has(ally)) continue;
      if (own.empty()) own = seen;
      for (std::size_t word = 0; word < fog.sheet_words(); ++word) {
        seen[fog.row_start(team, 0) + word] |= own[fog.row_start(ally, 0) + word];
      }
    }
  }
}

std::vector<Row> working_radars(const Battlefield& field) {
  std::vector<Row> radars;
  for (Row row = 0; row < field.state.units.size(); ++row) {
    if (field.type_of(row).radar.patches > 0 && is_lookout(field, row)) radars.push_back(row);
  }
  return radars;
}

bool cover(Battlefield& field, TeamId team, const std::vector<Row>& radars) {
  field.radar.clear();
  bool any = false;
  for (const Row row : radars) {
    if (field.enemies_of(team).has(field.team_of(row))) continue;
    field.radar.add(field.state.units.position[row], field.type_of(row).radar);
    any = true;
  }
  return any;
}

void sweep_radars(Battlefield& field) {
  Units& units = field.state.units;
  std::ranges::fill(units.on_radar_of, TeamSet{});
  const std::vector<Row> radars = working_radars(field);
  if (radars.empty()) return;
  for (const TeamId team : field.fog.teams()) {
    if (!cover(field, team, radars)) continue;
    for (Row row = 0; row < units.size(); ++row) {
      if (units.altitude[row] > field.radar.floor_at(units.position[row]) && field.on_war_map(row)) {
        units.on_radar_of[row].add(team);
      }
    }
  }
}

}  // namespace

void reveal(Battlefield& field, TeamId team, Vec2 place, Length range, bool high) {
  const FogLayout& fog = field.fog;
  const Cell viewer = sight_cell_at(place);
  const std::int32_t radius = (range + sight_cell_size / 2).raw / sight_cell_size.raw;
  const Viewsheds::Rows disc = field.viewsheds.disc(radius);
  const Viewsheds::Rows unhidden = high ? disc : field.viewsheds.unhidden_from(viewer, radius);
  const std::span seen(field.state.fog.seen);
  const std::int32_t north = viewer.z - radius;
  for (std::int32_t z = std::max(north, 0); z <= std::min(viewer.z + radius, fog.size().z - 1); ++z) {
    const auto index = static_cast<std::size_t>(z - north);
    stamp(seen.subspan(fog.row_start(team, z), fog.row_words()), viewer.x - Viewsheds::max_radius,
          disc[index] & unhidden[index]);
  }
}

void reveal_around(Battlefield& field, Row row) {
  if (!is_lookout(field, row)) return;
  const Units& units = field.state.units;
  const Vec2 place = field.scenario.map.nearest_inside(units.position[row]);
  const bool high =
      field.airborne(row) && units.altitude[row] - field.terrain.surface_at(place) > overlook_height;
  reveal(field, field.team_of(row), place, sight_of(field, row), high);
}

void cover_with_radars(Battlefield& field, TeamId team) {
  cover(field, team, working_radars(field));
}

void update_sight(Battlefield& field) {
  Fog& fog = field.state.fog;
  std::ranges::fill(fog.seen, 0);
  for (Row row = 0; row < field.state.units.size(); ++row) reveal_around(field, row);
  reveal_around_markers(field);
  share_with_allies(field);
  for (std::size_t word = 0; word < fog.seen.size(); ++word) fog.explored[word] |= fog.seen[word];
  sweep_radars(field);
}

}  // namespace muster::sim
