#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/time.hpp"
#include "server/operations/descriptor.hpp"
#include "server/operations/environment.hpp"

namespace muster::operations {

// The protocol of sd_notify(3), which is one datagram a message. Without NOTIFY_SOCKET it does nothing. No
// call blocks.
class Systemd {
 public:
  explicit Systemd(const Environment& environment);

  void ready() const { send("READY=1"); }
  // To be followed by ready(), whatever comes of it.
  void reloading() const;
  void stopping() const { send("STOPPING=1"); }
  // For `systemctl status`.
  void show(std::string status);
  void feed_watchdog() const { send("WATCHDOG=1"); }
  // None if nobody watches.
  std::optional<Duration> feeding_interval() const { return feeding_interval_; }

 private:
  void send(std::string_view message) const;

  std::string path_;
  Descriptor socket_;
  std::optional<Duration> feeding_interval_;
  std::string status_;
};

}  // namespace muster::operations
