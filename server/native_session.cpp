#include "server/native_session.hpp"

#include <algorithm>
#include <utility>

#include "protocol/v1/datagram.pb.h"

namespace muster::server {
namespace {

using namespace std::chrono_literals;
using v1::Goodbye;

// Binds only when a match runs many times faster than real time.
constexpr Duration min_send_interval = 4ms;
// When no ticks come to carry the repeats, they go this much later than a watcher's batch would have.
constexpr Duration idle_repeat_margin = 20ms;
constexpr Duration least_idle_repeat_interval = 120ms;
// An order's sequence number, its epoch and the tags round its payload.
constexpr std::size_t order_framing_bytes = 32;

}  // namespace

NativeSession::NativeSession(Instant now, const protocol::TlsContext& tls, protocol::Transport& transport,
                             LinkId link, std::string address)
    : Session(now, link, std::move(address)),
      transport_(transport),
      secure_(tls, transport, link),
      bulk_progress_at_(now),
      orders_(protocol::order_window_bytes, protocol::max_order_bytes + order_framing_bytes) {}

void NativeSession::receive_reliable(BytesView packet) {
  // TLS has sent its own alert, and can carry nothing more.
  if (const auto received = secure_.receive_reliable(packet); !received)
    close_quietly(received.error().message);
}

std::optional<v1::ClientMessage> NativeSession::next_message(Instant now) {
  if (closed()) return std::nullopt;
  auto message = secure_.messages().next<v1::ClientMessage>();
  if (!message) {
    close_for(Goodbye::REASON_BAD_MESSAGE, message.error().message);
    return std::nullopt;
  }
  if (*message) note_heard(now);
  return std::move(*message);
}

tl::expected<void, protocol::SealFault> NativeSession::receive_datagram(Instant now, BytesView packet) {
  const auto plaintext = secure_.open_datagram(packet);
  // Anybody on the path could have sent it, so it is not held against the client.
  if (!plaintext) return pass_on(plaintext);
  note_heard(now);

  const auto datagram = protocol::parse<v1::ClientDatagram>(*plaintext);
  if (!datagram) {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a datagram is not a valid muster.v1.ClientDatagram");
  } else if (!feed().acknowledge(now, *datagram)) {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a datagram acknowledges frames that were never sent");
  } else {
    note_last_order(datagram->last_order());
    orders_.receive({datagram->offset(), datagram->orders()});
  }
  return {};
}

void NativeSession::receive_receipt(const v1::BulkReceipt& receipt) {
  if (bulk_.acknowledge(receipt)) {
    send_chunks();
  } else {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a receipt names bulk data that was never sent");
  }
}

std::optional<Bytes> NativeSession::receive_chunk(const v1::BulkChunk& chunk) {
  auto whole = states_expected_ > 0 ? upload_.receive(chunk) : fail("no state was asked for");
  if (!whole) {
    close_for(Goodbye::REASON_BAD_MESSAGE, whole.error().message);
    return std::nullopt;
  }
  v1::ServerMessage message;
  *message.mutable_bulk_receipt() = upload_.receipt();
  send(message);
  if (*whole) --states_expected_;
  return std::move(*whole);
}

void NativeSession::expect_state(std::size_t max_bytes) {
  ++states_expected_;
  upload_.set_limit(max_bytes);
}

void NativeSession::request_state(std::size_t max_bytes) {
  expect_state(max_bytes);
  v1::ServerMessage message;
  message.mutable_state_request()->set_max_bytes(max_bytes);
  send(message);
}

void NativeSession::send_seat_links(Instant now, std::span<const v1::SeatLink> links) {
  if (!heard_lately(now)) return;
  v1::ServerDatagram datagram;
  datagram.mutable_seat_links()->Add(links.begin(), links.end());
  secure_.send_datagram(datagram.SerializeAsString());
}

std::optional<v1::Order> NativeSession::next_order() {
  if (closed()) return std::nullopt;
  auto order = orders_.records().next<v1::Order>();
  if (order) return std::move(*order);
  close_for(Goodbye::REASON_BAD_MESSAGE, "in the order stream, " + order.error().message);
  return std::nullopt;
}

void NativeSession::send_bulk(protocol::PackedBulk bulk) {
  bulk_.enqueue(std::move(bulk));
  send_chunks();
}

void NativeSession::send_chunks() {
  // Receipts alone could be guessed by a client that reads nothing.
  while (transport_.backlog(link()) < max_reliable_backlog / 2) {
    auto chunk = bulk_.next_chunk();
    if (!chunk) return;
    v1::ServerMessage message;
    *message.mutable_bulk_chunk() = std::move(*chunk);
    send(message);
  }
}

void NativeSession::send_frames(Instant now) {
  if (heard_lately(now) && feed().has_round(now) && now - last_sent_ >= min_send_interval)
    send_datagrams(now);
}

void NativeSession::send_datagrams(Instant now) {
  last_sent_ = now;
  v1::ServerDatagram datagram;
  datagram.set_orders_received(orders_.received());
  datagram.set_last_logged_order(last_logged_order());
  const std::vector<protocol::Segment> round = feed().next_round(now);
  if (round.empty()) secure_.send_datagram(datagram.SerializeAsString());
  for (const protocol::Segment& segment : round) {
    datagram.set_feed_number(raw(feed().id()));
    datagram.set_offset(segment.offset);
    datagram.set_frames(segment.bytes.data(), segment.bytes.size());
    secure_.send_datagram(datagram.SerializeAsString());
  }
}

bool NativeSession::download_stalled(Instant now) {
  if (std::exchange(bulk_progress_, bulk_.acknowledged_bytes()) != bulk_.acknowledged_bytes() || bulk_.idle())
    bulk_progress_at_ = now;
  return now - bulk_progress_at_ > max_stalled_download;
}

void NativeSession::keep_alive(Instant now) {
  if (transport_.backlog(link()) > max_reliable_backlog || download_stalled(now)) {
    close_for(Goodbye::REASON_TIMED_OUT, "the client does not read what it is sent");
  } else if (secure_.used_up()) {
    close_for(Goodbye::REASON_TIMED_OUT, "the link's keys are used up; join again");
  } else {
    send_chunks();
    const bool repeating = feed().has_round(now) && heard_lately(now);
    const Duration interval =
        std::max<Duration>(feed().batch_interval() + idle_repeat_margin,
                           repeating ? least_idle_repeat_interval : protocol::keep_alive_interval);
    if (now - last_sent_ >= interval) send_datagrams(now);
  }
}

}  // namespace muster::server
