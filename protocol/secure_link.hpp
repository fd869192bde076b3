#pragma once

#include <cstddef>
#include <optional>

#include "protocol/datagram_seal.hpp"
#include "protocol/limits.hpp"
#include "protocol/record_reader.hpp"
#include "protocol/tls.hpp"
#include "protocol/transport.hpp"

namespace muster::protocol {

// One end of an encrypted link: messages inside TLS on the reliable channel, sealed datagrams on the other.
class SecureLink {
 public:
  // A client sends its first flight at once.
  SecureLink(const TlsContext& context, Transport& transport, LinkId id, std::optional<Fingerprint> pin = {});

  LinkId id() const { return id_; }
  bool established() const { return sealer_.has_value(); }
  const std::optional<Fingerprint>& peer() const { return tls_.peer(); }
  bool pin_broken() const { return tls_.pin_broken(); }
  // No more datagrams can be sent; the owner should close the link.
  bool used_up() const { return sealer_ && sealer_->used_up(); }

  // After a failure the link is of no more use.
  Result<> receive_reliable(BytesView packet);
  RecordReader& messages() { return messages_; }
  // One that overtakes the handshake counts as forged.
  tl::expected<Bytes, SealFault> open_datagram(BytesView packet);

  // These do nothing before the link is established.
  void send_message(const google::protobuf::MessageLite& message) { send_plaintext(as_record(message)); }
  void send_plaintext(BytesView plaintext);
  void send_datagram(BytesView plaintext);

 private:
  void derive_keys();
  void flush();

  Transport& transport_;
  LinkId id_;
  Side side_;
  TlsStream tls_;
  std::size_t handshake_bytes_ = 0;
  RecordReader messages_;
  std::optional<Sealer> sealer_;
  std::optional<Opener> opener_;
};

}  // namespace muster::protocol
