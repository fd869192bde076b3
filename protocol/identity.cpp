#include "protocol/identity.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::protocol {
namespace {

Bytes to_pem(const EVP_PKEY& key) {
  const OpensslHandle<BIO> sink(BIO_new(BIO_s_mem()));
  require_openssl(sink &&
                  PEM_write_bio_PrivateKey(sink.get(), &key, nullptr, nullptr, 0, nullptr, nullptr) == 1);
  Bytes pem(BIO_ctrl_pending(sink.get()), '\0');
  require_openssl(BIO_read(sink.get(), pem.data(), static_cast<int>(pem.size())) > 0);
  return pem;
}

OpensslHandle<EVP_PKEY> from_pem(BytesView pem) {
  const OpensslHandle<BIO> source(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
  require_openssl(source != nullptr);
  // Without this, an encrypted key would prompt on the terminal.
  pem_password_cb* const no_password = [](char*, int, int, void*) { return -1; };
  OpensslHandle<EVP_PKEY> key(PEM_read_bio_PrivateKey(source.get(), nullptr, no_password, nullptr));
  ERR_clear_error();
  return key;
}

}  // namespace

Fingerprint Fingerprint::of(const EVP_PKEY& key) {
  unsigned char* der = nullptr;
  const int size = i2d_PUBKEY(&key, &der);
  require_openssl(size > 0);
  Bytes digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(der, static_cast<std::size_t>(size), writable_data(digest));
  OPENSSL_free(der);
  return Fingerprint(to_hex(digest));
}

Result<Fingerprint> Fingerprint::parse(std::string_view text) {
  std::string hex = lower_case(trim(text));
  if (hex.size() != std::size_t{2} * SHA256_DIGEST_LENGTH ||
      hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return fail("'{}' is not a key fingerprint, which is 64 hexadecimal digits", printable(text, 80));
  }
  return Fingerprint(std::move(hex));
}

Bytes random_bytes(std::size_t count) {
  Bytes bytes(count, '\0');
  require_openssl(RAND_bytes(writable_data(bytes), static_cast<int>(count)) == 1);
  return bytes;
}

std::uint64_t random_word() {
  return read_little_endian<std::uint64_t>(random_bytes(sizeof(std::uint64_t)));
}

Identity Identity::generate() {
  OpensslHandle<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
  require_openssl(key != nullptr);
  return Identity(std::move(key));
}

Result<Identity> Identity::load_or_create(const std::filesystem::path& path) {
  if (std::error_code unknown; !std::filesystem::exists(path, unknown)) {
    // If another process gets there first, both go on with its key.
    const auto written = write_private_file(path, to_pem(generate().key()), IfExists::keep);
    if (!written) return pass_on(written);
  }
  const auto pem = read_file(path, 16 * kib);
  if (!pem) return pass_on(pem);
  auto key = from_pem(*pem);
  if (!key || EVP_PKEY_is_a(key.get(), "ED25519") != 1) {
    return fail(
        "{} is not an unencrypted Ed25519 key in PEM form; restore it, or move it away to get a new key",
        path.string());
  }
  return Identity(std::move(key));
}

}  // namespace muster::protocol
