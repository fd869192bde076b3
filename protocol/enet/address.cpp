#include "protocol/enet/address.hpp"

#include <algorithm>

#include <enet/enet.h>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::protocol::enet {

Result<HostAndPort> parse_host_and_port(std::string_view text) {
  constexpr std::size_t max_host_bytes = 253;
  text = trim(text);
  if (std::ranges::count(text, ':') > 1 || text.find('/') != std::string_view::npos) {
    return fail("'{}' is not HOST or HOST:PORT; give an IPv4 address or a host name", printable(text, 80));
  }
  const std::size_t colon = text.find(':');
  HostAndPort parsed{std::string(text.substr(0, colon)), default_port};
  if (parsed.host.empty() || parsed.host.size() > max_host_bytes) {
    return fail("the host must be 1 to {} characters long", max_host_bytes);
  }
  if (colon == std::string_view::npos) return parsed;

  const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
  if (!port || *port == 0)
    return fail("'{}' is not a port from 1 to 65535", printable(text.substr(colon + 1), 80));
  parsed.port = *port;
  return parsed;
}

Result<Address> resolve(const HostAndPort& name) {
  ENetAddress address{};
  if (enet_address_set_host(&address, name.host.c_str()) != 0) {
    return fail("cannot find an IPv4 address for '{}'", printable(name.host));
  }
  return Address{address.host, name.port};
}

std::string to_text(Address address) {
  const std::uint32_t host = ENET_NET_TO_HOST_32(address.host);
  return fmt::format("{}.{}.{}.{}:{}", host >> 24U, host >> 16U & 0xFFU, host >> 8U & 0xFFU, host & 0xFFU,
                     address.port);
}

}  // namespace muster::protocol::enet
