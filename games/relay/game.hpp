#pragma once

#include <memory>

#include "protocol/game.hpp"

namespace muster::relay {

// Stands for any game that only its clients simulate. Its state is the tick and its checksum is 0, so the
// server seals, records and resumes such a match as it does any other.
std::shared_ptr<const protocol::Game> make_game();

}  // namespace muster::relay
