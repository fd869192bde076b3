#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "lobby/room.hpp"
#include "protocol/bulk.hpp"
#include "protocol/repeating_stream.hpp"
#include "protocol/secure_link.hpp"
#include "server/feed.hpp"

namespace muster::server {

// The server's end of one client's connection: what is sent and when, and how long silence is borne.
class Session {
 public:
  // From connecting to having joined a room.
  static constexpr Duration max_greeting_time = std::chrono::seconds(20);
  static constexpr Duration max_silence = std::chrono::seconds(90);
  // A download that makes no headway would otherwise hold its snapshot for ever.
  static constexpr Duration max_stalled_download = max_silence;
  static constexpr std::size_t max_reliable_backlog = 256 * protocol::kib;

  Session(Instant now, const protocol::TlsContext& tls, protocol::Transport& transport, LinkId link,
          std::string address);

  // Input. A client that breaks the protocol is closed with the reason.
  void receive_reliable(BytesView packet);
  std::optional<v1::ClientMessage> next_message(Instant now);
  tl::expected<void, protocol::SealFault> receive_datagram(Instant now, BytesView packet);
  void receive_receipt(const v1::BulkReceipt& receipt);
  // The state that request_state() asked for, once its last chunk is in.
  std::optional<Bytes> receive_chunk(const v1::BulkChunk& chunk);
  bool has_orders() { return orders_.records().unread_bytes() > 0; }
  std::optional<v1::Order> next_order();

  // Output.
  void send(const v1::ServerMessage& message) { link_.send_message(message); }
  void send_bulk(protocol::PackedBulk bulk);
  void request_state(std::size_t max_bytes);
  void send_lag(Instant now, std::span<const Tick> ticks_behind);
  void set_last_logged_order(OrderSequence sequence) { last_logged_order_ = sequence; }
  // For a new frame. A silent client is sent no more than upkeep() sends.
  void send_frames(Instant now);
  // Repeats, keep-alives and time-outs. Call it several times a second.
  void upkeep(Instant now);

  // Says goodbye, if the link can carry that yet.
  void close(lobby::Refusal why);
  void close_for(v1::Goodbye::Reason reason, std::string text) { close({reason, std::move(text)}); }
  // For a client that is gone already.
  void close_quietly(std::string why);
  void note_leave(const v1::Leave& leave);
  // It has said that it will not be back.
  bool has_left() const { return has_left_; }
  const std::optional<lobby::Refusal>& closed() const { return closed_; }

  bool heard_lately(Instant now) const { return !closed_ && now - last_heard_ < std::chrono::seconds(1); }
  Instant last_heard() const { return last_heard_; }
  bool ready_for_snapshot(Instant now) const {
    return content_requested_ && feed_.wants_snapshot(now) && bulk_.idle() && heard_lately(now);
  }
  // The last order that the client says it has submitted.
  OrderSequence last_order() const { return last_order_; }
  Feed& feed() { return feed_; }
  const Feed& feed() const { return feed_; }

  LinkId link() const { return link_.id(); }
  const std::string& address() const { return address_; }
  const protocol::Fingerprint& key() const { return *link_.peer(); }
  // Known after the hello.
  const std::optional<lobby::Person>& person() const { return person_; }
  void introduce(std::string name, v1::Hello hello);
  const v1::Hello& hello() const { return hello_; }
  // Whether both are connections of one running client.
  bool same_instance(const Session& other) const;
  void end_greeting() { greeting_deadline_ = never; }
  // False if it has asked before.
  bool note_content_request() { return !std::exchange(content_requested_, true); }

 private:
  void send_chunks();
  void send_datagrams(Instant now);
  bool download_stalled(Instant now);

  protocol::Transport& transport_;
  protocol::SecureLink link_;
  std::string address_;
  std::optional<lobby::Person> person_;
  v1::Hello hello_;
  bool has_left_ = false;
  std::optional<lobby::Refusal> closed_;

  protocol::BulkSender bulk_;
  std::uint64_t bulk_progress_ = 0;
  Instant bulk_progress_at_;
  protocol::BulkReceiver upload_{0};
  bool state_requested_ = false;
  bool content_requested_ = false;
  Feed feed_;
  protocol::StreamReceiver orders_;
  OrderSequence last_order_ = 0;
  OrderSequence last_logged_order_ = 0;

  Instant greeting_deadline_;
  Instant last_heard_;
  Instant last_sent_{};
};

}  // namespace muster::server
