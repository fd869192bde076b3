#pragma once

#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/enet/address.hpp"
#include "protocol/enet/datagram_shape.hpp"
#include "protocol/time.hpp"
#include "protocol/token_bucket.hpp"

namespace muster::protocol::enet {

// ENet gives a slot to any connect, from any forged address. A few a second are let in on trust; beyond
// that the sender must first echo a cookie, which proves its address and costs the server no state.
class ConnectGate {
 public:
  static constexpr Rate trusted_rate{.per_second = 10, .burst = 32};
  static constexpr Rate proven_rate{.per_second = 100, .burst = 200};

  enum class Verdict { admit, challenge, drop };

  // A lower rate than the trusted one lowers that too.
  explicit ConnectGate(Rate proven = proven_rate);

  Verdict judge(Instant now, Address from, ConnectRequest request);
  // The datagram that answers Verdict::challenge. It is smaller than the request.
  Bytes challenge(Instant now, Address from, ConnectRequest request) const;

 private:
  std::uint32_t cookie(Instant when, Address from) const;

  Bytes secret_;
  TokenBucket trusted_;
  TokenBucket proven_;
};

// The request that a challenge answers, with the cookie to use next time.
std::optional<ConnectRequest> read_challenge(BytesView datagram);

}  // namespace muster::protocol::enet
