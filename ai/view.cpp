#include "ai/view.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

std::vector<UnitSighting> units_of(const sim::World& world, auto is_wanted_seat) {
  const sim::Units& units = world.state().units;
  std::vector<UnitSighting> found;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (is_wanted_seat(units.seat[row])) found.push_back({units.handle[row], units.position[row]});
  }
  std::ranges::sort(found, {}, [](const UnitSighting& unit) { return unit.handle.slot(); });
  return found;
}

}  // namespace

std::vector<UnitSighting> View::own_units() const {
  return units_of(world_, [this](sim::SeatId seat) { return seat == seat_; });
}

std::vector<UnitSighting> View::enemies() const {
  const sim::Scenario& scenario = world_.scenario();
  return units_of(world_,
                  [&](sim::SeatId seat) { return scenario.team_of(seat) != scenario.team_of(seat_); });
}

}  // namespace muster::ai
