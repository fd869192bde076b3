#pragma once

#include <functional>
#include <memory>

#include "client-lib/fault_injector.hpp"
#include "client-lib/session.hpp"
#include "protocol/enet/host.hpp"

namespace muster::client {

// A session's way to its server, one host after another. Each new one has a socket of its own, since the old
// one's route may be what is broken. The old link stays open until the new one connects: after a short outage
// it answers first, and that saves a snapshot.
class Line final : public protocol::Transport {
 public:
  using Host = protocol::enet::Host;
  using Dial = std::function<Result<std::unique_ptr<Host>>()>;

  static constexpr Duration min_dial_interval = std::chrono::milliseconds(500);

  Line(std::unique_ptr<Host> first, Dial dial) : host_(std::move(first)), dial_(std::move(dial)) {}

  void service(Instant now, Session& session);
  // Returns when there may be something to service, and by the deadline.
  void wait(Instant now, Instant deadline);
  protocol::enet::Traffic traffic() const;
  void set_faults(const muster_faults& faults);

  void send(LinkId link, protocol::Channel channel, BytesView packet) override;
  std::size_t backlog(LinkId link) const override { return host_->backlog(link); }
  Duration round_trip(LinkId link) const override;
  void close(LinkId link) override;
  // Sends what the faults hold back, and ends them.
  void mend();

 private:
  class Faulty;

  void service_host(Instant now, Session& session);
  void send_due(Instant by);
  void seek(Instant now, Session& session);

  std::unique_ptr<Host> host_;
  Dial dial_;
  std::unique_ptr<Host> dialling_;
  Instant next_dial_{};
  protocol::enet::Traffic earlier_traffic_;
  Instant now_{};
  FaultInjector inbound_;
  FaultInjector outbound_;
};

}  // namespace muster::client
