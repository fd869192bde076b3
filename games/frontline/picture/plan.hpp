#pragma once

#include <string>
#include <vector>

#include "games/frontline/picture/painter.hpp"

namespace muster::frontline {

// What the author calls each of a mission's roles and zones. One without a name gets no label.
struct PlanNames {
  std::vector<std::string> roles;
  std::vector<std::string> zones;
};

// The state of a scenario that has a mission, under its routes, areas, objectives and markers.
Canvas draw_plan(const Painter& painter, const sim::Scenario& scenario, const sim::State& state,
                 const PlanNames& names);

}  // namespace muster::frontline
