#include "client-lib/connection.hpp"

#include <utility>

#include "protocol/v1/datagram.pb.h"

namespace muster::client {
namespace {

using namespace std::chrono_literals;

// New orders leave at once, but a large backlog in bursts that a link can bear.
constexpr Duration fresh_order_interval = 2ms;
// Under a tick, so that an order whose datagram is lost often still makes the same frame.
constexpr Duration repeat_interval = 16ms;
constexpr Duration acknowledgement_interval = 10ms;
// Nothing waits for a watcher of frames, so its keep-alives acknowledge anything less. A server may have
// thousands.
constexpr std::uint64_t bytes_worth_acknowledging = 512;
// After this much silence only keep-alives are sent.
constexpr Duration max_silence_at_full_rate = 1s;

}  // namespace

Instant Connection::next_send(Instant last_heard, const Progress& progress) const {
  if (!joined || lost) return never;
  if (last_sent_ - last_heard < max_silence_at_full_rate) {
    if (orders.has_unsent()) return last_sent_ + fresh_order_interval;
    const bool can_wait = watches_frames && progress.feed == reported_.feed &&
                          progress.bytes_received - reported_.bytes_received < bytes_worth_acknowledging;
    if (progress != reported_ && !can_wait) return last_sent_ + acknowledgement_interval;
    if (orders.unacknowledged_bytes() > 0) return last_sent_ + repeat_interval;
  }
  return last_sent_ + protocol::keep_alive_interval;
}

void Connection::send_datagrams(Instant now, const Progress& progress, OrderSequence last_order) {
  last_sent_ = now;
  reported_ = progress;
  v1::ClientDatagram datagram;
  datagram.set_feed_number(raw(progress.feed));
  datagram.set_frames_received(progress.bytes_received);
  datagram.set_tick(progress.tick);
  datagram.set_last_order(last_order);
  std::vector<protocol::Segment> round = orders.next_round();
  // Gaps would not fit beside a full segment, so they go in a datagram without one.
  if (round.empty() || !progress.gaps.empty()) round.emplace_back();
  for (const protocol::Segment& segment : round) {
    if (segment.bytes.empty()) datagram.mutable_gaps()->Add(progress.gaps.begin(), progress.gaps.end());
    datagram.set_offset(segment.offset);
    datagram.set_orders(Bytes(segment.bytes));
    link.send_datagram(datagram.SerializeAsString());
  }
}

void Connection::offer_state(protocol::PackedBulk state) {
  offered_state_ = std::move(state);
  send_state();
}

void Connection::note_state_request(const v1::StateRequest& request) {
  requested_bytes_ = request.max_bytes();
  send_state();
}

void Connection::upload(protocol::PackedBulk state) {
  bytes_to_upload_ += state->size();
  upload_.enqueue(std::move(state));
  send_state();
}

bool Connection::upload_is_choked() const {
  return bytes_to_upload_ > upload_.acknowledged_bytes() + (2 * protocol::max_save_bytes);
}

Result<> Connection::note_receipt(const v1::BulkReceipt& receipt) {
  if (!upload_.acknowledge(receipt)) return fail("a receipt names bulk data that was never sent");
  send_state();
  return {};
}

void Connection::send_state() {
  if (offered_state_ && requested_bytes_) {
    if (offered_state_->size() <= *requested_bytes_) upload_.enqueue(offered_state_);
    offered_state_.reset();
    requested_bytes_.reset();
  }
  while (auto chunk = upload_.next_chunk()) {
    v1::ClientMessage message;
    *message.mutable_bulk_chunk() = std::move(*chunk);
    link.send_message(message);
  }
}

}  // namespace muster::client
