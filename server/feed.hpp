#pragma once

#include <cstddef>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/limits.hpp"
#include "protocol/repeating_stream.hpp"
#include "protocol/time.hpp"
#include "server/studio.hpp"

namespace muster::v1 {
class ClientDatagram;
}

namespace muster::server {

// One follower's place in a match: a snapshot, then frames or updates. Joining, falling behind and a desync
// all lead back to wanting a snapshot, and nothing is kept for a follower in that state.
class Feed {
 public:
  static constexpr Duration max_lag = std::chrono::seconds(10);
  static constexpr Duration min_snapshot_interval = std::chrono::seconds(1);

  // Records are too thick to repeat on every round. The gaps that a follower reports are filled this often,
  // and the rest is repeated only once its acknowledgements have stood still for long.
  static constexpr Duration gap_filling_interval = std::chrono::milliseconds(150);
  static constexpr Duration patience_with_records = std::chrono::milliseconds(500);

  // Every seat may save up for one largest order, and all may spend it at once. No follower is to blame for
  // such a burst.
  static constexpr std::size_t max_backlog_bytes(std::size_t seats) {
    return protocol::mib + seats * protocol::max_order_bytes;
  }

  bool wants_snapshot(Instant now) const { return stage_ == Stage::adrift && now >= next_snapshot_at_; }
  // The follower has loaded its snapshot.
  bool streaming() const { return stage_ == Stage::streaming; }
  bool has_frames() const { return has_frames_; }
  Tick follower_tick() const { return follower_tick_; }
  FeedId id() const { return id_; }
  bool adrift() const { return stage_ == Stage::adrift; }
  bool runs_as(FeedId id) const { return !adrift() && id == id_; }
  bool has_round(Instant now) const;
  // A slow download begins behind. It gets time to catch up, or it would be sent snapshots for ever.
  bool has_had_time_to_catch_up(Instant now) const { return streaming() && now - streaming_since_ > max_lag; }
  std::size_t backlog_bytes() const { return frames_.unacknowledged_bytes(); }
  bool has_full_round() const { return frames_.has_full_round(); }
  // Zero, unless the follower is in a crowd, whose rounds are further apart than repeats would be.
  Duration batch_interval() const { return batch_interval_; }
  void set_batch_interval(Duration interval) { batch_interval_ = interval; }

  // The snapshot of that tick is on its way; frames are kept from here on.
  void begin(Instant now, FeedId id, Tick tick, const Subscription& subscription);
  void append(BytesView item);
  void cut_adrift();
  // Whether the follower is so far behind that a snapshot is the quicker way.
  bool too_far_behind(Instant now, Tick tick, Duration tick_interval, std::size_t seats) const;

  // False if it acknowledges bytes that were never sent.
  bool acknowledge(Instant now, const v1::ClientDatagram& datagram);
  std::vector<protocol::Segment> next_round(Instant now);
  // In place of rounds, for a carrier that loses nothing.
  Bytes take_all() { return streaming() ? frames_.take_all() : Bytes{}; }

 private:
  bool repeats(Instant now) const { return has_frames_ || now - last_progress_ >= patience_with_records; }
  bool fills_gaps(Instant now) const { return !gaps_.empty() && now >= next_filling_; }
  enum class Stage { adrift, loading, streaming };

  Stage stage_ = Stage::adrift;
  FeedId id_ = FeedId::none;
  protocol::StreamSender frames_;
  bool has_frames_ = true;
  Duration batch_interval_{};
  Instant last_progress_{};
  protocol::Gaps gaps_;  // After the acknowledged bytes.
  Instant next_filling_{};
  Tick follower_tick_ = 0;
  Instant streaming_since_{};
  Instant next_snapshot_at_{};
};

}  // namespace muster::server
