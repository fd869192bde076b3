#pragma once

#include <optional>

#include "protocol/bytes.hpp"
#include "sim/order.hpp"

namespace muster::frontline {

// The seat is not in the payload: the server knows who sent it.
Bytes encode_order(const sim::Order& order);
std::optional<sim::Order> decode_order(sim::SeatId seat, BytesView payload);

}  // namespace muster::frontline
