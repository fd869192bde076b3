#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/openssl_handle.hpp"
#include "protocol/result.hpp"

namespace muster::protocol {

// The SHA-256 of a public key's DER SubjectPublicKeyInfo. It is who a player or a server is.
class Fingerprint {
 public:
  static Fingerprint of(const EVP_PKEY& key);
  // 64 hexadecimal digits, in either case.
  static Result<Fingerprint> parse(std::string_view text);

  const std::string& hex() const { return hex_; }
  bool operator==(const Fingerprint&) const = default;

 private:
  explicit Fingerprint(std::string hex) : hex_(std::move(hex)) {}

  std::string hex_;
};

// From the system's generator, so fit for secrets.
Bytes random_bytes(std::size_t count);
std::uint64_t random_word();

// An Ed25519 key pair.
class Identity {
 public:
  static Identity generate();
  // A PKCS #8 PEM file, made on first use. A file that cannot be read is never replaced.
  static Result<Identity> load_or_create(const std::filesystem::path& path);

  Fingerprint fingerprint() const { return Fingerprint::of(*key_); }
  EVP_PKEY& key() const { return *key_; }

 private:
  explicit Identity(OpensslHandle<EVP_PKEY> key) : key_(std::move(key)) {}

  OpensslHandle<EVP_PKEY> key_;
};

}  // namespace muster::protocol
