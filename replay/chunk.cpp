#include "replay/chunk.hpp"

#include <algorithm>

#include <xxhash.h>

#include "protocol/compression.hpp"

namespace muster::replay {
namespace {

constexpr std::size_t hashed_head_bytes = 20;

std::uint64_t hash(BytesView bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint32_t head_hash(BytesView head) {
  return static_cast<std::uint32_t>(hash(head.substr(0, hashed_head_bytes)));
}

}  // namespace

bool ChunkHead::matches(BytesView stored) const {
  return hash(stored) == stored_hash;
}

Bytes Container::preamble() const {
  Bytes bytes(magic);
  append_little_endian(bytes, version);
  return bytes;
}

Result<Bytes> make_chunk(ChunkKind kind, Tick tick, BytesView body) {
  const Bytes stored = protocol::compress(body);
  if (const std::size_t size = std::max(body.size(), stored.size()); size > max_chunk_bytes)
    return fail("a chunk of {} bytes at tick {} is over the limit of 128 MiB", size, tick);
  Bytes chunk;
  append_little_endian(chunk, static_cast<std::uint32_t>(kind));
  append_little_endian(chunk, tick);
  append_little_endian(chunk, static_cast<std::uint32_t>(stored.size()));
  append_little_endian(chunk, hash(stored));
  append_little_endian(chunk, head_hash(chunk));
  return chunk + stored;
}

std::optional<ChunkHead> read_chunk_head(BytesView bytes) {
  if (bytes.size() != chunk_head_bytes ||
      read_little_endian<std::uint32_t>(bytes, hashed_head_bytes) != head_hash(bytes)) {
    return std::nullopt;
  }
  return ChunkHead{
      .kind = ChunkKind{read_little_endian<std::uint32_t>(bytes, 0)},
      .tick = read_little_endian<Tick>(bytes, 4),
      .stored_bytes = read_little_endian<std::uint32_t>(bytes, 8),
      .stored_hash = read_little_endian<std::uint64_t>(bytes, 12),
  };
}

}  // namespace muster::replay
