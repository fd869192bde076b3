#pragma once

#include <algorithm>

#include "protocol/time.hpp"

namespace muster::server {

// When ticks are due. A short delay is made up; a long one is let go, so no burst of ticks follows it.
class TickClock {
 public:
  static constexpr Duration max_catch_up = std::chrono::milliseconds(100);

  TickClock(Instant start, Duration interval) : interval_(interval), due_(start + interval) {}

  Instant due() const { return due_; }

  // Returns the time by which the tick that begins now should be done.
  Instant begin_tick(Instant now) {
    const Instant done_by = due_ + interval_;
    due_ = std::max(done_by, now - max_catch_up);
    return done_by;
  }

 private:
  Duration interval_;
  Instant due_;
};

}  // namespace muster::server
