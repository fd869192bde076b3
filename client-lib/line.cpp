#include "client-lib/line.hpp"

#include <algorithm>
#include <utility>

namespace muster::client {
namespace {

// A host can wait on its own socket only, so the second is looked at this often.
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

void Line::service(Instant now, Session& session) {
  host_->service(now, session);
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
    session.on_connected(now, *answer.connected, "");
    host_->service(now, session);
  }
}

void Line::wait(Instant now, Instant deadline) {
  host_->wait(std::min({deadline, host_->next_deadline(), dialling_ ? now + dial_poll_interval : never}) -
              now);
}

protocol::enet::Traffic Line::traffic() const {
  const protocol::enet::Traffic present = host_->traffic();
  return {earlier_traffic_.bytes_received + present.bytes_received,
          earlier_traffic_.bytes_sent + present.bytes_sent,
          earlier_traffic_.datagrams_refused + present.datagrams_refused};
}

}  // namespace muster::client
