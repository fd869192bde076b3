#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>

#include "client-lib/arrivals.hpp"
#include "client-lib/checksum_book.hpp"
#include "client-lib/events.hpp"
#include "protocol/limits.hpp"
#include "protocol/match_state.hpp"
#include "protocol/repeating_stream.hpp"
#include "protocol/v1/datagram.pb.h"

namespace muster::client {

// Where a client stands in the stream.
struct Progress {
  FeedId feed = FeedId::none;
  std::uint64_t bytes_received = 0;
  Tick tick = 0;
  protocol::Gaps gaps{};

  bool operator==(const Progress&) const = default;
};

inline constexpr Steps all_steps = std::numeric_limits<Steps>::max();

// The client's end of a feed, or of a replay. It hands out the frames and updates that follow a snapshot, and
// holds their source to the rule that each seat's orders come once and in sequence.
class Follower {
 public:
  // Beyond either, the rest waits unread in the stream.
  static constexpr std::size_t max_waiting_items = 4096;
  static constexpr std::size_t max_waiting_bytes = protocol::mib;
  static constexpr std::size_t max_open_requests = 16;

  // The tally must outlive it.
  static Result<Follower> begin(const v1::Snapshot& snapshot, const v1::Joined& joined,
                                const v1::MatchSettings& settings, ChecksumTally& tally);

  void receive(FeedId feed, protocol::Segment segment);
  // Counts what has arrived whole.
  void read_stream();
  void add(v1::FeedItem item, std::size_t bytes = 0);
  // Its link is gone. What has arrived is still handed out, but the next link's feeds are others.
  void detach();
  // Goes on, on a new link, after the frames that it holds.
  Result<> resume(const v1::Snapshot& snapshot, std::uint32_t epoch);

  // A frame, an update, or the ending after the last one. Nothing while it waits for more, for its turn, or
  // for a repair.
  Result<std::optional<Event>> next_event(Steps allowed);
  // One that asks for the state after the last frame.
  std::optional<v1::StateRequest> take_request();

  void note_checksum(Tick tick, Checksum checksum);
  std::optional<Checksum> own_checksum(Tick tick) const { return checksums_.own(tick); }
  bool wants_checksum(Tick tick) const { return tick % checksum_interval_ == 0; }
  // The first difference, once.
  std::optional<muster_desync> take_desync();
  // It hands out nothing more.
  void halt() { halted_ = true; }
  // Another has found that the caller's state is wrong.
  void note_blame() { desynced_ = true; }

  FeedId feed() const { return feed_; }
  Tick tick() const { return tick_; }
  std::uint32_t epoch() const { return epoch_; }
  Steps received() const { return received_; }
  Steps handed() const { return handed_; }
  // Of the last frame that has arrived.
  Tick newest_tick() const { return tick_ + static_cast<Tick>(received_ - handed_); }
  std::uint64_t bytes_received() const { return stream_.received(); }
  protocol::Gaps gaps() const { return kind_ == v1::FEED_RECORDS ? stream_.gaps() : protocol::Gaps{}; }
  OrderSequence last_order() const { return seat_ ? ledger_.last_orders[raw(*seat_)] : 0; }
  // Of a player, in a game that sends input every tick.
  BytesView last_input() const { return ledger_.last_inputs[raw(*seat_)]; }
  bool over() const { return ledger_.ending.has_value(); }
  bool desynced() const { return desynced_; }
  bool halted() const { return halted_; }

 private:
  struct Waiting {
    v1::FeedItem item;
    std::size_t bytes;
  };

  Follower(const v1::Snapshot& snapshot, const v1::Joined& joined, const v1::MatchSettings& settings,
           ChecksumTally& tally);
  static protocol::StreamReceiver new_stream() {
    return {protocol::frame_window_bytes, protocol::max_frame_bytes};
  }
  bool is_step(const v1::FeedItem& item) const;
  Result<std::optional<Event>> take(v1::Frame frame);
  Result<std::optional<Event>> take(v1::Update update);
  void expect_agreed(const v1::TickChecksum& agreed);
  void note_verdict(std::optional<muster_desync> desync);

  FeedId feed_;
  v1::Feed kind_;
  std::uint32_t epoch_;
  std::optional<Seat> seat_;
  bool relayed_;
  Tick checksum_interval_;
  Tick first_tick_;
  Tick tick_;
  protocol::Ledger ledger_;
  ChecksumBook checksums_;

  protocol::StreamReceiver stream_ = new_stream();
  Result<> stream_status_;  // A fault in it is told after what came before.
  std::deque<Waiting> waiting_;
  std::size_t waiting_bytes_ = 0;
  Steps received_ = 0;
  Steps handed_ = 0;
  std::deque<v1::StateRequest> requests_;

  std::optional<muster_desync> untold_desync_;
  bool desynced_ = false;
  bool halted_ = false;
  bool ending_told_ = false;
};

}  // namespace muster::client
