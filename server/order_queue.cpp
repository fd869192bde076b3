#include "server/order_queue.hpp"

#include <algorithm>
#include <utility>

namespace muster::server {
namespace {

std::size_t cost_of(const v1::Order& order) {
  return order.payload().size() + OrderQueue::overhead_bytes;
}

}  // namespace

Result<> OrderQueue::accept(v1::Order order) {
  if (order.sequence() <= last_accepted_) return {};
  if (order.sequence() != last_accepted_ + 1) {
    return fail("order {} came where order {} was due", order.sequence(), last_accepted_ + 1);
  }
  const std::size_t limit = inputs_ ? protocol::max_input_bytes : protocol::max_order_bytes;
  if (order.payload().size() > limit)
    return fail("an order of {} bytes is over the limit of {}", order.payload().size(), limit);
  // Skipping the first of two that are equal loses nothing.
  if (inputs_ && !order.voided() && !orders_.empty() && orders_.back().payload() == order.payload())
    orders_.back().set_voided(true);
  // A fresh message, so that no unknown field rides to every peer outside the budget.
  v1::Order& queued = orders_.emplace_back();
  queued.set_seat(raw(seat_));
  queued.set_sequence(++last_accepted_);
  queued.set_epoch(order.epoch());
  queued.set_voided(order.voided());
  queued.set_payload(std::move(*order.mutable_payload()));
  queued_bytes_ += cost_of(queued);
  return {};
}

void OrderQueue::take_for_tick(std::vector<v1::Order>& out, const OrderLimits& limits) {
  allowance_ = std::min(allowance_ + limits.bytes_per_tick, burst_bytes);
  for (std::size_t taken = 0; taken < limits.per_tick && !orders_.empty(); ++taken) {
    if (cost_of(orders_.front()) > allowance_) return;
    allowance_ -= cost_of(orders_.front());
    take_first(out);
  }
}

void OrderQueue::take_all(std::vector<v1::Order>& out) {
  while (!orders_.empty()) take_first(out);
}

void OrderQueue::take_input(std::vector<v1::Order>& out, Duration tick_length, bool last) {
  const bool skips_backlog = last || backlog_time_ >= max_backlog_time;
  const std::size_t most = skips_backlog ? 1 : 1 + static_cast<std::size_t>(max_input_wait / tick_length);
  auto waiting = static_cast<std::size_t>(std::ranges::count(orders_, false, &v1::Order::voided));
  for (std::size_t skipped = 0; waiting > most || (!orders_.empty() && orders_.front().voided()); ++skipped) {
    if (skipped == max_inputs_skipped_per_tick && !last) return;
    if (!orders_.front().voided()) --waiting;
    take_first(out);
    out.back().set_voided(true);
    out.back().clear_payload();
  }
  if (!orders_.empty()) take_first(out);
  backlog_time_ = orders_.empty() ? Duration{} : backlog_time_ + tick_length;
}

void OrderQueue::take_first(std::vector<v1::Order>& out) {
  queued_bytes_ -= cost_of(orders_.front());
  out.push_back(std::move(orders_.front()));
  orders_.pop_front();
}

}  // namespace muster::server
