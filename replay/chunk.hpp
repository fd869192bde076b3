#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/limits.hpp"

// The bytes of a replay file: a preamble, then chunks. docs/replays.md has the layout.
namespace muster::replay {

// The last three bytes catch a transfer in text mode, as PNG's do.
inline constexpr BytesView magic = "\x89MUSTER REPLAY\r\n\x1A";
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t preamble_bytes = magic.size() + sizeof format_version;
inline constexpr std::size_t chunk_head_bytes = 24;
inline constexpr std::size_t max_chunk_bytes = protocol::max_bulk_bytes;

// Readers pass over kinds that they do not know.
enum class ChunkKind : std::uint32_t { header = 1, frames = 2 };

struct ChunkHead {
  ChunkKind kind{};
  Tick tick = 0;
  std::uint32_t stored_bytes = 0;
  std::uint64_t stored_hash = 0;

  bool matches(BytesView stored) const;
};

Bytes preamble();
// A head, and the body compressed.
Bytes make_chunk(ChunkKind kind, Tick tick, BytesView body);
// The head has a hash of its own, so that a damaged size is not taken for a file cut short.
std::optional<ChunkHead> read_chunk_head(BytesView bytes);

}  // namespace muster::replay
