#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

struct TickRange {
  // The check begins at the last checkpoint at or before it, and takes that on trust.
  Tick from = 0;
  std::optional<Tick> to{};
};

struct Verification {
  Tick first_tick = 0;
  // Where the simulation stopped, and what it computed there.
  Tick tick = 0;
  Checksum checksum{};
  v1::Standing standing{};
  // False if the file says something else at that tick, and then the disagreement says what.
  bool agrees = false;
  std::string disagreement{};
};

// Simulates the replay afresh from its own content, holds every frame, checkpoint and update and the ending
// to that, and stops at the first that differs. Under another rules version it fails, and says whether the
// record track is whole. The reader must not have moved yet.
Result<Verification> verify(Reader& reader, const protocol::Game& game, TickRange range = {},
                            const std::function<void(Tick)>& on_tick = {});

}  // namespace muster::replay
