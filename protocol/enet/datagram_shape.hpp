#pragma once

#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"

namespace muster::protocol::enet {

struct ConnectRequest {
  std::uint32_t id = 0;
  std::uint32_t cookie = 0;
};

struct DatagramShape {
  std::uint16_t slot = 0;
  // Present if the datagram asks for a slot instead of naming one.
  std::optional<ConnectRequest> connect;
};

// Walks a raw datagram before ENet does, and accepts only the commands that the protocol uses. Above all it
// refuses fragments, for which ENet allocates more than its own limits count.
std::optional<DatagramShape> inspect(BytesView datagram);

// Whether the reliable packets of an inspected datagram are near enough to the last one delivered. ENet
// would queue 28,000 early ones for each link, in a linear list.
bool within_reliable_window(BytesView datagram, std::uint16_t last_delivered);

}  // namespace muster::protocol::enet
