#pragma once

#include <optional>
#include <string>

#include "sim/scenario.hpp"

namespace muster::sim {

// Why a World cannot be made of the scenario's mission, if it cannot. The map and the rules are taken as
// sound.
std::optional<std::string> fault_in_mission(const Scenario& scenario);

}  // namespace muster::sim
