#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "protocol/files.hpp"
#include "replay/chunk.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// Reads a replay from start to end, a chunk at a time. One that is cut short ends at its last whole chunk;
// one that is damaged fails where the damage is.
class Reader {
 public:
  static Result<Reader> open(const std::filesystem::path& path);

  const v1::ReplayHeader& header() const { return header_; }
  // Null at the end. The frame is valid until the next call.
  Result<const v1::Frame*> next_frame();

  // These describe the last frame read.
  Tick tick() const { return tick_; }
  Checksum checksum() const { return checksum_; }
  const std::optional<v1::Ending>& ending() const { return ending_; }

 private:
  struct Chunk {
    ChunkHead head;
    Bytes body;
  };

  Reader(File file, std::string name) : file_(std::move(file)), name_(std::move(name)) {}
  Result<> read_start();
  Result<Bytes> read(std::size_t count);
  Result<std::optional<Chunk>> next_chunk(ChunkKind kind);
  tl::unexpected<Error> damaged(std::string_view what) const;

  File file_;
  std::string name_;
  std::uint64_t offset_ = 0;
  std::uint64_t chunk_offset_ = 0;
  v1::ReplayHeader header_;
  v1::ReplayFrames frames_;
  int next_in_chunk_ = 0;
  Tick tick_ = 0;
  Checksum checksum_{};
  std::optional<v1::Ending> ending_;
};

}  // namespace muster::replay
