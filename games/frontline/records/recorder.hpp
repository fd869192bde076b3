#pragma once

#include <memory>

#include "protocol/game.hpp"
#include "sim/world.hpp"

namespace muster::frontline::records {

// What it leaves unsaid depends on what it has said, so its keyframes go only with its own records. The world
// must not go back to an earlier tick under it.
std::unique_ptr<protocol::ViewRecorder> make_recorder(const sim::World& world, protocol::Viewpoint viewpoint,
                                                      BytesView secret = {});

}  // namespace muster::frontline::records
