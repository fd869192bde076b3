#pragma once

#include <deque>
#include <memory>

#include "protocol/v1/page.pb.h"
#include "server/session.hpp"
#include "server/web/site.hpp"

namespace muster::server {

// A browser over a WebSocket. The socket loses nothing, so there are no chunks and no repeats; the page's
// answers to pings take the place of acknowledgements.
class PageSession final : public Session {
 public:
  static constexpr std::size_t secret_bytes = 32;
  static constexpr Duration ping_interval = std::chrono::milliseconds(500);
  // Past it, updates wait in the feed, which gives way to a snapshot if the page stays behind.
  static constexpr std::size_t max_socket_backlog = 256 * protocol::kib;
  static constexpr std::size_t max_waiting_order_bytes = protocol::mib;

  PageSession(Instant now, LinkId link, std::shared_ptr<web::Socket> socket)
      : Session(now, link, socket->address()), socket_(std::move(socket)) {}

  // What the message asks of the server, if anything, as a native client would ask it.
  std::optional<v1::ClientMessage> receive(Instant now, BytesView bytes);
  bool has_orders() override { return !orders_.empty(); }
  std::optional<v1::Order> next_order() override;

  void send(const v1::ServerMessage& message) override;
  void send_bulk(protocol::PackedBulk bulk) override;
  void send_frames(Instant now) override;
  void send_seat_links(Instant now, std::span<const v1::SeatLink> links) override;

  Duration round_trip() const override { return round_trip_; }
  const protocol::Fingerprint& key() const override { return *key_; }

 private:
  bool transfers_idle() const override { return socket_->backlog() < max_socket_backlog; }
  void keep_alive(Instant now) override;
  void hang_up() override { socket_->close(); }
  bool take_key(const v1::PageHello& hello);
  void take_order(v1::Order order);
  void take_progress(Instant now, const v1::PageProgress& progress);

  std::shared_ptr<web::Socket> socket_;
  std::optional<protocol::Fingerprint> key_;
  std::deque<v1::Order> orders_;
  std::size_t order_bytes_ = 0;
  v1::Ping ping_;
  Instant next_ping_{};
  // One ping at a time is timed.
  std::optional<std::pair<std::uint32_t, Instant>> timed_ping_;
  Duration round_trip_{};
};

}  // namespace muster::server
