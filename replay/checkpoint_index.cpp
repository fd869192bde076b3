#include "replay/checkpoint_index.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace muster::replay {
namespace {

std::optional<ChunkPlace> last_up_to(const std::vector<ChunkPlace>& chunks, Tick tick) {
  const auto after =
      std::ranges::upper_bound(chunks, tick, {}, [](const ChunkPlace& chunk) { return chunk.head.tick; });
  if (after == chunks.begin()) return std::nullopt;
  return *std::prev(after);
}

void add_if_in_order(std::vector<ChunkPlace>& chunks, const ChunkPlace& chunk) {
  if (chunks.empty() || chunks.back().head.tick <= chunk.head.tick) chunks.push_back(chunk);
}

}  // namespace

std::optional<ChunkPlace> CheckpointIndex::find(ChunkFile& file, Tick tick) {
  extend(file, tick);
  return last_up_to(checkpoints_, tick);
}

std::optional<ChunkPlace> CheckpointIndex::find_save(ChunkFile& file, Tick tick) {
  extend(file, std::numeric_limits<Tick>::max());
  return last_up_to(saves_, tick);
}

void CheckpointIndex::extend(ChunkFile& file, Tick tick) {
  while (checkpoints_.size() + saves_.size() < max_checkpoints) {
    const auto chunk = file.chunk_at(unread_).value_or(std::nullopt);
    if (!chunk || (chunk->head.kind == ChunkKind::frames && chunk->head.tick > tick)) return;
    if (chunk->head.kind == ChunkKind::checkpoint) add_if_in_order(checkpoints_, *chunk);
    if (chunk->head.kind == ChunkKind::save) add_if_in_order(saves_, *chunk);
    unread_ = chunk->end();
  }
}

}  // namespace muster::replay
