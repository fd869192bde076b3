#pragma once

#include "protocol/repeating_stream.hpp"
#include "protocol/secure_link.hpp"
#include "server/session.hpp"

namespace muster::server {

// A client over ENet: TLS and bulk transfers on one channel, and the repeating streams on the other.
class NativeSession final : public Session {
 public:
  // A download that makes no headway would otherwise hold its snapshot for ever.
  static constexpr Duration max_stalled_download = max_silence;
  static constexpr std::size_t max_reliable_backlog = 256 * protocol::kib;

  NativeSession(Instant now, const protocol::TlsContext& tls, protocol::Transport& transport, LinkId link,
                std::string address);

  void receive_reliable(BytesView packet);
  std::optional<v1::ClientMessage> next_message(Instant now);
  tl::expected<void, protocol::SealFault> receive_datagram(Instant now, BytesView packet);
  void receive_receipt(const v1::BulkReceipt& receipt);
  // A state that was asked for, once its last chunk is in.
  std::optional<Bytes> receive_chunk(const v1::BulkChunk& chunk);
  bool has_orders() override { return orders_.records().unread_bytes() > 0; }
  std::optional<v1::Order> next_order() override;

  void send(const v1::ServerMessage& message) override { secure_.send_message(message); }
  void send_bulk(protocol::PackedBulk bulk) override;
  void send_frames(Instant now) override;
  void send_seat_links(Instant now, std::span<const v1::SeatLink> links) override;
  void request_state(std::size_t max_bytes) override;
  void expect_state(std::size_t max_bytes) override;

  Duration round_trip() const override { return transport_.round_trip(link()); }
  const protocol::Fingerprint& key() const override { return *secure_.peer(); }

 private:
  bool transfers_idle() const override { return bulk_.idle(); }
  void keep_alive(Instant now) override;
  void hang_up() override { transport_.close(link()); }
  void send_chunks();
  void send_datagrams(Instant now);
  bool download_stalled(Instant now);

  protocol::Transport& transport_;
  protocol::SecureLink secure_;
  protocol::BulkSender bulk_;
  std::uint64_t bulk_progress_ = 0;
  Instant bulk_progress_at_;
  protocol::BulkReceiver upload_{0};
  std::size_t states_expected_ = 0;
  protocol::StreamReceiver orders_;
  Instant last_sent_{};
};

}  // namespace muster::server
