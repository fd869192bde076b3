#include "server/operations/systemd.hpp"

#include <cstddef>

#include <sys/socket.h>
#include <sys/un.h>

#include "protocol/text.hpp"

namespace muster::operations {

Systemd::Systemd(const Environment& environment) : path_(value_in(environment, "NOTIFY_SOCKET")) {
  if (path_.empty() || path_.size() >= sizeof sockaddr_un::sun_path) return;
  if (path_.starts_with('@')) path_.front() = '\0';
  socket_ = Descriptor(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));

  const auto patience = parse_number<std::uint64_t>(value_in(environment, "WATCHDOG_USEC"));
  const std::string watched = value_in(environment, "WATCHDOG_PID");
  // A third, so that one message may be lost.
  if (patience >= 3 && (watched.empty() || watched == std::to_string(::getpid())))
    feeding_interval_ = Duration(static_cast<Duration::rep>(*patience / 3));
}

void Systemd::reloading() const {
  send(fmt::format("RELOADING=1\nMONOTONIC_USEC={}", read_clock().time_since_epoch().count()));
}

void Systemd::show(std::string status) {
  if (status == status_) return;
  status_ = std::move(status);
  send("STATUS=" + status_);
}

void Systemd::send(std::string_view message) const {
  if (!socket_) return;
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  path_.copy(address.sun_path, path_.size());
  ::sendto(socket_.get(), message.data(), message.size(), MSG_NOSIGNAL,
           reinterpret_cast<const sockaddr*>(&address),
           static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + path_.size()));
}

}  // namespace muster::operations
