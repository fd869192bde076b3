#pragma once

#include <optional>

#include "client-lib/follower.hpp"
#include "client-lib/launch_download.hpp"
#include "client-lib/loss_meter.hpp"
#include "protocol/bulk.hpp"
#include "protocol/secure_link.hpp"

namespace muster::client {

// What a session has of one link, and loses with it: the keys, the transfers, and when to send.
class Connection {
 public:
  Connection(const protocol::TlsContext& tls, protocol::Transport& transport, LinkId id,
             std::optional<protocol::Fingerprint> pin)
      : link(tls, transport, id, std::move(pin)) {}

  Instant next_send(Instant last_heard, const Progress& progress) const;
  void send_datagrams(Instant now, const Progress& progress, OrderSequence last_order);

  // A state for a desync report goes up once the caller has given it and the server has asked, in either
  // order.
  void offer_state(protocol::PackedBulk state);
  void note_state_request(const v1::StateRequest& request);
  // An answer to a request that came in the feed.
  void upload(protocol::PackedBulk state);
  // The server asks faster than it reads.
  bool upload_is_choked() const;
  Result<> note_receipt(const v1::BulkReceipt& receipt);

  protocol::SecureLink link;
  protocol::BulkReceiver bulk;
  std::optional<LaunchDownload> download;
  protocol::StreamSender orders;
  LossMeter loss;
  bool joined = false;
  bool watches_frames = false;
  bool lost = false;

 private:
  void send_state();

  Progress reported_;
  Instant last_sent_{};
  protocol::PackedBulk offered_state_;
  std::optional<std::uint64_t> requested_bytes_;
  protocol::BulkSender upload_;
  std::uint64_t bytes_to_upload_ = 0;
};

}  // namespace muster::client
