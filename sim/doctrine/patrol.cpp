#include "sim/doctrine/patrol.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/doctrine/engagement.hpp"
#include "sim/doctrine/lookout.hpp"
#include "sim/doctrine/warnings.hpp"
#include "sim/movement/conduct.hpp"
#include "sim/sight/sight.hpp"

namespace muster::sim {
namespace {

// An assignment allows for this much more than the straight flight, to turn in and to catch up.
constexpr std::int32_t travel_allowance = 2;
constexpr Tick turning_allowance = in_ticks(5);
// Beyond this share of its weapons' range, a target is well out of it.
constexpr std::int32_t well_out_percent = 125;

bool is_radar_of(const Battlefield& field, TeamId team, Row row) {
  return field.type_of(row).radar.patches > 0 && field.active(row) && field.team_of(row) != TeamId::neutral &&
         !field.enemies_of(team).has(field.team_of(row));
}

bool radar_sees(const Battlefield& field, Row radar, Row aircraft) {
  const Units& units = field.state.units;
  return units.altitude[aircraft] >
         field.radar.floor_of(units.position[radar], field.type_of(radar).radar, units.position[aircraft]);
}

std::optional<Row> radar_that_sees(const Battlefield& field, TeamId team, Row aircraft) {
  if (!field.state.units.on_radar_of[aircraft].has(team)) return std::nullopt;
  for (Row row = 0; row < field.state.units.size(); ++row) {
    if (is_radar_of(field, team, row) && radar_sees(field, row, aircraft)) return row;
  }
  return std::nullopt;
}

bool is_intruder(Battlefield& field, TeamId team, Row row) {
  if (!field.airborne(row) || !field.enemies_of(team).has(field.team_of(row))) return false;
  const Raster<TeamId>& owner = field.territory().owner;
  const Cell sector = sector_at(field.state.units.position[row]);
  return owner.contains(sector) && owner[sector] != TeamId::none &&
         !field.enemies_of(team).has(owner[sector]);
}

void refresh_tracks(Battlefield& field, TeamId team) {
  const DoctrineRules& rules = field.rules().doctrine;
  Tick& stale_at = field.state.teams.tracks_stale_at[index_of(team)];
  if (field.tick() < stale_at) return;
  stale_at = field.tick() + rules.track_life + 1;

  Tracks& tracks = field.state.tracks;
  for (Row track = tracks.size(); track-- > 0;) {
    if (tracks.team[track] == team) remove_row(tracks, track);
  }
  const Units& units = field.state.units;
  std::int32_t room = rules.tracks;
  for (Row row = 0; row < units.size() && room > 0; ++row) {
    const auto radar = is_intruder(field, team, row) ? radar_that_sees(field, team, row) : std::nullopt;
    if (!radar) continue;
    const Row track = add_row(tracks);
    tracks.team[track] = team;
    tracks.aircraft[track] = units.handle[row];
    tracks.radar[track] = units.handle[*radar];
    --room;
  }
}

Tick time_to_reach(const Battlefield& field, Row row, Vec2 place) {
  const Length distance = length(place - field.state.units.position[row]);
  const std::int32_t travel = distance.raw / std::max(field.type_of(row).speed.raw, 1);
  return static_cast<Tick>(travel) * travel_allowance + turning_allowance;
}

void note_position(Battlefield& field, Row row, Row target) {
  field.state.units.last_known[row] = field.scenario.map.nearest_inside(field.state.units.position[target]);
}

void direct_at(Battlefield& field, Row row, Row target, Row radar) {
  Units& units = field.state.units;
  acquire(field, row, target, Engagement::interception, time_to_reach(field, row, units.position[target]));
  units.directed_by[row] = units.handle[radar];
  note_position(field, row, target);
}

void search_last_known(Battlefield& field, Row row, Row target) {
  const Units& units = field.state.units;
  if (!has_arrived(field, row, units.last_known[row], arrival_radius(field.type_of(row)))) return;
  const TeamId team = field.team_of(row);
  const bool near = within(units.position[target] - units.position[row], field.type_of(row).sight);
  if (const auto radar = radar_that_sees(field, team, target)) {
    direct_at(field, row, target, *radar);
  } else if (near && detects(field, team, target)) {
    begin_attack(field, row, target);
  } else {
    disengage(field, row);
  }
}

}  // namespace

bool take_vector(Battlefield& field, Row row) {
  const TeamId team = field.team_of(row);
  refresh_tracks(field, team);
  const Tracks& tracks = field.state.tracks;
  const Units& units = field.state.units;
  Area nearest = squared(attention_of(field, row) * 2);
  std::optional<std::pair<Row, Row>> chosen;
  for (Row track = 0; track < tracks.size(); ++track) {
    if (tracks.team[track] != team) continue;
    const auto aircraft = field.find(tracks.aircraft[track]);
    const auto radar = field.find(tracks.radar[track]);
    // The list may be old, so what it says is checked.
    if (!aircraft || !radar || !is_radar_of(field, team, *radar) || !field.airborne(*aircraft)) continue;
    if (!field.hostile(row, *aircraft) || !units.on_radar_of[*aircraft].has(team)) continue;
    const Area distance = squared(field.centre_of_hull(*aircraft) - field.centre_of_hull(row));
    if (distance > nearest || !can_intercept(field, row, *aircraft)) continue;
    nearest = distance;
    chosen = {*aircraft, *radar};
  }
  if (chosen) direct_at(field, row, chosen->first, chosen->second);
  return chosen.has_value();
}

void make_for_last_known(Battlefield& field, Row row) {
  Units& units = field.state.units;
  units.engagement[row] = Engagement::last_known;
  units.engaged_until[row] = field.tick() + time_to_reach(field, row, units.last_known[row]);
}

void review_interception(Battlefield& field, Row row, Row target) {
  const Units& units = field.state.units;
  if (field.tick() >= units.engaged_until[row]) {
    disengage(field, row);
    return;
  }
  if (units.engagement[row] == Engagement::last_known) {
    search_last_known(field, row, target);
    return;
  }
  const TeamId team = field.team_of(row);
  const auto radar = field.find(units.directed_by[row]);
  const bool on_radar = units.on_radar_of[target].has(team);
  const Vec2 offset = units.position[target] - units.position[row];
  const Length reach = field.armament_of(row).air.most;
  const bool well_out = !within(offset, percent_of(reach, well_out_percent));
  if (!radar || !is_radar_of(field, team, *radar) || (!on_radar && well_out)) {
    make_for_last_known(field, row);
  } else if (detects(field, team, target)) {
    note_position(field, row, target);
    if (within(offset, reach)) warn_of_lock(field, row, target);
  }
}

}  // namespace muster::sim
