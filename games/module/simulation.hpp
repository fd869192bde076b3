#pragma once

#include <memory>

#include "games/module/module.hpp"
#include "protocol/game.hpp"

namespace muster::module {

// A module's state behind the interface that the network code knows. Its snapshots are the module's own
// saves, so a client cannot tell it from a peer. Once the module has failed, fault() says how, and the state
// stands.
Result<std::unique_ptr<protocol::Simulation>> make_simulation(SharedModule module, const v1::Launch& launch);

}  // namespace muster::module
