#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <muster.h>

#include "client-lib/events.hpp"
#include "client-lib/line.hpp"
#include "client-lib/session.hpp"

namespace muster::client {

// The network and the clock. Tests put their own in, and run the same library in memory.
struct Platform {
  std::function<Result<std::unique_ptr<protocol::enet::Host>>(protocol::enet::Address)> connect =
      &protocol::enet::Host::connect;
  std::function<Instant()> now = &read_clock;
};

// A Session on a line, pumped by its caller.
class Client {
 public:
  static Outcome<std::unique_ptr<Client>> open(const muster_config& config, Platform platform);

  Client(std::function<Instant()> clock, Line line, SessionPlan plan, const protocol::Identity& identity);

  // Null if the time ran out.
  Outcome<const muster_event*> poll(Duration timeout);
  void flush() { line_.service(clock_(), session_); }
  void leave();

  Session& session() { return session_; }
  const muster_room* room() const { return held_.room(); }
  protocol::enet::Traffic traffic() const { return line_.traffic(); }

 private:
  std::function<Instant()> clock_;
  Line line_;
  Session session_;
  HeldEvent held_;
};

// Made on first use.
Result<protocol::Identity> player_key_in(const std::filesystem::path& data_dir);

// muster_client_open(), on a platform of the caller's.
muster_status open_client(const muster_config* config, Platform platform, muster_client** out) noexcept;
// Of a client that has opened.
Session& session_of(muster_client& client);

}  // namespace muster::client
