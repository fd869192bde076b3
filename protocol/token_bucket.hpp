#pragma once

#include <algorithm>
#include <cstdint>

#include "protocol/time.hpp"

namespace muster::protocol {

struct Rate {
  std::int64_t per_second;
  std::int64_t burst;
};

// Starts full.
class TokenBucket {
 public:
  explicit TokenBucket(Rate rate) : interval_(Duration{1'000'000 / rate.per_second}), burst_(rate.burst) {}

  bool take(Instant now) {
    const Instant full_after_taking = std::max(full_at_, now) + interval_;
    if (full_after_taking - now > interval_ * burst_) return false;
    full_at_ = full_after_taking;
    return true;
  }

 private:
  Duration interval_;
  std::int64_t burst_;
  Instant full_at_{};
};

}  // namespace muster::protocol
