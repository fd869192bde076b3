#pragma once

#include <cstdint>
#include <vector>

#include "sim/world.hpp"

namespace muster::ai {

// A unit of any seat, as the autopilot of a mission knows it.
struct Piece {
  sim::UnitHandle handle;
  sim::UnitTypeId type{};
  sim::SeatId seat{};
  sim::Vec2 position;
  std::int32_t health = 0;
  bool airborne = false;
  bool detected = false;  // By the players' team, which may therefore name it in an order.
  bool shielded = false;
  std::uint32_t objectives = 0;  // A bit for each open one that is about it.

  // Only of the players' team.
  bool member = false;  // Of the roster.
  bool scripted = false;
  sim::Verb verb = sim::Verb::idle;
  sim::Vec2 goal{};
  sim::UnitHandle subject{};
  sim::MoveStance move_stance{};
  sim::FireStance fire_stance{};
};

struct MissionSituation {
  struct Progress {
    sim::ObjectiveStatus status{};
    std::uint32_t zones_reached = 0;
  };

  sim::MissionOutcome outcome{};
  std::vector<Progress> objectives;  // As in the Mission.
  std::vector<Piece> pieces;         // Finished, and not passengers.
};

// All of it, whatever the fog.
MissionSituation situation_of(const sim::World& world);

// The autopilot commands these, and leaves a player's structures and builders to the built-in player.
inline bool belongs_in_lance(const sim::UnitType& type, bool member) {
  return member || (type.is_armed() && type.speed > sim::Length{} && !type.is_builder());
}

}  // namespace muster::ai
