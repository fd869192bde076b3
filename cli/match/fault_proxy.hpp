#pragma once

#include <cstdint>
#include <memory>

#include "cli/match/options.hpp"
#include "protocol/enet/address.hpp"

namespace muster::cli {

// A UDP relay on loopback that drops and delays datagrams both ways, from a thread of its own. The server
// sees each client at a port of its own. Jitter reorders datagrams, as it does on a real line.
class FaultProxy {
 public:
  static Result<std::unique_ptr<FaultProxy>> start(protocol::enet::Address server, LinkFaults faults,
                                                   std::uint64_t seed);
  virtual ~FaultProxy() = default;

  // Where clients should connect.
  virtual protocol::enet::Address address() const = 0;
  virtual std::uint64_t datagrams_dropped() const = 0;
  // From now on the server sees every client at a new port, and the old ones lead nowhere, as when a NAT
  // forgets its mappings.
  virtual void change_ports() = 0;
};

}  // namespace muster::cli
