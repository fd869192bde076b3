#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "client-lib/events.hpp"
#include "client-lib/follower.hpp"
#include "client-lib/launch_download.hpp"
#include "protocol/bulk.hpp"
#include "protocol/secure_link.hpp"

namespace muster::client {

struct SessionPlan {
  std::string server;  // For messages only.
  v1::Hello hello{};
  v1::Join join{};
  std::optional<protocol::Fingerprint> pin{};
  // What to tell somebody whose pin no longer fits.
  std::string pin_advice{};
  // Called when the server has proven its key and welcomed us.
  std::function<Result<>(const protocol::Fingerprint&)> remember_key{};
  std::optional<ContentCache> cache{};
};

struct Failure {
  muster_status status;
  std::string text;
};

template <class T = void>
using Outcome = tl::expected<T, Failure>;

// The client as a state machine, without socket or clock.
class Session final : public protocol::Endpoint {
 public:
  static constexpr Duration max_silence = std::chrono::seconds(20);
  static constexpr Duration max_leaving_time = std::chrono::seconds(1);
  static constexpr std::size_t max_unsent_order_bytes = protocol::mib;
  static constexpr std::size_t max_queued_events = 16'384;
  static constexpr int max_queued_bulks = 8;

  Session(Instant now, SessionPlan plan, const protocol::Identity& identity, protocol::Transport& transport);

  void on_connected(Instant now, LinkId link, std::string_view address) override;
  void on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) override;
  void on_lost(Instant now, LinkId link) override;
  void advance(Instant now) override;
  Instant next_deadline() const override;

  std::optional<Event> next_event();
  // The caller has done with the last event, and has given the orders that it led to.
  void finish_event();
  // The Closed event has been handed out.
  bool finished() const { return finished_; }

  Outcome<OrderSequence> submit(BytesView payload);
  Outcome<> report_checksum(Tick tick, Checksum checksum);
  void leave(Instant now);

 private:
  // Unpacked only when its turn comes, so that one at a time is in memory.
  struct PackedBulk {
    Bytes bytes;
  };

  Result<> receive_reliable(Instant now, BytesView packet);
  Result<> receive_datagram(Instant now, BytesView packet);
  Result<> handle(const v1::ServerMessage& message);
  Result<> handle_chunk(const v1::BulkChunk& chunk);
  Result<std::optional<Event>> next_open_event();
  Result<std::optional<Event>> open_bulk(BytesView packed);
  Result<> begin_download(v1::LaunchOffer offer);
  std::optional<Event> finish_download();
  Progress progress() const;
  Instant next_send() const;
  void send_datagrams(Instant now);
  void close(Closed why);
  void close_for_fault(const Error& error);

  SessionPlan plan_;
  protocol::TlsContext tls_;
  protocol::Transport& transport_;
  std::optional<protocol::SecureLink> link_;
  protocol::BulkReceiver bulk_;

  std::deque<std::variant<Event, PackedBulk>> events_;
  std::optional<v1::Joined> joined_;
  std::optional<LaunchDownload> download_;
  std::optional<std::size_t> seat_count_;  // Known once the launch is whole.
  std::optional<Follower> follower_;
  Progress finished_with_;
  Progress reported_;

  protocol::StreamSender orders_;
  OrderSequence last_order_ = 0;

  Instant last_advanced_;
  Instant last_heard_;
  Instant last_sent_{};
  std::optional<Instant> leaving_until_;
  std::optional<Closed> closed_;
  bool finished_ = false;
};

}  // namespace muster::client
