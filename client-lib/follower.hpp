#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "client-lib/events.hpp"
#include "protocol/limits.hpp"
#include "protocol/match_state.hpp"
#include "protocol/repeating_stream.hpp"

namespace muster::client {

// Where a client stands in the stream.
struct Progress {
  FeedId feed = FeedId::none;
  std::uint64_t bytes_received = 0;
  Tick tick = 0;
  protocol::Gaps gaps{};

  bool operator==(const Progress&) const = default;
};

// The client's end of a feed. It hands out the frames and updates that follow a snapshot, and holds the
// server to the rule that each seat's orders come once and in sequence.
class Follower {
 public:
  static constexpr std::size_t max_checksums_kept = 8192;

  static Result<Follower> begin(const v1::Snapshot& snapshot, const v1::Joined& joined, std::size_t seats);

  void receive(FeedId feed, protocol::Segment segment);
  // Its link is gone. What has arrived is still handed out, but the next link's feeds are others.
  void detach() { feed_ = FeedId::none; }
  // A frame, an update, or the ending after the last one. Nothing while it waits for more or for a repair.
  Result<std::optional<Event>> next_event();
  // Compares with what was handed out for that tick, if that is still known. A difference stops it for good.
  std::optional<muster_desync> check(Tick tick, Checksum checksum);

  FeedId feed() const { return feed_; }
  Tick tick() const { return tick_; }
  std::uint32_t epoch() const { return epoch_; }
  std::uint64_t bytes_received() const { return stream_.received(); }
  protocol::Gaps gaps() const { return kind_ == v1::FEED_RECORDS ? stream_.gaps() : protocol::Gaps{}; }
  OrderSequence last_order() const { return seat_ ? ledger_.last_orders[raw(*seat_)] : 0; }
  bool over() const { return ledger_.ending.has_value(); }
  bool desynced() const { return desynced_; }

 private:
  struct Expected {
    Tick tick;
    Checksum checksum;
  };

  Follower(const v1::Snapshot& snapshot, const v1::Joined& joined, std::size_t seats);
  Result<std::optional<Event>> take(v1::Frame frame);
  Result<std::optional<Event>> take(v1::Update update);
  void expect(Checksum checksum);

  FeedId feed_;
  v1::Feed kind_;
  std::uint32_t epoch_;
  std::optional<Seat> seat_;
  Tick tick_;
  protocol::Ledger ledger_;
  std::deque<Expected> checksums_;
  protocol::StreamReceiver stream_{protocol::frame_window_bytes, protocol::max_frame_bytes};
  bool desynced_ = false;
  bool ending_told_ = false;
};

}  // namespace muster::client
