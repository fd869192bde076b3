#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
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

// Where a client is. All its links share it.
struct Station {
  // In place of the network's.
  std::optional<Faults> faults{};
  // Until then datagrams are lost, and reliable packets wait.
  Instant offline_until{};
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
  // The station must outlive the network.
  std::unique_ptr<protocol::enet::Host> connect(const Station* station = nullptr);
  LinkId newest_link() const { return LinkId{links_.size()}; }

  // Delivers a packet that the other end did not send.
  void inject(LinkId link, protocol::Side to, protocol::Channel channel, BytesView packet);
  // Both ends are told that the link is lost.
  void cut(LinkId link);
  // It carries nothing more, and nobody is told: a new source port, or a process that has died.
  void sever(LinkId link);
  // Severs every link. Until the next listen(), nobody answers.
  void kill_server();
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

  struct Link {
    std::array<End, 2> ends{};
    const Station* station = nullptr;
    bool answered = false;
    bool severed = false;
    Instant dialled_at{};
    Instant next_try{};
  };

  End& end_of(LinkId link, protocol::Side side) {
    return links_.at(link).ends[static_cast<std::size_t>(side)];
  }
  const Faults& faults_of(const Link& link) const;
  void try_to_connect(LinkId id);
  bool happens(unsigned percent) { return random_() % 100 < percent; }
  Duration one_way(const Faults& line);
  void carry_in_order(LinkId id, protocol::Side side, Arrival arrival);
  void carry_datagram(LinkId id, protocol::Side side, BytesView packet);

  std::mt19937_64 random_;
  Instant now_{std::chrono::hours(1)};
  std::map<LinkId, Link> links_;
  bool listening_ = false;
};

}  // namespace muster::test
