#include "replay/writer.hpp"

#include <utility>

#include "replay/chunk.hpp"

namespace muster::replay {

static_assert(Writer::frames_per_chunk * protocol::max_frame_bytes < max_chunk_bytes);

Writer::Writer(std::unique_ptr<Sink> sink, const v1::ReplayHeader& header)
    : sink_(std::move(sink)),
      status_(sink_->append(preamble() + make_chunk(ChunkKind::header, 0, header.SerializeAsString()))) {}

void Writer::append(const v1::Frame& frame) {
  if (!status_) return;
  *pending_.add_frames() = frame;
  if (pending_.frames_size() < frames_per_chunk && !frame.has_ending()) return;

  status_ = sink_->append(make_chunk(ChunkKind::frames, first_pending_, pending_.SerializeAsString()));
  first_pending_ += static_cast<Tick>(pending_.frames_size());
  pending_.Clear();
  if (status_ && frame.has_ending()) status_ = sink_->finish();
}

}  // namespace muster::replay
