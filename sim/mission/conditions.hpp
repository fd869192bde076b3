#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/battlefield.hpp"

// How a mission's terrain, time of day, difficulty and cheats change the rules' figures. In any other match
// these change nothing.
namespace muster::sim {

inline Cheats cheats_of(const Battlefield& field, Row row) {
  const std::optional<Mission>& mission = field.scenario.mission;
  return mission && mission->is_player(field.state.units.seat[row]) ? mission->cheats : Cheats{};
}

inline Length sight_of(const Battlefield& field, Row row) {
  const Length sight = field.type_of(row).sight;
  if (!field.scenario.mission) return sight;
  const Mission& mission = field.mission();
  const Length by_day = percent_of(sight, mission.figures.climate_sight_percent[index_of(mission.climate)]);
  return std::min(percent_of(by_day, mission.figures.daylight_percent[index_of(mission.time_of_day)]),
                  max_sight);
}

inline Length across_country(const Battlefield& field, Length speed) {
  const std::optional<Mission>& mission = field.scenario.mission;
  return mission ? percent_of(speed, mission->figures.speed_percent[index_of(mission->climate)]) : speed;
}

// A unit can always destroy itself.
inline std::int32_t damage_done_by(const Battlefield& field, const Hit& hit) {
  const SeatId seat = field.state.units.seat[hit.victim];
  if (!field.scenario.mission || hit.shooter.seat == seat) return hit.damage;
  if (field.is(hit.victim, Trait::shielded) || cheats_of(field, hit.victim).invulnerability) return 0;
  const Mission& mission = field.mission();
  std::int64_t damage = hit.damage;
  if (mission.is_player(seat))
    damage = damage * mission.figures.damage_percent[index_of(mission.difficulty)] / 100;
  if (field.is(hit.victim, Trait::dug_in)) damage = damage * mission.figures.dug_in_damage_percent / 100;
  return static_cast<std::int32_t>(std::max<std::int64_t>(damage, std::min(hit.damage, 1)));
}

}  // namespace muster::sim
