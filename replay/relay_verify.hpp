#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

struct RelayVerification {
  std::uint64_t checksums_matched = 0;
  // The first checked tick of which the players said what the game's rules do not give, and what that was.
  std::optional<Tick> first_desync_tick{};
  std::string disagreement{};
};

// Simulates a relayed match, and holds to that the checksums and the winner that its players agreed on. The
// reader must be at tick 0.
Result<RelayVerification> verify_relayed(Reader& reader, const protocol::Game& game, Tick last_tick,
                                         const std::function<void(Tick)>& on_tick = {});

}  // namespace muster::replay
