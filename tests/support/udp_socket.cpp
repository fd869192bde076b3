#include "tests/support/udp_socket.hpp"

#include <stdexcept>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/files.hpp"

namespace muster::test {

UdpSocket::UdpSocket(std::uint16_t remote_port)
    : descriptor_(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in remote{};
  remote.sin_family = AF_INET;
  remote.sin_port = htons(remote_port);
  remote.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (::connect(descriptor_, reinterpret_cast<const sockaddr*>(&remote), sizeof remote) != 0) {
    throw std::runtime_error(last_system_error());
  }
}

UdpSocket::~UdpSocket() {
  ::close(descriptor_);
}

void UdpSocket::send(BytesView datagram) const {
  if (::send(descriptor_, datagram.data(), datagram.size(), 0) < 0)
    throw std::runtime_error(last_system_error());
}

std::optional<Bytes> UdpSocket::receive() const {
  Bytes datagram(2048, '\0');
  const ssize_t size = ::recv(descriptor_, datagram.data(), datagram.size(), MSG_DONTWAIT);
  if (size < 0) return std::nullopt;
  datagram.resize(static_cast<std::size_t>(size));
  return datagram;
}

}  // namespace muster::test
