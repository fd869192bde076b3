#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/enet/address.hpp"
#include "protocol/enet/host.hpp"
#include "protocol/time.hpp"
#include "protocol/token_bucket.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::protocol::enet {

// Answers server browsers. A sender's address may be forged, so an answer is never larger than its query.
class QueryDesk {
 public:
  static constexpr Rate total_rate{.per_second = 200, .burst = 400};
  static constexpr Rate rate_per_address{.per_second = 20, .burst = 60};
  // A flood of queries does not have the rooms listed more often.
  static constexpr Duration listing_lifetime = std::chrono::milliseconds(250);

  explicit QueryDesk(DescribeServer describe);

  // None for what is no query, is too short for an answer, or is over a rate.
  std::optional<Bytes> answer(Instant now, Address from, BytesView datagram);

 private:
  TokenBucket& bucket_of(Address from);

  DescribeServer describe_;
  std::uint64_t server_id_;
  std::uint64_t hash_key_;
  // Addresses share these, so that strangers cannot grow a table.
  std::vector<TokenBucket> by_address_;
  TokenBucket total_{total_rate};
  v1::Directory listing_;
  Instant listing_stale_at_{};
};

}  // namespace muster::protocol::enet
