#pragma once

#include <memory>

#include "games/frontline/brain_source.hpp"
#include "protocol/game.hpp"
#include "sim/world.hpp"

namespace muster::frontline {

// A sim::World behind the interface that the network code knows.
std::unique_ptr<protocol::Simulation> make_simulation(sim::Scenario scenario);
// One that can also seat the brains that the settings name.
std::unique_ptr<protocol::Simulation> make_simulation(sim::Scenario scenario,
                                                      muster::v1::MatchSettings settings,
                                                      SharedBrains brains);
// Of a simulation that Frontline made.
const sim::World& world_of(const protocol::Simulation& simulation);

}  // namespace muster::frontline
