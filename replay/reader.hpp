#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "replay/checkpoint_index.hpp"
#include "replay/chunk_file.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// A frame, a checkpoint or a save; none at the end. It is valid until its reader next moves.
struct Entry {
  const v1::Frame* frame = nullptr;
  // These two come with the last frame of each chunk.
  const v1::Update* update = nullptr;
  const google::protobuf::RepeatedPtrField<v1::SeatLogLine>* log = nullptr;
  const v1::Snapshot* checkpoint = nullptr;
  // In a relayed match: a peer's state, of a tick that has gone by.
  const v1::Snapshot* save = nullptr;

  bool is_end() const { return frame == nullptr && checkpoint == nullptr && save == nullptr; }
};

// Reads a replay forwards, from its start or from any checkpoint. One that is cut short ends at its last
// whole chunk; one that is damaged fails where the damage is.
class Reader {
 public:
  static Result<Reader> open(const std::filesystem::path& path);

  const v1::ReplayHeader& header() const { return header_; }
  // Safe to print.
  const std::string& name() const { return file_.name(); }

  Result<Entry> next();
  // Null at the end. The frame is valid until the next call.
  Result<const v1::Frame*> next_frame();

  // The tick of the checkpoint that seek() would choose.
  std::optional<Tick> checkpoint_before(Tick tick);
  // Goes to just after the last checkpoint at or before the tick, and returns that.
  Result<const v1::Snapshot*> seek(Tick tick);
  // For a relayed match: goes to just after the last peer's save at or before the tick, and returns that. If
  // there is none, it is the checkpoint of tick 0, which has no state.
  Result<const v1::Snapshot*> seek_save(Tick tick);

  // These describe the last entry read.
  Tick tick() const { return tick_; }
  Checksum checksum() const { return checksum_; }
  const std::optional<v1::Ending>& ending() const { return ending_; }
  // Where the last sound chunk ends.
  std::uint64_t offset() const { return offset_; }
  // Whether the last failure was the file's fault, rather than the disk's.
  bool met_damage() const { return met_damage_; }

  // For one who wanted a tick that the replay does not reach.
  tl::unexpected<Error> ends_before(Tick wanted) const;

 private:
  explicit Reader(ChunkFile file) : file_(std::move(file)) {}
  Result<> read_header();
  ChunkFile::Read<void> read_body(const ChunkPlace& chunk);
  ChunkFile::Read<void> read_frames(const ChunkPlace& chunk);
  ChunkFile::Read<void> read_checkpoint(const ChunkPlace& chunk);
  ChunkFile::Read<void> read_save(const ChunkPlace& chunk);
  ChunkFile::Read<void> read_closing(const ChunkPlace& chunk);
  Entry take_frame();
  tl::unexpected<Error> explain(const ReadFault& fault, std::uint64_t offset, Tick tick);

  ChunkFile file_;
  CheckpointIndex index_;
  std::uint64_t offset_ = replay_container.preamble_bytes();
  bool met_damage_ = false;
  v1::ReplayHeader header_;
  v1::ReplayFrames frames_;
  int next_in_chunk_ = 0;
  v1::Snapshot checkpoint_;
  v1::Snapshot save_;
  Tick tick_ = 0;
  Checksum checksum_{};
  std::optional<v1::Ending> ending_;
};

}  // namespace muster::replay
