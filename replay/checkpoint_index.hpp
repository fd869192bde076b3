#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "replay/chunk_file.hpp"

namespace muster::replay {

// Where a replay's checkpoints are. It is made from the chunks' heads alone, as far as it is asked, so the
// file needs no table at its end that a crash would lose.
class CheckpointIndex {
 public:
  // Eight months of Frontline. Later ones are reached by playing.
  static constexpr std::size_t max_checkpoints = std::size_t{1} << 20;

  // The last one at or before the tick. The search ends at a damaged head, which playing then reports.
  std::optional<ChunkPlace> find(ChunkFile& file, Tick tick);
  // The same for peers' saves. One follows its tick by some way, so this reads all the heads.
  std::optional<ChunkPlace> find_save(ChunkFile& file, Tick tick);

 private:
  void extend(ChunkFile& file, Tick tick);

  std::vector<ChunkPlace> checkpoints_;
  std::vector<ChunkPlace> saves_;
  std::uint64_t unread_ = replay_container.preamble_bytes();
};

}  // namespace muster::replay
