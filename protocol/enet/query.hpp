#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "protocol/enet/address.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/lobby.pb.h"

// Asks servers what they host, without connecting. The calls block, and repeat what is lost.
namespace muster::protocol::enet {

inline constexpr std::size_t max_servers_found = 256;
inline constexpr int max_rooms_listed = 4096;

// Nothing in it is authenticated. Its texts are safe to print.
struct FoundServer {
  Address address;
  Duration round_trip{};
  // With the server and its rooms only.
  v1::Directory directory;
  // False if some rooms had not come when the time ran out.
  bool complete = false;
};

// Returns as soon as it has every room, and fails if nothing answers in time.
Result<FoundServer> query_server(Address server, Duration patience);

// Whoever answers within the time, at addresses that may be broadcast ones.
Result<std::vector<FoundServer>> find_servers(std::span<const Address> addresses, Duration patience);

// The broadcast address of each of this machine's networks, and then its loopback address.
std::vector<Address> lan_addresses(std::uint16_t port);

}  // namespace muster::protocol::enet
