#pragma once

#include <enet/enet.h>

// Where ENet's defaults fail on a bad line.
namespace muster::protocol::enet {

void tune_host(ENetHost& host);
void tune_connecting(ENetPeer& peer);
void tune_connected(ENetPeer& peer);

// ENet doubles a packet's retry interval without limit, so at 20% loss one packet in a hundred takes a
// minute. Called regularly, this holds the interval near the round trip.
void cap_retry_intervals(ENetPeer& peer);

}  // namespace muster::protocol::enet
