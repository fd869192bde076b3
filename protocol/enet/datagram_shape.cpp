#include "protocol/enet/datagram_shape.hpp"

#include <algorithm>
#include <cstring>

#include <enet/enet.h>

#include "protocol/limits.hpp"
#include "protocol/transport.hpp"

namespace muster::protocol::enet {
namespace {

constexpr int reliable_window_packets = 512;
constexpr std::size_t short_header_bytes = 2;

std::uint16_t header_word(BytesView datagram) {
  return static_cast<std::uint16_t>(unsigned_data(datagram)[0] << 8U | unsigned_data(datagram)[1]);
}

int kind_of(const ENetProtocol& command) {
  return command.header.command & ENET_PROTOCOL_COMMAND_MASK;
}

// The command's size with its payload, unless it is of a kind that we refuse.
std::optional<std::size_t> size_of(const ENetProtocol& command) {
  const auto channel = static_cast<Channel>(command.header.channelID);
  switch (kind_of(command)) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof command.acknowledge;
    case ENET_PROTOCOL_COMMAND_CONNECT: return sizeof command.connect;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return sizeof command.verifyConnect;
    case ENET_PROTOCOL_COMMAND_DISCONNECT: return sizeof command.disconnect;
    case ENET_PROTOCOL_COMMAND_PING: return sizeof command.ping;
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof command.bandwidthLimit;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return sizeof command.throttleConfigure;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      if (channel != Channel::reliable) return std::nullopt;
      return sizeof command.sendReliable + ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      if (channel != Channel::unreliable) return std::nullopt;
      return sizeof command.sendUnsequenced + ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    default: return std::nullopt;
  }
}

// True if the datagram is a header and whole commands, all of which the test accepts.
template <class Test>
bool all_commands(BytesView datagram, Test accepts) {
  if (datagram.size() < short_header_bytes) return false;
  const bool timed = (header_word(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  const std::size_t header_bytes = timed ? sizeof(ENetProtocolHeader) : short_header_bytes;
  if (datagram.size() <= header_bytes) return false;

  for (BytesView rest = datagram.substr(header_bytes); !rest.empty();) {
    ENetProtocol command;
    std::memset(&command, 0, sizeof command);
    std::memcpy(&command, rest.data(), std::min(sizeof command, rest.size()));
    const auto size = size_of(command);
    if (!size || *size > rest.size() || !accepts(command)) return false;
    rest.remove_prefix(*size);
  }
  return true;
}

}  // namespace

std::optional<DatagramShape> inspect(BytesView datagram) {
  if (datagram.size() > max_udp_payload) return std::nullopt;
  DatagramShape shape;
  int commands = 0;
  const bool whole = all_commands(datagram, [&](const ENetProtocol& command) {
    if (kind_of(command) == ENET_PROTOCOL_COMMAND_CONNECT) {
      // ENet puts the connect ID on the wire unswapped, and the data in network order.
      shape.connect = {command.connect.connectID, ENET_NET_TO_HOST_32(command.connect.data)};
    }
    return ++commands <= ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS;
  });
  if (!whole || (header_word(datagram) & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return std::nullopt;

  shape.slot = header_word(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  const bool names_slot = shape.slot != ENET_PROTOCOL_MAXIMUM_PEER_ID;
  if (shape.connect ? names_slot || commands > 1 : !names_slot) return std::nullopt;
  return shape;
}

bool within_reliable_window(BytesView datagram, std::uint16_t last_delivered) {
  return all_commands(datagram, [&](const ENetProtocol& command) {
    if (kind_of(command) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) return true;
    const std::uint16_t number = ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber);
    // Old numbers pass: their acknowledgement was lost, and ENet must send it again.
    return static_cast<std::int16_t>(number - last_delivered) <= reliable_window_packets;
  });
}

}  // namespace muster::protocol::enet
