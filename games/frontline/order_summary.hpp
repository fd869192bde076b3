#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/frontline/records/legend.hpp"
#include "protocol/bytes.hpp"

namespace muster::frontline {

// An order as the fields of a table. Those that its command lacks are empty.
struct OrderSummary {
  std::string command;  // As in orders.proto.
  std::vector<std::uint32_t> units{};
  bool queued = false;
  std::optional<std::uint32_t> target{};  // A unit, or for "reclaim" a wreck.
  std::optional<records::Point> place{};  // Of a march or a task, its last waypoint.
  std::string type{};
  std::string detail{};  // The rest, such as "count=5".
};

// Nothing if the payload is not an order. It needs no rules, so it serves replays of any version.
std::optional<OrderSummary> summarise_order(BytesView payload, const records::Legend& legend);

}  // namespace muster::frontline
