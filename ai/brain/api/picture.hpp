#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/world.hpp"

// What a seat knows of a match at one tick. A brain reads nothing else that changes, so what is left out here
// cannot reach it by any call, and it may think while the match goes on.
namespace muster::ai::brain {

struct KnownUnit {
  sim::UnitHandle handle;
  // Its place in the brain's lists, which Knowledge gives it.
  std::uint32_t slot = 0;
  sim::UnitTypeId type{};
  sim::SeatId seat{};
  sim::Posture posture{};
  sim::Vec2 position;
  sim::Length altitude;
  sim::Angle heading;
  std::int32_t health = 0;
  std::int32_t work_left = 0;

  // The rest is of the seat's own units only.
  std::uint8_t squad = 0;
  sim::MoveStance move_stance{};
  sim::FireStance fire_stance{};
  sim::UnitHandle host{};
  std::uint32_t first_step = 0;
  std::uint32_t step_count = 0;

  bool finished() const { return work_left == 0; }
  bool carried() const { return posture == sim::Posture::carried; }
  bool airborne() const { return posture == sim::Posture::flying || posture == sim::Posture::landing; }
};

// An enemy on radar.
struct Blip {
  sim::UnitHandle handle;
  sim::Vec3 place;
};

struct KnownWreck {
  sim::WreckId id{};
  sim::UnitTypeId type{};
  sim::Vec2 position;
  std::int64_t metal = 0;
};

struct KnownSeat {
  bool playing = false;
  sim::TeamSet enemies;
};

struct Picture {
  sim::Tick tick = 0;
  // The match is undecided, and the seat is still in it.
  bool playing = false;
  // Every unit is listed, so one that is missing is dead.
  bool omniscient = false;
  // For Classic alone.
  sim::Random shared_random;

  sim::Resources stock;
  sim::Resources storage;
  sim::Resources income;  // Both for one tick.
  sim::Resources demand;

  std::vector<KnownSeat> seats;
  std::vector<KnownUnit> units;
  std::vector<sim::Step> steps;
  std::vector<Blip> blips;
  std::vector<KnownWreck> wrecks;
  // One sheet each, as sim::FogLayout lays it out.
  std::vector<std::uint64_t> seen;
  std::vector<std::uint64_t> explored;

  // What it is doing, then what waits in its queue.
  std::span<const sim::Step> steps_of(const KnownUnit& unit) const {
    return std::span(steps).subspan(unit.first_step, unit.step_count);
  }
};

// What two pictures in a row do not show.
struct Incident {
  enum class Kind : std::uint8_t { hit, death };

  Kind kind{};
  sim::UnitHandle unit;
  sim::UnitHandle by;  // Nobody, unless the seat sees it.
  std::int32_t damage = 0;
};

struct Viewer {
  sim::SeatId seat{};
  bool full_awareness = false;
};

bool is_playing(const sim::World& world, sim::SeatId seat);
// Overwrites the picture, and keeps its memory.
void take_picture(const sim::World& world, Viewer viewer, Picture& picture);
// Adds those of the last tick.
void note_incidents(const sim::World& world, Viewer viewer, bool with_hits, std::vector<Incident>& incidents);

}  // namespace muster::ai::brain
