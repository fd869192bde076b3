#pragma once

#include "sim/battlefield.hpp"

namespace muster::sim {

// Sight and radar are brought up to date on one tick in this many.
inline constexpr Tick sight_interval = 8;

void update_sight(Battlefield& field);
// From a place on the map. One that is `high` looks over every hill.
void reveal(Battlefield& field, TeamId team, Vec2 place, Length range, bool high);
void reveal_around(Battlefield& field, Row row);
// Leaves the coverage of that team's own and allied radars in field.radar.
void cover_with_radars(Battlefield& field, TeamId team);

inline bool sees(const Battlefield& field, TeamId team, Row row) {
  const Units& units = field.state.units;
  return units.posture[row] != Posture::carried &&
         field.fog.test(field.state.fog.seen, team, units.position[row]);
}

// By sight or by radar.
inline bool detects(const Battlefield& field, TeamId team, Row row) {
  return sees(field, team, row) ||
         (field.state.units.on_radar_of[row].has(team) && field.state.units.posture[row] != Posture::carried);
}

}  // namespace muster::sim
