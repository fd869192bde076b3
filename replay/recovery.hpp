#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/ids.hpp"
#include "replay/sink.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// The end of a replay that a dead server left, up to its last sound chunk.
struct Remains {
  v1::ReplayHeader header;
  // At least one, oldest first.
  std::vector<v1::Snapshot> checkpoints;
  // All those after the first checkpoint.
  std::vector<v1::Frame> frames;
  // From the last frame, or from close_unplayable().
  std::optional<v1::Ending> ending;
  std::uint64_t sound_bytes = 0;
};

// The first checkpoint is the last one that is at least `ticks` before the end, or else that of tick 0.
Result<Remains> read_remains(const std::filesystem::path& path, Tick ticks);
// Cuts off what follows the sound bytes, and appends from there.
Result<std::unique_ptr<Sink>> reopen_file(const std::filesystem::path& path, std::uint64_t sound_bytes);
// Completes a replay that cannot be played on, with an ending that no frame carries.
Result<> close_unplayable(const std::filesystem::path& path, std::uint64_t sound_bytes);

}  // namespace muster::replay
