#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/identity.hpp"
#include "protocol/openssl_handle.hpp"
#include "protocol/result.hpp"

namespace muster::protocol {

enum class Side { client, server };

// TLS 1.3 in which both ends prove a key. Certificates only carry the keys: no name or date is checked.
class TlsContext {
 public:
  TlsContext(Side side, const Identity& identity);

  Side side() const { return side_; }
  SSL_CTX* handle() const { return context_.get(); }

 private:
  Side side_;
  OpensslHandle<SSL_CTX> context_;
};

// One TLS connection, in memory: the caller carries the ciphertext.
class TlsStream {
 public:
  // With a pin, any other key ends the handshake, before a client has shown its own.
  TlsStream(const TlsContext& context, std::optional<Fingerprint> pin);
  TlsStream(const TlsStream&) = delete;
  TlsStream& operator=(const TlsStream&) = delete;

  // Advances the handshake, and returns what plaintext there is. A client starts with no bytes.
  Result<Bytes> receive(BytesView ciphertext);
  void send(BytesView plaintext);
  Bytes take_ciphertext();

  bool established() const;
  // The key that the other end showed. It is proven only once established().
  const std::optional<Fingerprint>& peer() const { return peer_; }
  bool pin_broken() const { return pin_ && peer_ && pin_ != peer_; }
  Bytes export_key(std::string_view label, std::size_t size) const;

 private:
  friend class TlsContext;
  static int check_certificate(X509_STORE_CTX* store, void* unused);

  OpensslHandle<SSL> ssl_;
  std::optional<Fingerprint> pin_;
  std::optional<Fingerprint> peer_;
};

}  // namespace muster::protocol
