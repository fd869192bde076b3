#pragma once

#include <vector>

#include "sim/world.hpp"

namespace muster::ai {

struct UnitSighting {
  sim::UnitHandle handle;
  sim::Vec2 position;
};

// All that a computer player may learn of the world.
class View {
 public:
  View(const sim::World& world, sim::SeatId seat) : world_(world), seat_(seat) {}

  sim::SeatId seat() const { return seat_; }
  sim::Tick tick() const { return world_.state().globals.tick; }
  bool decided() const { return world_.state().globals.phase == sim::Phase::decided; }
  const sim::Map& map() const { return world_.scenario().map; }

  // Both in order of slot, which does not change while a unit lives.
  std::vector<UnitSighting> own_units() const;
  std::vector<UnitSighting> enemies() const;

 private:
  const sim::World& world_;
  sim::SeatId seat_;
};

}  // namespace muster::ai
