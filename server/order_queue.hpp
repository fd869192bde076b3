#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/limits.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::server {

// What one seat may add to a frame.
struct OrderLimits {
  std::size_t per_tick = 64;
  std::size_t bytes_per_tick = protocol::kib;
};

// One seat's orders between the network and a frame. It outlives the seat's connections, takes each sequence
// number once, and spreads a flood over later ticks instead of dropping any of it.
class OrderQueue {
 public:
  // What an order adds to a frame besides its payload.
  static constexpr std::size_t overhead_bytes = 16;
  static constexpr std::size_t burst_bytes = protocol::max_order_bytes + overhead_bytes;
  static constexpr std::size_t full_at_bytes = 32 * protocol::kib;
  // Inputs that come in a bunch are played one by one, so that no key press is lost, but they never wait for
  // longer than the first, and a backlog that lasts for the second is skipped.
  static constexpr Duration max_input_wait = std::chrono::milliseconds(100);
  static constexpr Duration max_backlog_time = std::chrono::milliseconds(500);
  static constexpr std::size_t max_inputs_skipped_per_tick = 256;

  // With `inputs`, the game takes one a tick.
  explicit OrderQueue(Seat seat, OrderSequence last_applied = 0, bool inputs = false)
      : seat_(seat), last_accepted_(last_applied), inputs_(inputs) {}

  bool holds_inputs() const { return inputs_; }
  // While it is full, orders wait in the sender's stream.
  bool full() const { return queued_bytes_ >= full_at_bytes; }
  // Passes over one that it has had before, and fails at a gap.
  Result<> accept(v1::Order order);
  OrderSequence last_accepted() const { return last_accepted_; }

  void take_for_tick(std::vector<v1::Order>& out, const OrderLimits& limits = {});
  void take_all(std::vector<v1::Order>& out);
  // In place of those two. At most one is not voided.
  void take_input(std::vector<v1::Order>& out, Duration tick_length, bool last);

 private:
  void take_first(std::vector<v1::Order>& out);

  Seat seat_;
  std::deque<v1::Order> orders_;
  std::size_t queued_bytes_ = 0;
  std::size_t allowance_ = burst_bytes;
  OrderSequence last_accepted_;
  bool inputs_;
  Duration backlog_time_{};
};

}  // namespace muster::server
