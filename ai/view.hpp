#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ai/situation.hpp"
#include "sim/world.hpp"

namespace muster::ai {

struct Unit {
  sim::UnitHandle handle;
  sim::UnitTypeId type{};
  sim::Vec2 position;
  bool finished = false;
  bool airborne = false;
};

struct Project {
  sim::UnitTypeId type{};
  sim::Vec2 site;  // Of a structure.
};

struct OwnUnit : Unit {
  bool idle = false;
  std::uint8_t squad = 0;
  sim::MoveStance move_stance{};
  sim::FireStance fire_stance{};
  sim::UnitHandle working_on;
  // What it has been told to build or produce, and has not yet placed or delivered.
  std::vector<Project> projects;
};

// In whole units; rates are for a second.
struct Supply {
  std::int64_t stock = 0;
  std::int64_t storage = 0;
  std::int64_t income = 0;
  std::int64_t demand = 0;
};

// What changes in a match, for a player that follows it without simulating it.
struct Briefing {
  sim::Tick tick = 0;
  bool playing = false;
  Supply metal;
  Supply energy;
  std::vector<OwnUnit> own_units;
  std::vector<Unit> enemies;
  MissionSituation situation;  // Only of a mission.
};

// All that a computer player may learn of the world. It asks nothing that a script could not ask too.
class View {
 public:
  View(const sim::World& world, sim::SeatId seat) : world_(world), seat_(seat) {}
  // The world then serves only for the scenario, and for the ground with the structures on it.
  View(const sim::World& ground, sim::SeatId seat, const Briefing& briefing)
      : world_(ground), seat_(seat), briefing_(&briefing) {}

  sim::SeatId seat() const { return seat_; }
  sim::Tick tick() const { return briefing_ ? briefing_->tick : world_.state().globals.tick; }
  // The match is undecided, and this seat is still in it.
  bool playing() const;
  std::size_t computer_seats() const;

  const sim::Scenario& scenario() const { return world_.scenario(); }
  const std::vector<sim::UnitType>& types() const { return world_.scenario().rules.unit_types; }
  const sim::UnitType& type(sim::UnitTypeId id) const { return world_.scenario().rules[id]; }
  const sim::ComputerRules& computer_rules() const { return world_.scenario().rules.computer; }

  sim::Vec2 map_size() const { return world_.scenario().map.size; }
  sim::Vec2 on_map(sim::Vec2 place) const { return world_.scenario().map.nearest_inside(place); }
  const std::vector<sim::Vec2>& metal_spots() const { return world_.scenario().map.metal_spots; }
  sim::Vec2 start() const;
  std::vector<sim::Vec2> enemy_starts() const;
  std::optional<sim::Vec2> site_for(sim::UnitTypeId type, sim::Vec2 place) const {
    return world_.site_for(type, place);
  }
  bool reachable(sim::Mobility mobility, sim::Vec2 from, sim::Vec2 to) const {
    return world_.reachable(mobility, from, to);
  }

  Supply metal() const { return briefing_ ? briefing_->metal : supply(&sim::Resources::metal); }
  Supply energy() const { return briefing_ ? briefing_->energy : supply(&sim::Resources::energy); }
  // Both in order of slot, which does not change while a unit lives. Passengers are left out, and
  // so are the own units that a mission or its autopilot directs.
  std::vector<OwnUnit> own_units() const;
  std::vector<Unit> enemies() const;
  MissionSituation situation() const { return briefing_ ? briefing_->situation : situation_of(world_); }

 private:
  Supply supply(std::int64_t sim::Resources::* resource) const;

  const sim::World& world_;
  sim::SeatId seat_;
  const Briefing* briefing_ = nullptr;
};

}  // namespace muster::ai
