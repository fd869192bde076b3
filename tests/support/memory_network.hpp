#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <random>

#include "protocol/enet/host.hpp"
#include "protocol/tls.hpp"

namespace muster::test {

// Each applies in both directions.
struct Faults {
  unsigned loss_percent = 0;
  unsigned duplicate_percent = 0;
  Duration delay = std::chrono::milliseconds(5);
  // The delay varies by up to this much either way, which reorders datagrams.
  Duration jitter{};
};

// One server's links, on a virtual clock. Unreliable packets suffer every fault. Reliable ones arrive once
// and in order, a round trip later for each time that they are lost.
class MemoryNetwork {
 public:
  // IPv4, UDP and ENet.
  static constexpr std::size_t header_bytes = 38;
  // As in a socket's buffer, datagrams past this many unread ones are dropped.
  static constexpr std::size_t max_unread_packets = 512;

  MemoryNetwork(std::uint64_t seed, Faults initial) : faults(initial), random_(seed) {}
  MemoryNetwork(const MemoryNetwork&) = delete;
  MemoryNetwork& operator=(const MemoryNetwork&) = delete;

  Instant now() const { return now_; }
  void pass(Duration time) { now_ += time; }

  // The network must outlive its hosts.
  std::unique_ptr<protocol::enet::Host> listen();
  std::unique_ptr<protocol::enet::Host> connect();
  LinkId newest_link() const { return LinkId{links_.size()}; }

  // Delivers a packet that the other end did not send.
  void inject(LinkId link, protocol::Side to, protocol::Channel channel, BytesView packet);
  // Both ends are told that the link is lost.
  void cut(LinkId link);
  // With headers, whether or not they arrived.
  std::uint64_t bytes_sent_to_client(LinkId link) const;

  Faults faults;
  // Sees every packet that is sent.
  std::function<void(LinkId, protocol::Side to, protocol::Channel, BytesView)> tap;

 private:
  class MemoryHost;

  struct Arrival {
    enum class Kind { connected, packet, lost } kind;
    protocol::Channel channel = protocol::Channel::reliable;
    Bytes packet{};
  };

  struct End {
    std::multimap<Instant, Arrival> inbox;
    Instant last_in_order{};
    std::size_t unread_reliable_bytes = 0;
    std::uint64_t bytes_addressed = 0;
    bool open = true;
  };

  End& end_of(LinkId link, protocol::Side side) { return links_.at(link)[static_cast<std::size_t>(side)]; }
  bool happens(unsigned percent) { return random_() % 100 < percent; }
  Duration one_way();
  void carry_in_order(End& to, Arrival arrival);
  void carry_datagram(End& to, BytesView packet);

  std::mt19937_64 random_;
  Instant now_{std::chrono::hours(1)};
  std::map<LinkId, std::array<End, 2>> links_;
};

}  // namespace muster::test
