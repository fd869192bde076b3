#include "protocol/secure_link.hpp"

namespace muster::protocol {

SecureLink::SecureLink(const TlsContext& context, Transport& transport, LinkId id,
                       std::optional<Fingerprint> pin)
    : transport_(transport),
      id_(id),
      side_(context.side()),
      tls_(context, std::move(pin)),
      messages_(side_ == Side::client ? max_server_message_bytes : max_message_bytes) {
  if (side_ == Side::client) require_openssl(receive_reliable({}).has_value());
}

Result<> SecureLink::receive_reliable(BytesView packet) {
  if (!established()) {
    handshake_bytes_ += packet.size();
    if (handshake_bytes_ > max_handshake_bytes) {
      return fail("the TLS handshake is over the limit of {} bytes", max_handshake_bytes);
    }
  }
  const auto plaintext = tls_.receive(packet);
  flush();  // Also after a failure, which TLS explains in an alert.
  if (!plaintext) return pass_on(plaintext);
  if (!established() && tls_.established()) derive_keys();
  messages_.append(*plaintext);
  return {};
}

void SecureLink::derive_keys() {
  const Bytes secrets = tls_.export_key("EXPORTER-muster-datagrams-v1", 2 * seal_secret_bytes);
  const BytesView to_server = BytesView(secrets).substr(0, seal_secret_bytes);
  const BytesView to_client = BytesView(secrets).substr(seal_secret_bytes);
  sealer_.emplace(side_ == Side::client ? to_server : to_client);
  opener_.emplace(side_ == Side::client ? to_client : to_server);
}

tl::expected<Bytes, SealFault> SecureLink::open_datagram(BytesView packet) {
  if (!opener_) return tl::unexpected(SealFault::forged);
  return opener_->open(packet);
}

void SecureLink::send_plaintext(BytesView plaintext) {
  if (!established()) return;
  tls_.send(plaintext);
  flush();
}

void SecureLink::send_datagram(BytesView plaintext) {
  if (!sealer_) return;
  if (const auto packet = sealer_->seal(plaintext)) transport_.send(id_, Channel::unreliable, *packet);
}

void SecureLink::flush() {
  const Bytes ciphertext = tls_.take_ciphertext();
  for (std::size_t at = 0; at < ciphertext.size(); at += max_packet_bytes) {
    transport_.send(id_, Channel::reliable, BytesView(ciphertext).substr(at, max_packet_bytes));
  }
}

}  // namespace muster::protocol
