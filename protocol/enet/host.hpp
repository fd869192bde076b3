#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "protocol/enet/address.hpp"
#include "protocol/result.hpp"
#include "protocol/transport.hpp"

namespace muster::v1 {
class Directory;
}

namespace muster::protocol::enet {

// For server browsers, who are told its server and its rooms.
using DescribeServer = std::function<v1::Directory(Instant)>;

struct ListenOptions {
  Address address;
  std::size_t max_links = 1024;
  // Generous, for a LAN party behind one NAT.
  std::size_t max_links_per_address = 256;
  // Twice as many at once.
  std::int64_t handshakes_per_s = 100;
};

struct Traffic {
  // With IP and UDP headers.
  std::uint64_t bytes_received = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t datagrams_refused = 0;
  std::uint64_t datagrams_received = 0;
};

// A UDP socket under ENet, hardened against strangers. One thread at a time.
class Host : public Transport {
 public:
  static Result<std::unique_ptr<Host>> listen(const ListenOptions& options);
  // A host with one link, which service() reports as connected or lost.
  static Result<std::unique_ptr<Host>> connect(Address server);

  // Reads what has arrived, advances the endpoint, and sends what it produced. Never blocks. Call it when
  // the socket is readable, and by the deadline.
  virtual void service(Instant now, Endpoint& endpoint) = 0;
  virtual Instant next_deadline() const = 0;
  // For a caller without an event loop: blocks until the socket is readable, or for the time given.
  virtual void wait(Duration at_most) = 0;
  virtual int socket() const = 0;

  // From now on service() answers queries, if this host has a port that strangers can reach.
  virtual void answer_queries(const DescribeServer& /*describe*/) {}

  virtual Address address() const = 0;
  // No link is open, opening or closing.
  virtual bool idle() const = 0;
  virtual Traffic traffic() const = 0;
};

}  // namespace muster::protocol::enet
