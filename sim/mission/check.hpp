#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/scenario.hpp"

namespace muster::sim {

class World;

// Why a World cannot be made of the scenario's mission, if it cannot. The map and the rules are taken as
// sound.
std::optional<std::string> fault_in_mission(const Scenario& scenario);

// Those that found no room, in a world that has not been stepped. Each is a Subject::Kind::unit or member.
std::vector<Subject> misplaced_units(const World& world);

}  // namespace muster::sim
