#pragma once

#include <muster_frontline.h>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::frontline::c_api {

// Fails for an order that no match could take.
Result<Bytes> payload_of(const muster_frontline_order& order);

}  // namespace muster::frontline::c_api
