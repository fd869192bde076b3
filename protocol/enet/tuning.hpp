#pragma once

#include <enet/enet.h>

// Where ENet's defaults fail on a bad line.
namespace muster::protocol::enet {

void tune_host(ENetHost& host);
void tune_connecting(ENetPeer& peer);
void tune_connected(ENetPeer& peer);

// Has the waiting connect request sent again at once, with this cookie. A new request would have another id,
// and ENet gives up if the server then admits a repeat of the old one.
void repeat_connect(ENetPeer& peer, enet_uint32 cookie);

// Pings only measure the round trip. At ENet's two a second from each end, they and their acknowledgements
// would be as many datagrams as a watcher's frames.
void space_server_pings(ENetPeer& peer);
void space_client_pings(ENetPeer& peer);

// ENet doubles a packet's retry interval without limit, so at 20% loss one packet in a hundred takes a
// minute. Called regularly, this holds the interval near the round trip.
void cap_retry_intervals(ENetPeer& peer);

}  // namespace muster::protocol::enet
