#include "protocol/tls.hpp"

#include <array>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "protocol/limits.hpp"

namespace muster::protocol {
namespace {

OpensslHandle<X509> self_signed(EVP_PKEY& key) {
  OpensslHandle<X509> certificate(X509_new());
  require_openssl(certificate != nullptr);
  X509* const draft = certificate.get();
  X509_NAME* const name = X509_get_subject_name(draft);
  require_openssl(
      X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, unsigned_data("muster"), -1, -1, 0) == 1 &&
      X509_set_issuer_name(draft, name) == 1 && ASN1_INTEGER_set(X509_get_serialNumber(draft), 1) == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notBefore(draft), "20000101000000Z") == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notAfter(draft), "99991231235959Z") == 1 &&
      X509_set_pubkey(draft, &key) == 1 && X509_sign(draft, &key, nullptr) > 0);
  return certificate;
}

}  // namespace

TlsContext::TlsContext(Side side, const Identity& identity)
    : side_(side), context_(SSL_CTX_new(side == Side::server ? TLS_server_method() : TLS_client_method())) {
  SSL_CTX* const context = context_.get();
  require_openssl(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                  SSL_CTX_set1_groups_list(context, "X25519") == 1 &&
                  SSL_CTX_set1_sigalgs_list(context, "ed25519") == 1 &&
                  SSL_CTX_use_certificate(context, self_signed(identity.key()).get()) == 1 &&
                  SSL_CTX_use_PrivateKey(context, &identity.key()) == 1 &&
                  SSL_CTX_set_num_tickets(context, 0) == 1);
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_cert_verify_callback(context, &TlsStream::check_certificate, nullptr);
  SSL_CTX_set_max_cert_list(context, max_handshake_bytes);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_clear_options(context, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
}

TlsStream::TlsStream(const TlsContext& context, std::optional<Fingerprint> pin)
    : ssl_(SSL_new(context.handle())), pin_(std::move(pin)) {
  OpensslHandle<BIO> incoming(BIO_new(BIO_s_mem()));
  OpensslHandle<BIO> outgoing(BIO_new(BIO_s_mem()));
  require_openssl(ssl_ && incoming && outgoing && SSL_set_app_data(ssl_.get(), this) == 1);
  SSL_set_bio(ssl_.get(), incoming.release(), outgoing.release());
  if (context.side() == Side::server) {
    SSL_set_accept_state(ssl_.get());
  } else {
    SSL_set_connect_state(ssl_.get());
  }
}

int TlsStream::check_certificate(X509_STORE_CTX* store, void* /*unused*/) {
  const auto* ssl =
      static_cast<SSL*>(X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx()));
  TlsStream& stream = *static_cast<TlsStream*>(SSL_get_app_data(ssl));
  const EVP_PKEY* key = X509_get0_pubkey(X509_STORE_CTX_get0_cert(store));
  if (key != nullptr && EVP_PKEY_is_a(key, "ED25519") == 1) {
    stream.peer_ = Fingerprint::of(*key);
    if (!stream.pin_broken()) return 1;
  }
  X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_REJECTED);
  return 0;
}

Result<Bytes> TlsStream::receive(BytesView ciphertext) {
  ERR_clear_error();
  if (!ciphertext.empty()) {
    require_openssl(
        BIO_write(SSL_get_rbio(ssl_.get()), ciphertext.data(), static_cast<int>(ciphertext.size())) > 0);
  }
  Bytes plaintext;
  std::array<char, 4 * kib> buffer{};
  std::size_t size = 0;
  while (SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &size) == 1)
    plaintext.append(buffer.data(), size);
  switch (SSL_get_error(ssl_.get(), 0)) {
    case SSL_ERROR_WANT_READ: return plaintext;
    case SSL_ERROR_ZERO_RETURN: return fail("the other end closed the TLS connection");
    default: return fail("TLS failed: {}", take_openssl_error());
  }
}

void TlsStream::send(BytesView plaintext) {
  // This fails only on a connection that receive() has reported as broken.
  if (SSL_write(ssl_.get(), plaintext.data(), static_cast<int>(plaintext.size())) <= 0) ERR_clear_error();
}

Bytes TlsStream::take_ciphertext() {
  BIO* const outgoing = SSL_get_wbio(ssl_.get());
  Bytes ciphertext(BIO_ctrl_pending(outgoing), '\0');
  if (!ciphertext.empty()) {
    require_openssl(BIO_read(outgoing, ciphertext.data(), static_cast<int>(ciphertext.size())) > 0);
  }
  return ciphertext;
}

bool TlsStream::established() const {
  return SSL_is_init_finished(ssl_.get()) == 1;
}

Bytes TlsStream::export_key(std::string_view label, std::size_t size) const {
  Bytes key(size, '\0');
  require_openssl(SSL_export_keying_material(ssl_.get(), writable_data(key), size, label.data(), label.size(),
                                             nullptr, 0, 0) == 1);
  return key;
}

}  // namespace muster::protocol
