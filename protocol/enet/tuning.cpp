#include "protocol/enet/tuning.hpp"

#include <algorithm>
#include <cstddef>

#include "protocol/limits.hpp"

namespace muster::protocol::enet {

void tune_host(ENetHost& host) {
  host.mtu = max_udp_payload;
  host.maximumPacketSize = max_packet_bytes;
  // Above the bulk window, or early packets could leave no room for the one that is missing.
  host.maximumWaitingData = 256 * kib;
  // A burst of acknowledgements overflows the default. The kernel may grant less.
  enet_socket_set_option(host.socket, ENET_SOCKOPT_RCVBUF, 4 * mib);
}

void tune_connecting(ENetPeer& peer) {
  constexpr enet_uint32 give_up_ms = 10'000;
  enet_peer_timeout(&peer, 0, give_up_ms, give_up_ms);
}

void tune_connected(ENetPeer& peer) {
  // A server would otherwise adopt the client's, and could be made to fragment.
  peer.mtu = max_udp_payload;
  // The throttle silently drops unreliable packets whenever the round trip grows.
  peer.packetThrottleDeceleration = 0;
  peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
  // One unlucky ping is enough for ENet to drop a live peer. Sessions judge by authenticated packets.
  constexpr enet_uint32 give_up_ms = 600'000;
  enet_peer_timeout(&peer, 0, give_up_ms, give_up_ms);
}

void repeat_connect(ENetPeer& peer, enet_uint32 cookie) {
  ENetList* const waiting = &peer.sentReliableCommands;
  if (enet_list_empty(waiting)) return;
  auto* const request = reinterpret_cast<ENetOutgoingCommand*>(enet_list_begin(waiting));
  if (request->command.connect.data == ENET_HOST_TO_NET_32(cookie)) return;
  request->command.connect.data = ENET_HOST_TO_NET_32(cookie);
  request->roundTripTimeout = 0;
  peer.nextTimeout = peer.host->serviceTime;
}

void space_server_pings(ENetPeer& peer) {
  constexpr std::size_t ms_per_link = 2;
  const auto interval_ms = static_cast<enet_uint32>(ms_per_link * peer.host->connectedPeers);
  enet_peer_ping_interval(&peer, std::max<enet_uint32>(interval_ms, ENET_PEER_PING_INTERVAL));
}

void space_client_pings(ENetPeer& peer) {
  constexpr enet_uint32 interval_ms = 5000;
  enet_peer_ping_interval(&peer, interval_ms);
}

void cap_retry_intervals(ENetPeer& peer) {
  constexpr enet_uint32 least_cap_ms = 100;
  const enet_uint32 cap = std::max(least_cap_ms, peer.roundTripTime + peer.roundTripTime / 4);
  ENetList* const waiting = &peer.sentReliableCommands;
  for (ENetListNode* node = enet_list_begin(waiting); node != enet_list_end(waiting); node = node->next) {
    auto* const command = reinterpret_cast<ENetOutgoingCommand*>(node);
    command->roundTripTimeout = std::min(command->roundTripTimeout, cap);
  }
  // ENet looks at the list only when its first entry is due.
  peer.nextTimeout = peer.host->serviceTime;
}

}  // namespace muster::protocol::enet
