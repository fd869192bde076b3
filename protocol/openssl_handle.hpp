#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <openssl/types.h>

namespace muster::protocol {

struct OpensslFree {
  void operator()(BIO* bio) const;
  void operator()(EVP_CIPHER_CTX* context) const;
  void operator()(EVP_PKEY* key) const;
  void operator()(SSL* connection) const;
  void operator()(SSL_CTX* context) const;
  void operator()(X509* certificate) const;
};

template <class T>
using OpensslHandle = std::unique_ptr<T, OpensslFree>;

// The reason for this thread's latest OpenSSL failure. Empties its error queue.
std::string take_openssl_error();

// For calls that no input can make fail: only exhausted memory or a broken installation.
inline void require_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed: " + take_openssl_error());
}

}  // namespace muster::protocol
