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
  if (order.payload().size() > protocol::max_order_bytes) {
    return fail("an order of {} bytes is over the limit of {}", order.payload().size(),
                protocol::max_order_bytes);
  }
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

void OrderQueue::take_first(std::vector<v1::Order>& out) {
  queued_bytes_ -= cost_of(orders_.front());
  out.push_back(std::move(orders_.front()));
  orders_.pop_front();
}

}  // namespace muster::server
