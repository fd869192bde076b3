#include "protocol/enet/host.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>
#include <vector>

#include <enet/enet.h>

#include "protocol/enet/connect_gate.hpp"
#include "protocol/enet/query_desk.hpp"
#include "protocol/enet/tuning.hpp"
#include "protocol/files.hpp"
#include "protocol/limits.hpp"

namespace muster::protocol::enet {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t channel_count = 2;
constexpr std::uint64_t ip_and_udp_header_bytes = 28;
constexpr Duration upkeep_interval = 50ms;
constexpr Duration closing_time = 3s;
// Retries to a link that has been silent for longer back off as ENet sees fit.
constexpr Duration recently = 2s;
// Far above a client's needs; it stops one link from taking the network thread.
constexpr Rate link_datagram_rate{.per_second = 5000, .burst = 2000};
// A LinkId is a serial number above the slot's index.
constexpr unsigned slot_bits = 12;

struct HostDestroyer {
  void operator()(ENetHost* host) const { enet_host_destroy(host); }
};
struct PacketDestroyer {
  void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
};

struct Slot {
  std::optional<LinkId> link;  // Only while the endpoint knows it.
  std::size_t backlog = 0;
  Instant last_heard{};
  Instant reset_at = never;
  TokenBucket datagrams{link_datagram_rate};
};

Address address_of(const ENetAddress& address) {
  return {address.host, address.port};
}

class RealHost final : public Host {
 public:
  RealHost(ENetHost& host, std::optional<Address> server, Rate handshakes)
      : slots_(host.peerCount), host_(&host), server_(server), gate_(handshakes) {
    tune_host(host);
    host.intercept = &RealHost::intercept;
    host.peerCount = 1;
    if (server_) start_connecting();
  }

  void send(LinkId link, Channel channel, BytesView packet) override {
    assert(packet.size() <= max_packet_bytes);
    ENetPeer* const peer = find(link);
    if (peer == nullptr) return;
    const bool reliable = channel == Channel::reliable;
    ENetPacket* const queued = enet_packet_create(
        packet.data(), packet.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (queued == nullptr) throw std::bad_alloc();
    if (reliable) {
      slot_of(*peer).backlog += packet.size();
      queued->userData = &slot_of(*peer);
      queued->freeCallback = [](ENetPacket* done) {
        static_cast<Slot*>(done->userData)->backlog -= done->dataLength;
      };
    }
    if (enet_peer_send(peer, static_cast<enet_uint8>(channel), queued) != 0) enet_packet_destroy(queued);
  }

  std::size_t backlog(LinkId link) const override {
    const ENetPeer* const peer = find(link);
    return peer == nullptr ? 0 : slots_[peer->incomingPeerID].backlog;
  }

  Duration round_trip(LinkId link) const override {
    const ENetPeer* const peer = find(link);
    return std::chrono::milliseconds(peer == nullptr ? 0 : peer->roundTripTime);
  }

  void close(LinkId link) override {
    ENetPeer* const peer = find(link);
    if (peer == nullptr) return;
    slot_of(*peer).link.reset();
    slot_of(*peer).reset_at = now_ + closing_time;
    enet_peer_disconnect_later(peer, 0);
  }

  void service(Instant now, Endpoint& endpoint) override {
    now_ = now;
    if (now >= next_upkeep_) upkeep();

    // After each join or leave ENet would tell every link its share of a bandwidth limit that we do not set.
    host_->recalculateBandwidthLimits = 0;
    ENetEvent event{};
    in_service = this;
    int outcome = enet_host_service(host_.get(), &event, 0);
    in_service = nullptr;
    // Not fatal: any oversized datagram causes it.
    if (outcome < 0) {
      ++traffic_.datagrams_refused;
      outcome = enet_host_check_events(host_.get(), &event);
    }
    for (; outcome > 0; outcome = enet_host_check_events(host_.get(), &event)) deliver(event, endpoint);

    endpoint.advance(now);
    enet_host_flush(host_.get());
    traffic_.datagrams_received += host_->totalReceivedPackets;
    traffic_.bytes_received += take_count(host_->totalReceivedData, host_->totalReceivedPackets);
    traffic_.bytes_sent += take_count(host_->totalSentData, host_->totalSentPackets);
  }

  Instant next_deadline() const override { return next_upkeep_; }

  void wait(Duration at_most) override {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    const auto rounded = std::chrono::ceil<std::chrono::milliseconds>(std::clamp<Duration>(at_most, 0s, 1h));
    enet_socket_wait(host_->socket, &condition, static_cast<enet_uint32>(rounded.count()));
  }

  void answer_queries(const DescribeServer& describe) override { queries_.emplace(describe); }

  int socket() const override { return host_->socket; }
  Address address() const override { return address_of(host_->address); }
  Traffic traffic() const override { return traffic_; }

  bool idle() const override {
    return std::all_of(host_->peers, host_->peers + host_->peerCount,
                       [](const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECTED; });
  }

 private:
  // ENet's intercept has no user pointer.
  static inline thread_local RealHost* in_service = nullptr;

  static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* /*event*/) {
    const BytesView datagram = view_of(host->receivedData, host->receivedDataLength);
    if (in_service->admits(datagram)) return 0;
    if (!in_service->answer_query(datagram)) ++in_service->traffic_.datagrams_refused;
    return 1;
  }

  static std::uint64_t take_count(enet_uint32& bytes, enet_uint32& datagrams) {
    return std::exchange(bytes, 0) + ip_and_udp_header_bytes * std::exchange(datagrams, 0);
  }

  Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }

  ENetPeer* find(LinkId link) const {
    const auto index = static_cast<std::size_t>(raw(link) & ((1U << slot_bits) - 1));
    return index < slots_.size() && slots_[index].link == link ? &host_->peers[index] : nullptr;
  }

  void start_connecting() {
    const ENetAddress address{server_->host, server_->port};
    ENetPeer* const peer = enet_host_connect(host_.get(), &address, channel_count, 0);
    if (peer == nullptr) throw std::bad_alloc();
    tune_connecting(*peer);
    slot_of(*peer).link = next_link_id(*peer);
    next_upkeep_ = now_;
  }

  LinkId next_link_id(const ENetPeer& peer) {
    return LinkId{++links_made_ << slot_bits | peer.incomingPeerID};
  }

  bool admits(BytesView datagram) {
    const Address from = address_of(host_->receivedAddress);
    const auto shape = inspect(datagram);
    if (!shape) {
      if (from == server_) note_challenge(datagram);
      return false;
    }
    if (shape->connect) return !server_ && admits_connect(from, *shape->connect);
    if (shape->slot >= slots_.size()) return false;

    const ENetPeer& peer = host_->peers[shape->slot];
    if (peer.state == ENET_PEER_STATE_DISCONNECTED || address_of(peer.address) != from) return false;
    if (!server_ && !slot_of(peer).datagrams.take(now_)) return false;
    slot_of(peer).last_heard = now_;
    // A link that is disconnecting has no channels to queue on, but awaits an acknowledgement.
    return peer.channels == nullptr ||
           within_reliable_window(datagram, peer.channels->incomingReliableSequenceNumber);
  }

  bool admits_connect(Address from, ConnectRequest request) {
    const auto verdict = gate_.judge(now_, from, request);
    if (verdict == ConnectGate::Verdict::challenge) reply(gate_.challenge(now_, from, request));
    if (verdict != ConnectGate::Verdict::admit) return false;
    next_upkeep_ = std::min(next_upkeep_, now_ + upkeep_interval);
    host_->peerCount = std::min(host_->peerCount + 1, slots_.size());
    return true;
  }

  bool answer_query(BytesView datagram) {
    auto answer =
        queries_ ? queries_->answer(now_, address_of(host_->receivedAddress), datagram) : std::nullopt;
    if (answer) reply(std::move(*answer));
    return answer.has_value();
  }

  // Outside ENet, to the sender of the datagram that is being intercepted.
  void reply(Bytes datagram) {
    ENetBuffer buffer{};
    buffer.data = datagram.data();
    buffer.dataLength = datagram.size();
    enet_socket_send(host_->socket, &host_->receivedAddress, &buffer, 1);
    traffic_.bytes_sent += datagram.size() + ip_and_udp_header_bytes;
  }

  void note_challenge(BytesView datagram) {
    const auto challenge = read_challenge(datagram);
    if (challenge && host_->peers->state == ENET_PEER_STATE_CONNECTING &&
        challenge->id == host_->peers->connectID) {
      repeat_connect(*host_->peers, challenge->cookie);
    }
  }

  void deliver(const ENetEvent& event, Endpoint& endpoint) {
    const std::unique_ptr<ENetPacket, PacketDestroyer> packet(event.packet);
    Slot& slot = slot_of(*event.peer);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      tune_connected(*event.peer);
      slot.link = next_link_id(*event.peer);
      slot.reset_at = never;
      endpoint.on_connected(now_, *slot.link, to_text(address_of(event.peer->address)));
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      slot.reset_at = never;
      if (const auto link = std::exchange(slot.link, std::nullopt)) endpoint.on_lost(now_, *link);
    } else if (slot.link) {
      endpoint.on_packet(now_, *slot.link, static_cast<Channel>(event.channelID),
                         view_of(packet->data, packet->dataLength));
    }
  }

  void upkeep() {
    next_upkeep_ = never;
    // ENet walks all its slots three times in a service, so it is shown those up to the last in use only.
    host_->peerCount = 1;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      ENetPeer& peer = host_->peers[index];
      Slot& slot = slots_[index];
      if (now_ >= slot.reset_at) {
        enet_peer_reset(&peer);
        slot.reset_at = never;
      }
      if (peer.state == ENET_PEER_STATE_DISCONNECTED) continue;
      next_upkeep_ = now_ + upkeep_interval;
      host_->peerCount = index + 1;
      const bool opening = peer.state < ENET_PEER_STATE_CONNECTION_PENDING;
      if (opening) tune_connecting(peer);
      server_ ? space_client_pings(peer) : space_server_pings(peer);
      if (opening || now_ - slot.last_heard < recently) cap_retry_intervals(peer);
    }
  }

  std::vector<Slot> slots_;  // Before the host, whose queued packets point into it.
  std::unique_ptr<ENetHost, HostDestroyer> host_;
  std::optional<Address> server_;  // Set on a client.
  ConnectGate gate_;
  std::optional<QueryDesk> queries_;
  std::uint64_t links_made_ = 0;
  Instant now_{};
  Instant next_upkeep_ = never;
  Traffic traffic_;
};

}  // namespace

Result<std::unique_ptr<Host>> Host::listen(const ListenOptions& options) {
  const ENetAddress address{options.address.host, options.address.port};
  ENetHost* const host =
      enet_initialize() == 0 ? enet_host_create(&address, options.max_links, channel_count, 0, 0) : nullptr;
  if (host == nullptr)
    return fail("cannot listen on UDP {}: {}", to_text(options.address), last_system_error());
  host->duplicatePeers = options.max_links_per_address;
  return std::make_unique<RealHost>(*host, std::nullopt,
                                    Rate{options.handshakes_per_s, 2 * options.handshakes_per_s});
}

Result<std::unique_ptr<Host>> Host::connect(Address server) {
  ENetHost* const host = enet_initialize() == 0 ? enet_host_create(nullptr, 1, channel_count, 0, 0) : nullptr;
  if (host == nullptr) return fail("cannot open a UDP socket: {}", last_system_error());
  return std::make_unique<RealHost>(*host, server, ConnectGate::proven_rate);
}

}  // namespace muster::protocol::enet
