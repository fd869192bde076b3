#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <muster.h>

#include "client-lib/events.hpp"
#include "client-lib/line.hpp"
#include "client-lib/session.hpp"
#include "client-lib/source.hpp"

namespace muster::client {

// The network and the clock. Tests put their own in, and run the same library in memory.
struct Platform {
  std::function<Result<std::unique_ptr<protocol::enet::Host>>(protocol::enet::Address)> connect =
      &protocol::enet::Host::connect;
  std::function<Instant()> now = &read_clock;
};

// A Session on a line, pumped by its caller.
class Client final : public Source {
 public:
  static Outcome<std::unique_ptr<Client>> open(const muster_config& config, Platform platform);

  Client(std::function<Instant()> clock, Line line, SessionPlan plan, const protocol::Identity& identity);

  Outcome<const muster_event*> poll(Duration timeout) override;
  Outcome<muster_pace> pace() override;
  void flush() override { line_.service(clock_(), session_); }
  Outcome<> report_checksum(Tick tick, Checksum checksum) override {
    return session_.report_checksum(tick, checksum);
  }
  Outcome<> report_state(BytesView state) override { return session_.report_state(state); }
  Outcome<> report_result(v1::Standing standing) override {
    return session_.report_result(std::move(standing));
  }
  muster_statistics statistics() const override;
  void leave() override;

  void set_faults(const muster_faults& faults) { line_.set_faults(faults); }
  Session& session() { return session_; }
  const muster_room* room() const { return held_.room(); }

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
// For tests. The client must have opened, on a server.
Session& session_of(muster_client& client);

}  // namespace muster::client
