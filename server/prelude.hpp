#pragma once

#include <filesystem>
#include <vector>

#include "protocol/match_state.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::server {

// The beginning of an earlier match, from which a referee has another go on.
struct Prelude {
  v1::Launch launch;
  std::vector<v1::Frame> frames;
  // After the last of them.
  protocol::Ledger ledger;
};

// Reads the disk, so it is for a worker. The match may be named by the first 8 or more digits of its id.
Result<Prelude> read_prelude(const std::filesystem::path& replays, const protocol::Game& game,
                             const v1::Restart& restart);

}  // namespace muster::server
