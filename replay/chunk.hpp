#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/limits.hpp"
#include "protocol/result.hpp"

// The bytes of a replay or a desync report: a preamble, then chunks. docs/replays.md has the layout.
namespace muster::replay {

struct Container {
  // The last three bytes catch a transfer in text mode, as PNG's do.
  BytesView magic;
  std::uint32_t version;
  std::string_view name;
  std::string_view extension;

  constexpr std::size_t preamble_bytes() const { return magic.size() + sizeof version; }
  Bytes preamble() const;
};

inline constexpr Container replay_container{"\x89MUSTER REPLAY\r\n\x1A", 1, "replay", ".mreplay"};
inline constexpr Container desync_container{"\x89MUSTER DESYNC\r\n\x1A", 1, "desync report", ".mdesync"};

inline constexpr std::size_t chunk_head_bytes = 24;
// Of a body, stored or unpacked.
inline constexpr std::size_t max_chunk_bytes = protocol::max_bulk_bytes;

// Readers pass over kinds that they do not know.
enum class ChunkKind : std::uint32_t {
  header = 1,
  frames = 2,
  checkpoint = 3,
  closing = 4,
  desync = 5,
  save = 6
};

struct ChunkHead {
  ChunkKind kind{};
  Tick tick = 0;
  std::uint32_t stored_bytes = 0;
  std::uint64_t stored_hash = 0;

  bool matches(BytesView stored) const;
};

// A head, and the body compressed. Fails if that is over the limit.
Result<Bytes> make_chunk(ChunkKind kind, Tick tick, BytesView body);
// The head has a hash of its own, so that a damaged size is not taken for a file cut short.
std::optional<ChunkHead> read_chunk_head(BytesView bytes);

}  // namespace muster::replay
