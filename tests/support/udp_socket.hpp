#pragma once

#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"

namespace muster::test {

// A plain UDP socket that talks to one port on loopback, which the test itself has opened.
class UdpSocket {
 public:
  explicit UdpSocket(std::uint16_t remote_port);
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  void send(BytesView datagram) const;
  // Never waits.
  std::optional<Bytes> receive() const;

 private:
  int descriptor_;
};

}  // namespace muster::test
