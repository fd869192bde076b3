#include "server/session.hpp"

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"
#include "protocol/v1/datagram.pb.h"

namespace muster::server {
namespace {

using namespace std::chrono_literals;
using v1::Goodbye;

// Binds only when a match runs many times faster than real time.
constexpr Duration min_send_interval = 4ms;
// For when no ticks come to carry the repeats. Longer than a watcher's batch.
constexpr Duration idle_repeat_interval = 120ms;
// An order's sequence number, its epoch and the tags round its payload.
constexpr std::size_t order_framing_bytes = 32;

}  // namespace

Session::Session(Instant now, const protocol::TlsContext& tls, protocol::Transport& transport, LinkId link,
                 std::string address)
    : transport_(transport),
      link_(tls, transport, link),
      address_(std::move(address)),
      bulk_progress_at_(now),
      orders_(protocol::order_window_bytes, protocol::max_order_bytes + order_framing_bytes),
      greeting_deadline_(now + max_greeting_time),
      last_heard_(now) {}

void Session::receive_reliable(BytesView packet) {
  // TLS has sent its own alert, and can carry nothing more.
  if (const auto received = link_.receive_reliable(packet); !received) {
    closed_ = {Goodbye::REASON_BAD_MESSAGE, received.error().message};
    transport_.close(link());
  }
}

std::optional<v1::ClientMessage> Session::next_message(Instant now) {
  if (closed_) return std::nullopt;
  auto message = link_.messages().next<v1::ClientMessage>();
  if (!message) {
    close_for(Goodbye::REASON_BAD_MESSAGE, message.error().message);
    return std::nullopt;
  }
  if (*message) last_heard_ = now;
  return std::move(*message);
}

tl::expected<void, protocol::SealFault> Session::receive_datagram(Instant now, BytesView packet) {
  const auto plaintext = link_.open_datagram(packet);
  // Anybody on the path could have sent it, so it is not held against the client.
  if (!plaintext) return pass_on(plaintext);
  last_heard_ = now;

  const auto datagram = protocol::parse<v1::ClientDatagram>(*plaintext);
  if (!datagram) {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a datagram is not a valid muster.v1.ClientDatagram");
  } else if (!feed_.acknowledge(now, *datagram)) {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a datagram acknowledges frames that were never sent");
  } else {
    last_order_ = std::max(last_order_, datagram->last_order());
    orders_.receive({datagram->offset(), datagram->orders()});
  }
  return {};
}

void Session::receive_receipt(const v1::BulkReceipt& receipt) {
  if (bulk_.acknowledge(receipt)) {
    send_chunks();
  } else {
    close_for(Goodbye::REASON_BAD_MESSAGE, "a receipt names bulk data that was never sent");
  }
}

std::optional<Bytes> Session::receive_chunk(const v1::BulkChunk& chunk) {
  auto whole = state_requested_ ? upload_.receive(chunk) : fail("no state was asked for");
  if (!whole) {
    close_for(Goodbye::REASON_BAD_MESSAGE, whole.error().message);
    return std::nullopt;
  }
  v1::ServerMessage message;
  *message.mutable_bulk_receipt() = upload_.receipt();
  send(message);
  if (*whole) state_requested_ = false;
  return std::move(*whole);
}

void Session::introduce(std::string name, v1::Hello hello) {
  person_ = {key(), std::move(name)};
  hello_ = std::move(hello);
}

bool Session::same_instance(const Session& other) const {
  return hello_.instance() != 0 && hello_.instance() == other.hello_.instance() && key() == other.key();
}

void Session::request_state(std::size_t max_bytes) {
  state_requested_ = true;
  upload_.set_limit(max_bytes);
  v1::ServerMessage message;
  message.mutable_state_request()->set_max_bytes(max_bytes);
  send(message);
}

void Session::send_lag(Instant now, std::span<const Tick> ticks_behind) {
  if (!heard_lately(now)) return;
  v1::ServerDatagram datagram;
  datagram.mutable_ticks_behind()->Add(ticks_behind.begin(), ticks_behind.end());
  link_.send_datagram(datagram.SerializeAsString());
}

std::optional<v1::Order> Session::next_order() {
  if (closed_) return std::nullopt;
  auto order = orders_.records().next<v1::Order>();
  if (order) return std::move(*order);
  close_for(Goodbye::REASON_BAD_MESSAGE, "in the order stream, " + order.error().message);
  return std::nullopt;
}

void Session::send_bulk(protocol::PackedBulk bulk) {
  bulk_.enqueue(std::move(bulk));
  send_chunks();
}

void Session::send_chunks() {
  // Receipts alone could be guessed by a client that reads nothing.
  while (transport_.backlog(link()) < max_reliable_backlog / 2) {
    auto chunk = bulk_.next_chunk();
    if (!chunk) return;
    v1::ServerMessage message;
    *message.mutable_bulk_chunk() = std::move(*chunk);
    send(message);
  }
}

void Session::send_frames(Instant now) {
  if (heard_lately(now) && feed_.has_round(now) && now - last_sent_ >= min_send_interval) send_datagrams(now);
}

void Session::send_datagrams(Instant now) {
  last_sent_ = now;
  v1::ServerDatagram datagram;
  datagram.set_orders_received(orders_.received());
  datagram.set_last_logged_order(last_logged_order_);
  const std::vector<protocol::Segment> round = feed_.next_round(now);
  if (round.empty()) link_.send_datagram(datagram.SerializeAsString());
  for (const protocol::Segment& segment : round) {
    datagram.set_feed(raw(feed_.id()));
    datagram.set_offset(segment.offset);
    datagram.set_frames(segment.bytes.data(), segment.bytes.size());
    link_.send_datagram(datagram.SerializeAsString());
  }
}

bool Session::download_stalled(Instant now) {
  if (std::exchange(bulk_progress_, bulk_.acknowledged_bytes()) != bulk_.acknowledged_bytes() || bulk_.idle())
    bulk_progress_at_ = now;
  return now - bulk_progress_at_ > max_stalled_download;
}

void Session::upkeep(Instant now) {
  if (closed_) return;
  if (now >= greeting_deadline_) {
    close_for(Goodbye::REASON_TIMED_OUT,
              fmt::format("no room was joined within {} s", in_seconds(max_greeting_time)));
  } else if (now - last_heard_ >= max_silence) {
    close_for(Goodbye::REASON_TIMED_OUT,
              fmt::format("the client was silent for {} s", in_seconds(max_silence)));
  } else if (transport_.backlog(link()) > max_reliable_backlog || download_stalled(now)) {
    close_for(Goodbye::REASON_TIMED_OUT, "the client does not read what it is sent");
  } else if (link_.used_up()) {
    close_for(Goodbye::REASON_TIMED_OUT, "the link's keys are used up; join again");
  } else {
    send_chunks();
    const bool repeating = feed_.has_round(now) && heard_lately(now);
    if (now - last_sent_ >= (repeating ? idle_repeat_interval : protocol::keep_alive_interval))
      send_datagrams(now);
  }
}

void Session::close(lobby::Refusal why) {
  if (closed_) return;
  v1::ServerMessage message;
  message.mutable_goodbye()->set_reason(why.reason);
  message.mutable_goodbye()->set_text(printable(why.text));
  send(message);
  closed_ = std::move(why);
  transport_.close(link());
}

void Session::note_leave(const v1::Leave& leave) {
  has_left_ = true;
  close_quietly(leave.different_content() ? "its content differs from the server's" : "left");
}

void Session::close_quietly(std::string why) {
  if (closed_) return;
  closed_ = {Goodbye::REASON_UNSPECIFIED, std::move(why)};
  transport_.close(link());
}

}  // namespace muster::server
