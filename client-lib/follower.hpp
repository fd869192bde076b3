#pragma once

#include <cstdint>
#include <optional>

#include "client-lib/events.hpp"
#include "protocol/limits.hpp"
#include "protocol/repeating_stream.hpp"

namespace muster::client {

// Where a client stands in the frame stream.
struct Progress {
  FeedId feed = FeedId::none;
  std::uint64_t bytes_received = 0;
  Tick tick = 0;

  bool operator==(const Progress&) const = default;
};

// The client's end of a feed. It hands out the frames that follow a snapshot, and holds the server to the
// rule that each seat's orders come once and in sequence.
class Follower {
 public:
  explicit Follower(const v1::Snapshot& snapshot);

  void receive(FeedId feed, protocol::Segment segment);
  // A frame, or the ending after the last one. Nothing while it waits for frames or for a repair.
  Result<std::optional<Event>> next_event();
  // Compares with the last frame handed out. A difference stops the frames for good.
  std::optional<muster_desync> check(Checksum checksum);

  FeedId feed() const { return feed_; }
  Tick tick() const { return tick_; }
  std::uint64_t bytes_received() const { return frames_.received(); }
  bool over() const { return ending_.has_value(); }

 private:
  Result<> check_sequences(const v1::Frame& frame);

  FeedId feed_;
  Tick tick_;
  Checksum checksum_;
  std::vector<OrderSequence> last_orders_;
  protocol::StreamReceiver frames_{protocol::frame_window_bytes, protocol::max_frame_bytes};
  std::optional<v1::Ending> ending_;
  bool halted_ = false;
};

}  // namespace muster::client
