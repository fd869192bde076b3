#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <muster.h>

#include "client-lib/events.hpp"
#include "client-lib/session.hpp"
#include "protocol/enet/host.hpp"

namespace muster::client {

// The network and the clock. Tests put their own in, and run the same library in memory.
struct Platform {
  std::function<Result<std::unique_ptr<protocol::enet::Host>>(protocol::enet::Address)> connect =
      &protocol::enet::Host::connect;
  std::function<Instant()> now = &read_clock;
};

// A Session on a host, pumped by its caller.
class Client {
 public:
  static Outcome<std::unique_ptr<Client>> open(const muster_config& config, Platform platform);

  Client(Platform platform, std::unique_ptr<protocol::enet::Host> host, SessionPlan plan,
         const protocol::Identity& identity);

  // Null if the time ran out.
  Outcome<const muster_event*> poll(Duration timeout);
  void flush() { host_->service(platform_.now(), session_); }
  void leave();

  Session& session() { return session_; }
  protocol::enet::Traffic traffic() const { return host_->traffic(); }

 private:
  Platform platform_;
  std::unique_ptr<protocol::enet::Host> host_;
  Session session_;
  HeldEvent held_;
};

// muster_client_open(), on a platform of the caller's.
muster_status open_client(const muster_config* config, Platform platform, muster_client** out) noexcept;

}  // namespace muster::client
