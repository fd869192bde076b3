#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/time.hpp"

namespace muster::protocol {

enum class Channel : std::uint8_t {
  reliable = 0,    // In order, exactly once.
  unreliable = 1,  // May be lost, doubled or reordered.
};

// How a state machine sends. No call blocks or calls back, and a link that is gone is ignored.
class Transport {
 public:
  virtual ~Transport() = default;
  // At most max_packet_bytes.
  virtual void send(LinkId link, Channel channel, BytesView packet) = 0;
  // Reliable bytes that the other end has yet to acknowledge.
  virtual std::size_t backlog(LinkId link) const = 0;
  // For showing only: it is not authenticated. Zero if unknown.
  virtual Duration round_trip(LinkId /*link*/) const { return {}; }
  // Tries for a short while to deliver the backlog. The link raises no further event.
  virtual void close(LinkId link) = 0;
};

// A state machine at one end of some links. Its driver calls advance() after every batch of events, and
// again no later than next_deadline().
class Endpoint {
 public:
  virtual ~Endpoint() = default;
  virtual void on_connected(Instant now, LinkId link, std::string_view address) = 0;
  virtual void on_packet(Instant now, LinkId link, Channel channel, BytesView packet) = 0;
  // Not authenticated, so never taken for leaving or resigning.
  virtual void on_lost(Instant now, LinkId link) = 0;
  virtual void advance(Instant now) = 0;
  virtual Instant next_deadline() const = 0;
};

}  // namespace muster::protocol
