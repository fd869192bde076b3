#include "replay/checkpoint_index.hpp"

#include <algorithm>
#include <iterator>

namespace muster::replay {

std::optional<ChunkPlace> CheckpointIndex::find(ChunkFile& file, Tick tick) {
  extend(file, tick);
  const auto after = std::ranges::upper_bound(checkpoints_, tick, {},
                                              [](const ChunkPlace& chunk) { return chunk.head.tick; });
  if (after == checkpoints_.begin()) return std::nullopt;
  return *std::prev(after);
}

void CheckpointIndex::extend(ChunkFile& file, Tick tick) {
  while (checkpoints_.size() < max_checkpoints) {
    const auto chunk = file.chunk_at(unread_).value_or(std::nullopt);
    if (!chunk || (chunk->head.kind == ChunkKind::frames && chunk->head.tick > tick)) return;
    const bool in_order = checkpoints_.empty() || checkpoints_.back().head.tick <= chunk->head.tick;
    if (chunk->head.kind == ChunkKind::checkpoint && in_order) checkpoints_.push_back(*chunk);
    unread_ = chunk->end();
  }
}

}  // namespace muster::replay
