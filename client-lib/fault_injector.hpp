#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <random>

#include <muster.h>

#include "protocol/transport.hpp"

namespace muster::client {

struct HeldPacket {
  LinkId link;
  protocol::Channel channel;
  Bytes bytes;
};

// Loses and delays the packets of one direction, as muster_client_set_faults() asks. It sits above ENet, so
// it loses a reliable packet as ENet's user would see that: the packet is a round trip late, and holds up
// those behind it.
// NOLINTNEXTLINE(bugprone-random-generator-seed): set() seeds it.
class FaultInjector {
 public:
  static constexpr std::uint32_t max_delay_ms = 5000;
  // Past this, the oldest are let through early.
  static constexpr std::size_t max_held = 16'384;

  void set(const muster_faults& faults, std::uint32_t seed);
  // Packets need not pass through it.
  bool idle() const;
  Duration mean_delay() const;

  void add(Instant now, HeldPacket packet, Duration round_trip);
  std::optional<HeldPacket> take_due(Instant now);
  Instant next_deadline() const { return held_.empty() ? never : held_.begin()->first; }
  void drop_all() { held_.clear(); }

 private:
  bool loses() { return random_() % 100 < faults_.loss_percent; }

  muster_faults faults_{};
  std::minstd_rand random_;
  std::multimap<Instant, HeldPacket> held_;
  Instant last_reliable_{};
};

}  // namespace muster::client
