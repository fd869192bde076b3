#include "server/feed.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocol/v1/datagram.pb.h"

namespace muster::server {

void Feed::begin(Instant now, FeedId id, Tick tick, const Subscription& subscription) {
  stage_ = Stage::loading;
  has_frames_ = subscription.frames;
  id_ = id;
  follower_tick_ = tick;
  next_snapshot_at_ = now + min_snapshot_interval;
}

void Feed::append(BytesView item) {
  if (!adrift()) frames_.append(item);
}

void Feed::cut_adrift() {
  stage_ = Stage::adrift;
  gaps_.clear();
  // Assigning an empty stream would keep the old one's memory.
  const protocol::StreamSender discarded = std::exchange(frames_, {});
}

bool Feed::too_far_behind(Instant now, Tick tick, Duration tick_interval, std::size_t seats) const {
  if (frames_.unacknowledged_bytes() > max_backlog_bytes(seats)) return true;
  return has_had_time_to_catch_up(now) && tick > follower_tick_ &&
         tick_interval * (tick - follower_tick_) > max_lag;
}

bool Feed::acknowledge(Instant now, const v1::ClientDatagram& datagram) {
  if (!runs_as(FeedId{datagram.feed_number()})) return true;
  if (stage_ == Stage::loading) streaming_since_ = now;
  stage_ = Stage::streaming;
  follower_tick_ = std::max(follower_tick_, datagram.tick());
  if (datagram.frames_received() > frames_.acknowledged_bytes()) last_progress_ = now;
  if (datagram.frames_received() >= frames_.acknowledged_bytes())
    gaps_.assign(datagram.gaps().begin(), datagram.gaps().end());
  return frames_.acknowledge(datagram.frames_received());
}

bool Feed::has_round(Instant now) const {
  return streaming() &&
         (frames_.has_unsent() || (frames_.has_in_flight() && (repeats(now) || fills_gaps(now))));
}

std::vector<protocol::Segment> Feed::next_round(Instant now) {
  if (!streaming()) return {};
  if (!frames_.has_in_flight()) last_progress_ = now;
  if (has_frames_ || (repeats(now) && gaps_.empty())) return frames_.next_round();

  std::vector<protocol::Segment> round;
  if (fills_gaps(now)) {
    round = frames_.fill(std::exchange(gaps_, {}));
    next_filling_ = now + gap_filling_interval;
  }
  std::ranges::copy(frames_.next_fresh_round(), std::back_inserter(round));
  return round;
}

}  // namespace muster::server
