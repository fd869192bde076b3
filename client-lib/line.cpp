#include "client-lib/line.hpp"

#include <algorithm>
#include <utility>

namespace muster::client {
namespace {

// A host can wait on its own socket only, so one that is dialling is looked at this often.
constexpr Duration dial_poll_interval = std::chrono::milliseconds(10);

// The client speaks first, so a new link brings nothing else.
struct Answer final : protocol::Endpoint {
  std::optional<LinkId> connected;
  bool lost = false;

  void on_connected(Instant /*now*/, LinkId link, std::string_view /*address*/) override { connected = link; }
  void on_packet(Instant /*now*/, LinkId /*link*/, protocol::Channel /*channel*/,
                 BytesView /*packet*/) override {}
  void on_lost(Instant /*now*/, LinkId /*link*/) override { lost = true; }
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }
};

}  // namespace

// Stands between the host and the session while there are faults.
class Line::Faulty final : public protocol::Endpoint {
 public:
  Faulty(Line& line, Session& session) : line_(line), session_(session) {}

  void on_connected(Instant now, LinkId link, std::string_view address) override {
    session_.on_connected(now, link, address);
  }
  void on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) override {
    line_.inbound_.add(now, {link, channel, Bytes(packet)}, line_.round_trip(link));
  }
  void on_lost(Instant now, LinkId link) override {
    deliver_due(now, never);
    session_.on_lost(now, link);
  }
  void advance(Instant now) override {
    deliver_due(now, now);
    session_.advance(now);
    line_.send_due(now);
  }
  Instant next_deadline() const override { return session_.next_deadline(); }

 private:
  void deliver_due(Instant now, Instant by) {
    while (const auto packet = line_.inbound_.take_due(by))
      session_.on_packet(now, packet->link, packet->channel, packet->bytes);
  }

  Line& line_;
  Session& session_;
};

void Line::set_faults(const muster_faults& faults) {
  inbound_.set(faults, faults.seed);
  outbound_.set(faults, ~faults.seed);
}

void Line::mend() {
  set_faults({});
  send_due(never);
}

void Line::send(LinkId link, protocol::Channel channel, BytesView packet) {
  if (outbound_.idle()) {
    host_->send(link, channel, packet);
  } else {
    outbound_.add(now_, {link, channel, Bytes(packet)}, round_trip(link));
  }
}

void Line::send_due(Instant by) {
  while (const auto packet = outbound_.take_due(by))
    host_->send(packet->link, packet->channel, packet->bytes);
}

Duration Line::round_trip(LinkId link) const {
  return host_->round_trip(link) + inbound_.mean_delay() + outbound_.mean_delay();
}

void Line::close(LinkId link) {
  send_due(never);
  host_->close(link);
}

void Line::service_host(Instant now, Session& session) {
  now_ = now;
  if (inbound_.idle() && outbound_.idle()) {
    host_->service(now, session);
  } else {
    Faulty faulty(*this, session);
    host_->service(now, faulty);
  }
}

void Line::service(Instant now, Session& session) {
  service_host(now, session);
  if (session.wants_link(now)) {
    seek(now, session);
  } else {
    dialling_.reset();
  }
}

void Line::seek(Instant now, Session& session) {
  if (!dialling_ && now >= next_dial_) {
    next_dial_ = now + min_dial_interval;
    if (auto dialled = dial_()) dialling_ = std::move(*dialled);
  }
  if (!dialling_) return;
  Answer answer;
  dialling_->service(now, answer);
  if (answer.lost) {
    dialling_.reset();
  } else if (answer.connected) {
    earlier_traffic_ = traffic();
    host_ = std::move(dialling_);
    inbound_.drop_all();
    outbound_.drop_all();
    session.on_connected(now, *answer.connected, "");
    service_host(now, session);
  }
}

void Line::wait(Instant now, Instant deadline) {
  host_->wait(std::min({deadline, host_->next_deadline(), inbound_.next_deadline(), outbound_.next_deadline(),
                        dialling_ ? now + dial_poll_interval : never}) -
              now);
}

protocol::enet::Traffic Line::traffic() const {
  const protocol::enet::Traffic present = host_->traffic();
  return {earlier_traffic_.bytes_received + present.bytes_received,
          earlier_traffic_.bytes_sent + present.bytes_sent,
          earlier_traffic_.datagrams_refused + present.datagrams_refused};
}

}  // namespace muster::client
