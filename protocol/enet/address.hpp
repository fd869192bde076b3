#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/result.hpp"

namespace muster::protocol::enet {

// ENet speaks IPv4 only.
struct Address {
  std::uint32_t host = 0;  // In network byte order.
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};

struct HostAndPort {
  std::string host;
  std::uint16_t port = 0;
};

// "HOST" or "HOST:PORT".
Result<HostAndPort> parse_host_and_port(std::string_view text);
// Blocks while a name is looked up.
Result<Address> resolve(const HostAndPort& name);
std::string to_text(Address address);

}  // namespace muster::protocol::enet
