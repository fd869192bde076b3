#pragma once

#include <memory>

#include "protocol/game.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline {

// A sim::World behind the interface that the network code knows.
std::unique_ptr<protocol::Simulation> make_simulation(sim::Scenario scenario);

}  // namespace muster::frontline
