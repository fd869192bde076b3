#pragma once

#include "protocol/game.hpp"
#include "sim/world.hpp"

namespace muster::frontline::records {

// Whatever the seat's team does not know now becomes zero, which the simulation takes for something dead.
Bytes resolve_aliases(const sim::World& world, protocol::OrderView order, BytesView secret);

}  // namespace muster::frontline::records
