#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "protocol/record_track.hpp"
#include "replay/chunk.hpp"
#include "replay/sink.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// Appends a match as it runs. Nothing is ever rewritten, so the file is sound up to any chunk. It reads the
// state for the record track, and must not outlive it.
class Writer {
 public:
  // What the death of the process can cost.
  static constexpr Duration time_per_chunk = std::chrono::milliseconds(500);
  // A chunk is cut short at this, so that no flood of orders makes one that readers refuse.
  static constexpr std::size_t full_chunk_bytes = protocol::mib;

  // Both want a checkpoint() before the first frame. The second goes on with a file that ends at the state's
  // tick.
  Writer(std::unique_ptr<Sink> sink, const protocol::MatchState& state, const v1::ReplayHeader& header);
  Writer(std::unique_ptr<Sink> sink, const protocol::MatchState& state);

  // It is written with the next frame.
  void log(v1::SeatLogLine line);
  // The frame that the state has just applied. The one with the ending completes the file, and syncs it.
  void append(const v1::Frame& frame);
  // Writes the frames that are waiting, then this snapshot of the state with the track's keyframe, and syncs.
  void checkpoint(v1::Snapshot snapshot);
  // A peer's state, of a tick that has been appended.
  void save(const v1::Snapshot& snapshot);

  // The last tick that would survive the death of the machine.
  Tick durable_tick();
  // The sink's first failure, after which nothing more was written.
  const Result<>& status() const { return status_; }

 private:
  // The file holds this tick once it holds that many of our bytes.
  struct Milestone {
    std::uint64_t bytes;
    Tick tick;
  };

  void write_waiting_frames();
  void write_chunk(ChunkKind kind, Tick tick, BytesView body);
  void write(Bytes bytes);
  void sync();
  void pass_durable_milestones();

  std::unique_ptr<Sink> sink_;
  protocol::RecordTrack track_;
  Tick frames_per_chunk_;
  v1::ReplayFrames waiting_;
  std::size_t waiting_bytes_ = 0;
  Tick written_tick_;
  Tick durable_tick_;
  std::uint64_t written_bytes_ = 0;
  std::deque<Milestone> milestones_;
  bool ended_ = false;
  Result<> status_;
};

}  // namespace muster::replay
