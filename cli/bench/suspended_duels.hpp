#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/ids.hpp"
#include "protocol/result.hpp"

namespace muster::cli {

struct DuelsWanted {
  std::uint32_t count = 0;
  // Each is between this and one checkpoint interval further on, so that their checkpoints do not coincide.
  Tick ticks_played = 0;
  // A seed whose duel is decided sooner than this afterwards is passed over.
  Tick ticks_left = 0;
};

// Plays computer duels on all cores, each from its own seed, and leaves them in a data directory as a stopped
// server would. Returns the names of their rooms.
Result<std::vector<std::string>> suspend_duels(const std::filesystem::path& data_dir,
                                               const protocol::Game& game, DuelsWanted wanted);

}  // namespace muster::cli
