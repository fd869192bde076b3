#include "protocol/openssl_handle.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace muster::protocol {

void OpensslFree::operator()(BIO* bio) const {
  BIO_free(bio);
}
void OpensslFree::operator()(EVP_CIPHER_CTX* context) const {
  EVP_CIPHER_CTX_free(context);
}
void OpensslFree::operator()(EVP_PKEY* key) const {
  EVP_PKEY_free(key);
}
void OpensslFree::operator()(SSL* connection) const {
  SSL_free(connection);
}
void OpensslFree::operator()(SSL_CTX* context) const {
  SSL_CTX_free(context);
}
void OpensslFree::operator()(X509* certificate) const {
  X509_free(certificate);
}

std::string take_openssl_error() {
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  return reason != nullptr ? reason : "no reason given";
}

}  // namespace muster::protocol
