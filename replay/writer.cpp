#include "replay/writer.hpp"

#include <utility>

namespace muster::replay {

static_assert(Writer::full_chunk_bytes + protocol::max_frame_bytes < max_chunk_bytes);

Writer::Writer(std::unique_ptr<Sink> sink, const protocol::MatchState& state, const v1::ReplayHeader& header)
    : Writer(std::move(sink), state) {
  status_ = make_chunk(ChunkKind::header, 0, header.SerializeAsString()).and_then([&](const Bytes& chunk) {
    write(replay_container.preamble() + chunk);
    return status_;
  });
}

Writer::Writer(std::unique_ptr<Sink> sink, const protocol::MatchState& state)
    : sink_(std::move(sink)),
      track_(state, {}),
      frames_per_chunk_(state.ticks_in(time_per_chunk)),
      written_tick_(state.tick()),
      durable_tick_(state.tick()) {}

void Writer::log(v1::SeatLogLine line) {
  if (status_ && !ended_) *waiting_.add_log() = std::move(line);
}

void Writer::append(const v1::Frame& frame) {
  if (!status_ || ended_) return;
  track_.observe();
  *waiting_.add_frames() = frame;
  ended_ = frame.has_ending();
  waiting_bytes_ += frame.ByteSizeLong();
  const bool full =
      std::cmp_equal(waiting_.frames_size(), frames_per_chunk_) || waiting_bytes_ >= full_chunk_bytes;
  if (full || ended_) write_waiting_frames();
  if (ended_) sync();
}

void Writer::checkpoint(v1::Snapshot snapshot) {
  if (!status_ || ended_) return;
  write_waiting_frames();
  snapshot.clear_feed_number();
  *snapshot.mutable_keyframe() = track_.keyframe();
  write_chunk(ChunkKind::checkpoint, written_tick_, snapshot.SerializeAsString());
  sync();
}

void Writer::save(const v1::Snapshot& snapshot) {
  if (!status_ || ended_) return;
  write_waiting_frames();
  write_chunk(ChunkKind::save, snapshot.tick(), snapshot.SerializeAsString());
}

Tick Writer::durable_tick() {
  pass_durable_milestones();
  return durable_tick_;
}

void Writer::write_waiting_frames() {
  if (waiting_.frames().empty()) return;
  *waiting_.mutable_track() = track_.take_update();
  write_chunk(ChunkKind::frames, written_tick_ + 1, waiting_.SerializeAsString());
  written_tick_ += static_cast<Tick>(waiting_.frames_size());
  waiting_.Clear();
  waiting_bytes_ = 0;
  if (status_) milestones_.push_back({written_bytes_, written_tick_});
  pass_durable_milestones();
}

void Writer::write_chunk(ChunkKind kind, Tick tick, BytesView body) {
  if (!status_) return;
  if (auto chunk = make_chunk(kind, tick, body)) {
    write(std::move(*chunk));
  } else {
    status_ = pass_on(chunk);
  }
}

void Writer::write(Bytes bytes) {
  written_bytes_ += bytes.size();
  status_ = sink_->append(std::move(bytes));
}

void Writer::sync() {
  if (status_) status_ = sink_->sync();
}

void Writer::pass_durable_milestones() {
  const std::uint64_t durable_bytes = sink_->durable_bytes();
  for (; !milestones_.empty() && milestones_.front().bytes <= durable_bytes; milestones_.pop_front())
    durable_tick_ = milestones_.front().tick;
}

}  // namespace muster::replay
