#include "ai/situation.hpp"

#include <algorithm>

namespace muster::ai {

MissionSituation situation_of(const sim::World& world) {
  const sim::State& state = world.state();
  const sim::Units& units = state.units;
  MissionSituation situation{state.mission.outcome(), {}, {}};
  const sim::ObjectiveStates& objectives = state.mission.objectives;
  for (std::size_t index = 0; index < objectives.status.size(); ++index)
    situation.objectives.push_back({objectives.status[index], objectives.zones_reached[index]});

  for (sim::Row row = 0; row < units.size(); ++row) {
    const sim::Posture posture = units.posture[row];
    if (units.work_left[row] > 0 || posture == sim::Posture::carried) continue;
    const sim::Step& step = units.step[row];
    situation.pieces.push_back(
        {.handle = units.handle[row],
         .type = units.type[row],
         .seat = units.seat[row],
         .position = units.position[row],
         .health = units.health[row],
         .airborne = posture == sim::Posture::flying || posture == sim::Posture::landing,
         .detected = world.awareness(sim::players_team, row) >= sim::Awareness::radar_contact,
         .shielded = world.is(row, sim::Trait::shielded),
         .objectives = world.objectives_about(row),
         .member = world.is(row, sim::Trait::member),
         .scripted = world.is_scripted(row),
         .verb = step.verb,
         .goal = step.goal,
         .subject = step.subject,
         .move_stance = units.move_stance[row],
         .fire_stance = units.fire_stance[row]});
  }
  std::ranges::sort(situation.pieces, {}, [](const Piece& piece) { return piece.handle.slot(); });
  return situation;
}

}  // namespace muster::ai
