#pragma once

#include <functional>
#include <optional>

#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

struct Verification {
  // Where the simulation stopped, and what it computed there.
  Tick tick = 0;
  Checksum checksum{};
  v1::Standing standing{};
  // False if the file records another checksum for that tick.
  bool agrees = false;
};

// Simulates the replay afresh from its own content, and stops at the first tick that differs.
Result<Verification> verify(Reader& reader, const protocol::Game& game, std::optional<Tick> to_tick = {},
                            const std::function<void(Tick)>& on_tick = {});

}  // namespace muster::replay
