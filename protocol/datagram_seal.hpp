#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/openssl_handle.hpp"
#include "protocol/result.hpp"

// AES-128-GCM for one direction of the unreliable channel. docs/protocol.md has the layout and a test vector.
namespace muster::protocol {

// A key of 16 bytes, then an IV of 12.
inline constexpr std::size_t seal_secret_bytes = 28;
// A counter of 4 bytes and a tag of 16.
inline constexpr std::size_t seal_overhead_bytes = 20;
// Within AES-GCM's safe use of one key; six days at 30 Hz.
inline constexpr std::uint32_t max_sealed_datagrams = 1U << 24U;

class Sealer {
 public:
  explicit Sealer(BytesView secret, std::uint32_t first_counter = 0);

  // Nothing once the key is used up.
  std::optional<Bytes> seal(BytesView plaintext);
  bool used_up() const { return counter_ >= max_sealed_datagrams; }

 private:
  OpensslHandle<EVP_CIPHER_CTX> cipher_;
  Bytes iv_;
  std::uint32_t counter_;
};

enum class SealFault { forged, replayed };

class Opener {
 public:
  explicit Opener(BytesView secret);

  // Accepts each counter once, and none that is 64 or more behind the highest.
  tl::expected<Bytes, SealFault> open(BytesView packet);

 private:
  bool seen(std::uint32_t counter) const;
  void mark_seen(std::uint32_t counter);

  OpensslHandle<EVP_CIPHER_CTX> cipher_;
  Bytes iv_;
  std::uint32_t highest_ = 0;
  std::uint64_t seen_below_highest_ = 0;  // Bit n stands for highest_ - n.
};

}  // namespace muster::protocol
